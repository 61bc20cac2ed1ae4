import { expect } from '@playwright/test';
import { startLoad, status, test } from '../support/app';
import { downloaded, openWindow, press } from '../support/controls';
import { workerClock } from '../support/worker-clock';

// A service worker would serve the engine without the test's clock.
test.use({ timezoneId: 'Europe/Berlin', serviceWorkers: 'block' });

const covered = (page) => page.getByTestId('covered');
const alerts = (page) => page.getByTestId('schedule-alerts');
const runRows = (page) => page.getByRole('table', { name: 'Runs' }).locator('tbody tr');
const january = (bank) => bank.days.map((day) => day.slice(8)).join(' ');

async function refreshDaily(page) {
  await expect(page.getByText('Europe/Moscow; 5:00 AM your time')).toBeVisible();
  await page.getByRole('button', { name: 'Refresh daily at 07:00' }).click();
  await page.getByRole('link', { name: 'Load currency rates, daily' }).click();
  await expect(covered(page)).toHaveText('2025-01-10');
}

test('with three tabs each due time runs once, and another tab finishes the run of one that closes', async ({
  page,
  context,
  openReal
}) => {
  const clock = await workerClock(context, '2025-01-10T12:00');
  let reached;
  const stalled = new Promise((resolve) => (reached = resolve));
  const { bank, app } = await openReal(
    ({ day, attempt }) => day === '2025-01-14' && attempt === 1 && (reached(), true)
  );
  await press(page, 'Schedule…');
  // Read once, with no retry: the first zone and times that show must be the notebook's.
  expect(await page.getByRole('dialog').getByLabel('Time zone').inputValue()).toBe('Europe/Moscow');
  expect(
    await page
      .getByText(/^Next, in your time/)
      .filter({ visible: true })
      .innerText()
  ).toMatch(/5:00\sAM/);
  await press(page.getByRole('dialog'), 'Cancel');
  await refreshDaily(page);
  const runs = await openWindow(page, `${app.address}/#/main/runs`);
  const elsewhere = await openWindow(page, `${app.address}/#/sample/runs`);
  for (const tab of [runs, elsewhere]) await expect(tab.getByText('No runs yet')).toBeVisible();

  for (const day of ['11', '12']) {
    await clock.set(`2025-01-${day}T07:00`);
    await expect(covered(page)).toHaveText(`2025-01-${day}`);
  }
  await expect(runRows(runs)).toHaveCount(2);
  expect(january(bank)).toBe('10 11 11 12');

  await clock.set('2025-01-14T07:00', [page]);
  await stalled;
  await clock.set('2025-01-14T07:01');
  await expect(runRows(runs).first()).toContainText('Running');
  // The 13th is committed.
  await expect(runRows(runs).first().getByRole('cell').nth(4)).toHaveText('2');
  await page.close();
  await expect(async () => {
    await clock.set('2025-01-14T07:02', [elsewhere]);
    await expect(runRows(runs).first()).toContainText('Succeeded', { timeout: 1000 });
  }).toPass();
  await expect(runRows(runs)).toHaveCount(3);
  expect(january(bank)).toBe('10 11 11 12 12 13 14 14');
});

test('a failure shows on every page and as a notification until a retry succeeds, and so does a lost proxy', async ({
  page,
  context,
  openReal
}) => {
  const clock = await workerClock(context, '2025-01-10T12:00');
  await context.addInitScript(() => {
    const shown = [];
    const Notification = Object.assign(
      function (_, { body }) {
        shown.push(body);
      },
      { permission: 'granted', shown }
    );
    Object.assign(self, { Notification });
  });
  const { app } = await openReal(
    ({ day, attempt, response }) => day === '2025-01-11' && attempt === 1 && response.writeHead(403).end()
  );
  await refreshDaily(page);
  await page.getByRole('button', { name: /^Workspace:/ }).click();
  await page.getByRole('menuitem', { name: 'Sample' }).click();
  await expect(page.getByText('Sample workspace.')).toBeVisible();
  await clock.set('2025-01-11T07:00');
  await expect(alerts(page)).toContainText(/My data: Load currency rates, daily.*403/);
  expect(await page.evaluate('Notification.shown')).toEqual([expect.stringContaining('403')]);

  await clock.set('2025-01-11T07:05');
  await expect(alerts(page)).toBeHidden();
  await app.close();
  await clock.set('2025-01-11T08:00');
  await expect(alerts(page)).toContainText('will fail when it is due');
});

test('a schedule shows its changed values and writes its export, and its notebook is published, restored and run again', async ({
  page,
  context,
  openReal
}) => {
  await workerClock(context, '2025-01-10T12:00');
  await page.addInitScript(() => {
    self['showDirectoryPicker'] = async () =>
      (await navigator.storage.getDirectory()).getDirectoryHandle('out', { create: true });
  });
  await openReal(
    ({ attempt, response, body }) =>
      attempt === 2 && response.writeHead(200, { 'content-type': 'text/xml' }).end(body.replace('99.0110', '98.5'))
  );
  await startLoad(page, '2025-01-10', '2025-01-10');
  await expect(status(page)).toContainText('2 new');
  await refreshDaily(page);
  await page.getByRole('link', { name: 'Currency rates', exact: true }).click();
  await press(page, 'Other formats');
  await press(page, 'Keep as a saved export…');
  await page.getByLabel('Name', { exact: true }).fill('Rates');
  await press(page, 'Save');
  await expect(page.getByRole('button', { name: 'Actions on Rates' })).toBeVisible();
  await page.getByRole('link', { name: 'Schedules', exact: true }).click();
  await press(page, 'Edit');
  await page.getByLabel('Export afterwards').selectOption('Rates');
  await press(page, 'Choose a folder…');
  await expect(page.getByText('Folder: out')).toBeVisible();
  await press(page, 'Save');
  await press(page, 'Run now');
  const exported = async () => {
    for await (const file of (await self['showDirectoryPicker']()).values()) return (await file.getFile()).text();
  };
  await expect.poll(() => page.evaluate(exported).catch(String)).toContain('98.5');
  await expect(alerts(page)).toContainText('changed 1 row');
  await page.getByRole('link', { name: 'Open the run' }).click();
  await expect(page.getByRole('listitem').filter({ hasText: 'USD / RUB' })).toContainText('99.011 → 98.5');
  await press(page, 'Dismiss');
  await expect(alerts(page)).toBeHidden();
  const log = await downloaded(page, () => press(page, 'Download the log'));
  expect(log.text).toContain('\tsave\t0 new, 1 changed');
  await press(page, 'Run again');
  await expect(status(page)).toContainText('0 new, 1 changed');

  await press(page, 'Notebook settings');
  await page.getByLabel('Time zone').selectOption('Asia/Tokyo');
  await press(page, 'Notebook settings');
  await expect(page.getByText('Differs from version 1')).toBeVisible();
  await press(page, 'Publish');
  await press(page, 'Version 2');
  await page.getByRole('dialog').getByRole('combobox').selectOption({ index: 1 });
  await press(page, 'Restore to the editor');
  await press(page, 'Restore version 1');
  await expect(page.getByText('Differs from version 2')).toBeVisible();
  await expect(page.getByText('Time zone Europe/Moscow')).toBeVisible();
});
