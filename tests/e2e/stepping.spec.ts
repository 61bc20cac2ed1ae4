import { expect } from '@playwright/test';
import { cell, openNotebookFile, status, test } from '../support/app';
import { button, chooseFile, press, textbox } from '../support/controls';
import { cellAction } from '../support/editor';

const PRICES = `format: 1
id: PRICES
types: [{ id: Price, attributes: { code: { type: text }, amount: { type: decimal } }, keys: [[code]] }]
cells:
  - { id: source, kind: file }
  - { id: rows, kind: extract, format: csv, fields: { code: text, amount: decimal } }
  - { id: shape, kind: transform, steps: [{ kind: formula, field: total, value: amount * 1 }] }
  - { id: save, kind: save, table: Price, map: { code: code, amount: total } }
`;
const csv = (name, amount) => ({ name, mimeType: 'text/csv', buffer: Buffer.from(`code,amount\ntea,${amount}\n`) });

test('an edit in a pause restarts its cell, and Run again waits, asks about the file and leaves the filters', async ({
  page,
  openSample
}) => {
  await openSample();
  await openNotebookFile(page, PRICES);
  await chooseFile(page, 'Choose a file', csv('march.csv', 21));
  await press(page, 'Step');
  await expect(status(page)).toContainText('Paused before “source”');
  await cellAction(page, 'save', 'Set a breakpoint');
  await press(page, 'Continue');
  await expect(status(page)).toContainText('Paused before “save”');

  await page.setViewportSize({ width: 390, height: 700 });
  await press(cell(page, 'shape'), 'Edit');
  await page.getByRole('listitem', { name: 'Step 1' }).getByRole('button').first().click();
  await textbox(cell(page, 'shape'), 'Value').fill('amount * 2');
  await expect(cell(page, 'save').getByText('42', { exact: true })).toBeVisible();
  await press(cell(page, 'shape'), 'Restart from “shape”');
  await expect(status(page)).toContainText('Paused before “shape”');
  await expect(button(page, 'Continue')).toBeInViewport();
  await page.setViewportSize({ width: 1280, height: 720 });
  await cellAction(page, 'save', 'Remove the breakpoint');
  await press(page, 'Continue');
  await expect(status(page)).toContainText(/Succeeded.*1 new/s);

  await chooseFile(page, 'Choose a file', csv('april.csv', 5));
  await press(page, 'Step');
  await expect(status(page)).toContainText('Paused');
  await page.getByRole('link', { name: 'Runs', exact: true }).click();
  await page.getByLabel('Status').selectOption('succeeded');
  await page.getByRole('row').filter({ hasText: 'march.csv' }).getByRole('link').click();
  await expect(button(page, 'Run again')).toBeDisabled();
  await expect(page.getByRole('list', { name: 'The notebook as it ran' }).getByRole('listitem')).toHaveCount(2);
  await page.goBack();
  await expect(page.getByLabel('Status')).toHaveValue('succeeded');
  await page.goBack();
  await press(page, 'Cancel');
  await expect(status(page)).toContainText('Cancelled');

  await page.goForward();
  await page.getByRole('row').filter({ hasText: 'march.csv' }).getByRole('link').click();
  await press(page, 'Run again');
  await expect(page.getByRole('dialog')).toContainText(/march\.csv.*april\.csv/);
  await chooseFile(page, 'Choose another file', csv('copy.csv', 21));
  await expect(status(page)).toContainText(/Succeeded.*1 unchanged/s);
});
