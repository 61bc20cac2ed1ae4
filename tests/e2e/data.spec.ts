import { expect } from '@playwright/test';
import { exportCsv, pressRun, status, test } from '../support/app';
import { button, group } from '../support/controls';
import { addCheck, openPage } from '../support/design';
import {
  addCurrencyAndSeeItLoaded,
  renameAndHideColumnsAndExport,
  seeDashboardFollowAnotherTab
} from '../support/registry';
import { csvLines } from '../support/bank';

const tint = (input) => input.evaluate((element) => getComputedStyle(element).getPropertyValue('--highlight'));

test('a designed start form runs a load, whose rows are then managed, exported and watched', async ({
  page,
  openReal
}) => {
  const { bank } = await openReal();

  await test.step('a child of Run with two reused dates and two checks', async () => {
    await button(page, 'Notebook settings').click();
    await button(page, 'New type…').click();
    await page.getByLabel('Type name').fill('Short load');
    for (const name of [/^Load from.*Currency rate load/s, /^Load to.*Currency rate load/s]) {
      await button(page, 'Reuse an attribute').click();
      await button(page, name).click();
    }
    await addCheck(page, 1, 'attr("LOAD_FROM_DT") <= attr("LOAD_TO_DT")', 'The dates are the wrong way round.');
    await addCheck(page, 2, 'daysBetween(LOAD_FROM_DT, LOAD_TO_DT) < 1', 'That is more than a day.');
    await group(page, 'Check 2').getByLabel('If it fails').selectOption('advisory');
  });

  await test.step('its form, by dragging and by keyboard, and a copy', async () => {
    await button(page, 'Forms').click();
    const layout = group(page, 'Layout');
    await button(group(page, 'Add'), 'Group').click();
    await page.getByLabel('Title', { exact: true }).fill('Period');
    await button(group(page, 'Add'), 'Row').click();
    await button(layout, 'Load to').dragTo(layout.getByText('Drop items here'));
    await button(layout, 'Load from').press('Alt+ArrowDown');
    await button(layout, 'Load from').press('Alt+ArrowDown');
    for (const key of ['ArrowDown', 'ArrowUp', 'Tab']) await page.keyboard.press(key);
    await expect(button(page, 'Move earlier')).toBeFocused();
    await page.getByLabel('Highlight').fill('if (attr("LOAD_FROM_DT") > attr("LOAD_TO_DT")) { color("#d32f2f") }');
    const previewed = page.getByRole('region', { name: 'Preview' }).getByLabel('Load from');
    await previewed.fill('2999-01-01');
    await expect.poll(() => tint(previewed)).toBe('#d32f2f');

    await button(page, 'Actions for this form').click();
    await page.getByRole('menuitem', { name: 'Copy the form' }).click();
    await page.getByLabel('Form name').fill('Plain');
    await button(layout, 'Group: Period').press('Delete');
    await button(page, 'Create').click();
  });

  await test.step('a run from it', async () => {
    await expect(page.getByRole('dialog')).toHaveCount(0);
    const [from, to] = ['Load from', 'Load to'].map((name) => group(page, 'Period').getByLabel(name));
    await from.fill('2025-01-09');
    await to.fill('2025-01-08');
    await expect.poll(() => tint(from)).toBe('#d32f2f');
    expect((await from.boundingBox()).y).toBe((await to.boundingBox()).y);
    await pressRun(page);
    await expect(page.getByText('The dates are the wrong way round.')).toBeVisible();

    await button(group(page, 'Form'), 'Plain').click();
    await expect(group(page, 'Period')).toHaveCount(0);
    await page.getByLabel('Load from').fill('2025-01-07');
    await expect(page.getByText('That is more than a day.')).toBeVisible();
    await pressRun(page);
    await expect(status(page)).toContainText('Succeeded');
    expect(bank.days).toEqual(['2025-01-07', '2025-01-08']);
  });

  await test.step('a new currency is loaded', () => addCurrencyAndSeeItLoaded(page));
  await test.step('the export has the view’s columns', () => renameAndHideColumnsAndExport(page));
  await test.step('the dashboard follows a load in another tab', () => seeDashboardFollowAnotherTab(page));
});

test('a table’s type is changed with its rows kept, and then deleted', async ({ page, openReal }) => {
  await openReal();
  const size = group(page, 'Attribute 2');
  await openPage(page, 'Object types');
  await button(page, 'New type').click();
  await page.getByLabel('Type name').fill('Parts');
  for (const [index, name] of ['Code', 'Size'].entries()) {
    await button(page, 'Add an attribute').click();
    await group(page, `Attribute ${index + 1}`)
      .getByLabel('Name')
      .fill(name);
  }
  await group(page, 'Main key').getByLabel('Code').check();
  await button(page, 'Create').click();
  await openPage(page, 'Open the table');
  await button(page, 'Add a row').first().click();
  await page.getByRole('dialog').getByLabel('Code').fill('A');
  await page.getByRole('dialog').getByLabel('Size').fill('1,50');
  await button(page, 'Save').click();
  await expect(page.getByRole('gridcell', { name: '1,50' })).toBeVisible();
  // A column that is hidden in a view which was never saved stays hidden under its new id.
  await button(page, 'Columns').click();
  await page.getByLabel('Show Size').uncheck();
  await page.keyboard.press('Escape');

  await page.goBack();
  await size.getByLabel('Value type').selectOption('integer');
  await button(page, 'Save').click();
  await expect(page.getByRole('dialog')).toContainText('1 value of size cannot become “integer” without loss');
  await button(page, 'Keep editing').click();
  await openPage(page, 'Open the table');
  await button(page.getByRole('dialog', { name: 'Leave without saving?' }), 'Cancel').click();
  await size.getByLabel('Value type').selectOption('decimal');
  await size.getByLabel('Id', { exact: true }).fill('width');
  await button(page, 'Save').click();
  await expect(page.getByRole('dialog').getByRole('row', { name: 'A 1,50 1.5' })).toBeVisible();
  await button(page, 'Save anyway').click();
  await expect(page.getByText('All changes are saved.')).toBeVisible();
  await openPage(page, 'Open the table');
  expect(csvLines((await exportCsv(page)).text)).toEqual(['Code', 'A']);

  await page.goBack();
  await button(page, 'Actions for this type').click();
  await page.getByRole('menuitem', { name: 'Delete the type…' }).click();
  await expect(page.getByRole('dialog')).toContainText('Its table has 1 row');
  await button(page, 'Delete').click();
  await expect(page.getByRole('heading', { name: 'Object types' })).toBeVisible();
  await expect(page.getByRole('link', { name: 'Parts' })).toHaveCount(0);
});
