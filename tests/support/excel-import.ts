import { expect } from '@playwright/test';
import { pressRun, status } from './app';
import { button } from './controls';
import { startLoadbook } from './servers';
import { number, workbook } from './workbook';

/** The body of a test that goes from an Excel file dropped on a table to its saved rows. */
export async function importDroppedExcel({ page, started }) {
  const rows = [
    ['Rates for January'],
    [],
    [
      ' CURRENCY',
      'Base',
      'Start date',
      'end_date',
      'Rate for one unit',
      'Nominal',
      'Quoted',
      'Effective date',
      'Remark'
    ],
    ...[
      ['USD', '45666', number('101.67970000000001')],
      ['EUR', '45667', '1 105,0893']
    ].map(([code, serial, rate]) => {
      const day = number(serial, 'date');
      return [code, 'RUB', day, day, rate, 1, rate, day];
    })
  ];
  await page.goto((await started(startLoadbook())).address);
  await button(page, 'Load real rates').click();
  await page.getByRole('link', { name: 'Currencies', exact: true }).waitFor();
  const table = page.getByRole('navigation').getByRole('link', { name: 'Currency rates', exact: true });
  await table.click();
  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], 'rates.xlsx'));
      return transfer;
    },
    [...workbook({ January: rows })]
  );
  await page.getByRole('heading', { name: 'Currency rates', exact: true }).dispatchEvent('drop', { dataTransfer });
  await expect(page.getByText('rates.xlsx')).toBeVisible();
  await pressRun(page);
  await expect(status(page)).toContainText('Succeeded');
  await table.click();
  await expect(page.getByRole('grid').getByRole('row').filter({ hasText: 'USD' })).toContainText(
    /2025-01-09\s*101\.6797\s*1\s*101\.6797/
  );
  await expect(page.getByRole('grid').getByRole('row').filter({ hasText: 'EUR' })).toContainText(
    /2025-01-10\s*1105\.0893\s*1\s*1105\.0893/
  );
}
