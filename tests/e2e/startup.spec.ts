import { expect } from '@playwright/test';
import { startLoad, startStaticHost, status, test } from '../support/app';

test('a browser with no Temporal of its own loads rates', async ({ page, context, started }) => {
  await context.route(/engine\.worker-[^/]*\.js$/, async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: `delete globalThis.Temporal;\n${await response.text()}` });
  });
  await page.goto((await started(startStaticHost())).url);
  await page.getByRole('button', { name: 'Try with sample data' }).click();
  await startLoad(page, '2024-02-28', '2024-03-01');
  await expect(status(page)).toContainText(/Succeeded.*6 new/s);
});

test('an engine whose code cannot be fetched says so', async ({ page, context, started }) => {
  const host = await started(startStaticHost());
  await context.route(/workers\/chunks\//, (route) => route.abort());
  await page.goto(`${host.url}#/sample`);
  await expect(page.getByRole('alert').first()).toContainText('The engine could not be loaded');
});
