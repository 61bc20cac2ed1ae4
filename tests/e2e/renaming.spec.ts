import { expect } from '@playwright/test';
import { cell, openNotebookFile, test } from '../support/app';
import { button, group, press } from '../support/controls';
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

test('a rename follows through a notebook as one step of Undo', async ({ page, openSample }) => {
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

  expect(await text()).toMatch(/field: cut, value: price \* attr\("RATE"\)[^]*margin: cut/);
});
