import { expect } from '@playwright/test';
import { cell, pressRun, status, test } from '../support/app';
import { press } from '../support/controls';
import { importDroppedExcel } from '../support/excel-import';
import { startLoadbook } from '../support/servers';
import { startShop } from '../support/shop';

async function addCell(page, kind) {
  await press(page, 'Add a cell');
  await press(page, kind);
}

test('a WSDL address leads to saved rows', async ({ page, started }) => {
  const shop = await started(startShop());
  await page.goto(`${(await started(startLoadbook(['--allow', shop.address]))).address}/#/main`);
  await press(page, 'New notebook');
  await press(page, 'Create an empty notebook');
  await addCell(page, 'Request');

  await press(page, 'From a WSDL…');
  await page.getByLabel('WSDL address').fill(`${shop.address}/shop.wsdl`);
  await page.keyboard.press('Enter');
  await page.getByLabel('Search operations').fill('has sold');
  await page.getByRole('radio', { name: 'ListOrders' }).check();
  await expect(page.getByLabel('Also add an extract cell with 4 fields')).toBeChecked();
  await press(page, 'Use this operation');
  await page.getByRole('textbox', { name: 'Value of status' }).fill('"paid"');
  expect(shop.asked).toEqual([]);
  await press(page, 'Send the request');
  await expect(cell(page, 'Extract')).toContainText('2 rows');
  expect(shop.asked).toMatchObject([{ status: 'paid' }]);

  await addCell(page, 'Save');
  await press(page, 'Create a table from these columns');
  await page.getByLabel('Type name').fill('Orders');
  await page.getByRole('group', { name: 'Main key' }).getByLabel('number').check();
  await press(page.getByRole('dialog'), 'Create');
  await pressRun(page);
  await expect(status(page)).toContainText('Succeeded');
  await page.getByRole('navigation').getByRole('link', { name: 'Orders' }).click();
  await expect(page.getByRole('heading', { level: 1, name: 'Orders' })).toBeVisible();
  await expect(page.getByRole('row').filter({ hasText: '007' })).toContainText(/12,?345,?678,?901,?234,?567\.89/);
  await expect(page.getByRole('row').filter({ hasText: 'North' })).toHaveCount(2);
});

test('an Excel file dropped on a table becomes its rows', importDroppedExcel);
