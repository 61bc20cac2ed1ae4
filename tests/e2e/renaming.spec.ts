import { expect } from '@playwright/test';
import { cell, exportCsv, openNotebookFile, pressRun, status, test } from '../support/app';
import { button, group, press } from '../support/controls';
import { openPage } from '../support/design';
import { exportNotebook } from '../support/editor';

const DEALS = `format: 1
id: DEALS
name: Load deals
types:
  - { id: Deal, attributes: { code: { type: text }, margin: { type: decimal } }, keys: [[code]] }
variables: [{ id: SHARE, type: decimal, default: 0.1 }]
cells:
  - { id: source, kind: file, sample: "code,price\\na,120" }
  - { id: rows, kind: extract, format: csv, fields: { code: text, price: decimal } }
  - { id: work, kind: transform, steps: [{ kind: formula, field: part, value: price * attr("SHARE") }] }
  - { id: save, kind: save, table: Deal, map: { code: code, margin: part } }
`;

test('a rename follows through a notebook as one step of Undo, and reaches it from another tab', async ({
  page,
  context,
  openSample
}) => {
  await openSample();
  await openNotebookFile(page, DEALS);
  const retype = async (input, name) => {
    await input.fill(name);
    await input.press('Tab');
  };
  const text = () => exportNotebook(page);

  await button(cell(page, 'rows'), /^Edit/).click();
  await retype(group(page, 'Field price').getByLabel('Field name'), 'sum');
  expect(await text()).toContain('value: sum * attr("SHARE")');
  await page.keyboard.press('Control+z');
  expect(await text()).toMatch(/price: decimal[^]*value: price \*/);

  await button(cell(page, 'work'), /^Edit/).click();
  await page.getByRole('listitem', { name: 'Step 1' }).getByRole('button').first().click();
  await retype(page.getByLabel('Field to fill'), 'cut');
  await press(page, 'Notebook settings');
  await retype(page.getByLabel('Variable', { exact: true }), 'RATE');

  const other = await context.newPage();
  await other.goto(page.url());
  await openPage(other, 'Deal');
  await press(other, 'Columns');
  await other.getByRole('checkbox', { name: /margin/ }).uncheck();
  await other.keyboard.press('Escape');
  await openPage(other, 'Object types');
  await other.getByRole('main').getByRole('link', { name: 'Deal' }).click();
  await retype(group(other, 'Attribute 2').getByLabel('Id', { exact: true }), 'profit');
  await press(other, 'Save');
  await expect(other.getByRole('dialog')).toContainText('Load deals');
  await press(other.getByRole('dialog'), 'Save');
  await expect(other.getByText('All changes are saved.')).toBeVisible();

  await pressRun(page);
  await expect(status(page)).toContainText('Succeeded');
  expect(await text()).toMatch(/field: cut, value: price \* attr\("RATE"\)[^]*profit: cut/);

  // A column that is hidden in a view which was never saved stays hidden.
  await openPage(other, 'Deal');
  await expect(other.getByRole('gridcell')).toHaveText(['a']);
  expect((await exportCsv(other)).text).toBe('code\r\na\r\n');
});
