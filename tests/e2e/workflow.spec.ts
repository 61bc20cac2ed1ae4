import { expect } from '@playwright/test';
import { cell, exportCsv, openNotebookFile, pressRun, status, test } from '../support/app';
import { csvLines, expectedLines } from '../support/bank';
import { group, press } from '../support/controls';
import { addCell } from '../support/editor';

const NOTEBOOK = `
format: 1
id: THREE_DAYS
name: Three days
cells:
  - { id: days, name: Each day, kind: each, days: { from: '"2025-01-14"', to: '"2025-01-16"' }, parallel: 3, body: ask, next: end }
  - id: ask
    name: Ask the bank
    kind: request
    url: https://www.cbr.ru/DailyInfoWebServ/DailyInfo.asmx
    soap: { action: http://web.cbr.ru/GetCursOnDateXML }
    repeatable: true
    retries: { count: 1 }
    body: <Envelope xmlns="http://schemas.xmlsoap.org/soap/envelope/"><Body><On_date>{{day}}</On_date></Body></Envelope>
  - { id: rates, kind: extract, format: xml, rows: //ValuteCursOnDate, fields: { VchCode: text, Vnom: integer, Vcurs: decimal } }
  - id: known
    name: Find the currency
    kind: transform
    steps:
      - { kind: lookup, field: currency, table: Currency, match: { code: VchCode }, required: true, rejects: { count: 5 } }
  - id: save
    kind: save
    table: CurrencyRate
    next: days
    map:
      currency: currency
      base: dict("Currency", "RUB")
      start_date: attr("day")
      end_date: attr("day")
      effective_date: attr("day")
      rate: Vcurs / Vnom
      nominal: Vnom
      quoted: Vcurs
`;
const BROKEN_DAY = '2025-01-15';

const tableWith = (codes) =>
  expectedLines('2025-01-14', '2025-01-16', codes).filter((line) => !line.includes(BROKEN_DAY));

async function connect(page, from, handle, to) {
  await group(page, from).getByTitle(handle).hover();
  await page.mouse.down();
  const { x, y, width } = await group(page, to).boundingBox();
  await page.mouse.move(x + width / 2, y, { steps: 4 });
  await page.mouse.up();
}

test('a failure branch that is drawn on the diagram is taken', async ({ page, openReal }) => {
  await page.setViewportSize({ width: 1280, height: 1100 });
  const { bank } = await openReal(({ day, response }) => day === BROKEN_DAY && response.writeHead(404).end());
  await openNotebookFile(page, NOTEBOOK);
  await expect(page).toHaveURL(/THREE_DAYS$/);

  await press(page, 'Diagram');
  await page.getByRole('button', { name: 'Add a cell' }).click();
  await page.getByRole('button', { name: 'Set', exact: true }).click();
  await page.getByLabel('Cell title').fill('Note the failure');
  await expect(page.getByText('No way leads to this cell')).toBeVisible();
  await connect(page, 'Ask the bank', 'Drag to the stage that handles a failure', 'Note the failure');
  await expect(page.getByText('No way leads to this cell')).toBeHidden();

  await group(page, 'Note the failure').dblclick();
  const handler = cell(page, 'Note the failure');
  await handler.getByText('Variables', { exact: true }).click();
  await handler.getByRole('button', { name: 'Add a variable' }).click();
  await handler.getByLabel('Type').selectOption('text');
  await handler.getByLabel('Keep between runs').check();
  await handler.getByLabel('The new value is kept').selectOption('counter');
  await handler.getByRole('button', { name: 'Add a change' }).click();
  await group(handler, 'Change 1').getByLabel('Variable').selectOption('VAR_1');
  await handler
    .getByRole('textbox', { name: 'Value', exact: true })
    .fill('concat(attr("ERROR_NAME"), " ", attr("day"))');

  await pressRun(page);
  await expect(status(page)).toContainText('Recovered');
  await expect(handler.getByLabel('Kept value')).toHaveValue(`Ask the bank ${BROKEN_DAY}`);
  expect(bank.days.toSorted()).toEqual(['2025-01-14', BROKEN_DAY, BROKEN_DAY, '2025-01-16']);
  await press(page, 'Diagram');
  await expect(group(page, 'Note the failure')).toContainText('×1');
  await press(page, 'Cells');
  expect(csvLines((await exportCsv(page)).text)).toEqual(tableWith(['EUR', 'USD']));
});

test('a stage is dragged, moved and deleted on the diagram, and a loop’s form follows its body', async ({
  page,
  openSample
}) => {
  await page.setViewportSize({ width: 1280, height: 1100 });
  await openSample();
  await openNotebookFile(
    page,
    `format: 1
id: WAITS
cells:
  - { id: days, kind: each, days: { from: today(), to: today() }, body: a }
  - { id: a, kind: wait, seconds: 1 }
  - { id: b, kind: wait, seconds: 1 }
  - { id: c, kind: wait, seconds: 1 }`
  );
  await press(page, 'Diagram');
  await group(page, 'c').waitFor();
  const [b, c] = [await group(page, 'b').boundingBox(), await group(page, 'c').boundingBox()];
  await group(page, 'a').hover();
  await page.mouse.down();
  await page.mouse.move(b.x + b.width / 2, (b.y + b.height + c.y) / 2, { steps: 20 });
  await page.mouse.up();
  await group(page, 'c').click();
  await page.keyboard.press('Alt+ArrowUp');
  await press(page, 'Cells');
  await expect(page.getByRole('main').getByRole('heading', { level: 2 })).toHaveText(['days', 'b', 'c', 'a']);

  await press(page, 'Diagram');
  await group(page, 'c').click();
  await page.keyboard.press('Delete');
  await group(page, 'days').dblclick();
  await addCell(page, 'Wait', 'Added');
  await expect(cell(page, 'days')).toContainText('b, a, Added');
});

test('a loop is dragged to another place with its body', async ({ page, openSample }) => {
  await page.setViewportSize({ width: 1280, height: 1100 });
  await openSample();
  await openNotebookFile(
    page,
    `format: 1
id: WAITS
cells:
  - { id: days, kind: each, days: { from: today(), to: today() }, body: a, next: b }
  - { id: a, kind: wait, seconds: 1 }
  - { id: b, kind: wait, seconds: 1 }
  - { id: c, kind: wait, seconds: 1 }`
  );
  await press(page, 'Diagram');
  await group(page, 'c').waitFor();
  await group(page, 'days').hover();
  const [b, c] = [await group(page, 'b').boundingBox(), await group(page, 'c').boundingBox()];
  await page.mouse.down();
  await page.mouse.move(b.x + b.width / 2, (b.y + b.height + c.y) / 2, { steps: 20 });
  await page.mouse.up();
  await expect(page.getByRole('group', { name: 'b → days' })).toBeAttached();
  await press(page, 'Cells');
  await expect(page.getByRole('main').getByRole('heading', { level: 2 })).toHaveText(['b', 'days', 'a', 'c']);
});
