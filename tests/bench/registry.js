// Times the registry on a million rates, in an on-disk profile. Run `npm run build` first.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { findChromium } from '../support/chromium.js';
import { seedRates } from '../support/many-rates.js';

const server = spawn(process.execPath, ['src/cli/loadbook.js', 'serve', '--port', '0']);
const [address] = /http:\S+/.exec(String(await once(server.stdout, 'data')));
const profile = mkdtempSync(join(tmpdir(), 'loadbook-'));
const context = await chromium.launchPersistentContext(profile, {
  executablePath: findChromium(),
  locale: 'en-US',
  serviceWorkers: 'block'
});

try {
  const page = await context.newPage();
  const button = (name) => page.getByRole('button', { name, exact: true });
  const firstRow = () => page.evaluate(() => document.querySelector('[aria-rowindex="2"]')?.textContent);
  const time = async (name, act, finish = undefined) => {
    const [before, start] = [await firstRow(), performance.now()];
    await act();
    await (finish?.() ??
      page.waitForFunction(
        (before) => ![undefined, before].includes(document.querySelector('[aria-rowindex="2"]')?.textContent),
        before
      ));
    console.log(`${name}: ${Math.round(performance.now() - start)} ms`);
  };

  await page.goto(`${address}/#/sample/tables/CurrencyRate`);
  await page.getByText('No rows yet').waitFor();
  await seedRates(page, { currencies: 250, days: 4000 });
  await time('First screen, from a reload', () => page.reload());
  await time('Sort by a decimal', () => button('Quoted').click());
  await time('Sort by a reference', () => button('Currency').click());
  await time('Search', () => page.getByRole('searchbox').fill('usd 2020'));
  await time('Clear the search', () => page.getByRole('searchbox').fill(''));
  await button('Filter').click();
  await page.getByLabel('Column', { exact: true }).selectOption('rate');
  await page.getByLabel('From', { exact: true }).fill('50');
  await time('Filter by a decimal', () => button('Apply').click());
  await time('Pivot', () => button('By date and currency').click());
  await time('Back to all rows', () => button('Quotes').click());
  const downloaded = () => page.waitForEvent('download', { timeout: 300_000 });
  await time('Export CSV', () => button('Export CSV').click(), downloaded);
  await button('Other formats').click();
  await time('Export xlsx', () => button('Excel workbook (xlsx)').click(), downloaded);
} finally {
  await context.close();
  server.kill();
  rmSync(profile, { recursive: true });
}
