import { expect } from '@playwright/test';
import { cell, exportCsv, startLoad, status, test } from '../support/app';
import { button, textbox } from '../support/controls';
import { addCell, cellAction, dropFile, exportNotebook, newNotebook } from '../support/editor';
import { startLoadbook } from '../support/servers';

const [FROM, TO] = ['2025-01-10', '2025-01-11'];

/** This is the walk-through of docs/tutorial.md. With LOADBOOK_PICTURES set, it also retakes that page's pictures. */
async function picture(target, name) {
  if (!process.env.LOADBOOK_PICTURES) return;
  await target.page().waitForTimeout(800);
  await target.screenshot({
    path: `docs/tutorial/${name}.png`,
    caret: 'hide',
    style: '.top { position: static !important }'
  });
}

async function addStep(page, transform, kind, number) {
  await button(transform, 'Add a step').click();
  await page.getByRole('menuitem', { name: kind }).first().click();
  return transform.getByRole('listitem', { name: `Step ${number}` });
}

async function makeParameters(page) {
  await button(page, 'Notebook settings').click();
  await page.getByLabel('Time zone').selectOption('Europe/Moscow');
  await button(page, 'New type…').click();
  const dialog = page.getByRole('dialog', { name: 'New type' });
  await dialog.getByLabel('Type name').fill('Days');
  for (const [index, name] of ['From', 'To'].entries()) {
    await button(dialog, 'Add an attribute').click();
    const attribute = dialog.getByRole('group', { name: `Attribute ${index + 1}` });
    await attribute.getByLabel('Name', { exact: true }).fill(name);
    await attribute.getByLabel('Id', { exact: true }).fill(name.toUpperCase());
    await attribute.getByLabel('Value type').selectOption('date');
    await attribute.getByLabel('Future dates allowed').uncheck();
  }
  await picture(dialog, 'parameters');
  await button(dialog, 'Create').click();
  await button(page, 'Notebook settings').click();
  await page.getByLabel('From', { exact: true }).fill(FROM);
  await page.getByLabel('To', { exact: true }).fill(TO);
}

async function makeRequest(page) {
  const request = await addCell(page, 'Request', 'Ask the bank');
  await button(request, 'From a WSDL…').click();
  await button(page, 'Read').click();
  await page.getByRole('radio', { name: 'GetCursOnDateXML', exact: true }).check();
  await button(page, 'Use this operation').click();
  await textbox(request, 'Value of On_date').fill('attr("FROM")');
  await request.getByLabel('Safe to repeat').check();
  await button(request, 'Send the request').click();
  await expect(request).toContainText('ValuteCursOnDate');
  await picture(request, 'request');
  await button(request, 'Close the form').click();
}

async function makeExtract(page) {
  const extract = await addCell(page, 'Extract', 'Quotes');
  await button(extract, 'Use as the rows: ValuteCursOnDate').click();
  for (const name of ['VchCode', 'Vnom', 'Vcurs', '@OnDate'])
    await extract.getByRole('checkbox', { name, exact: true }).check();
  await expect(extract.getByRole('row', { name: /USD/ })).toContainText(FROM);
  await picture(extract, 'extract');
  await button(extract, 'Close the form').click();
}

async function makeTransform(page) {
  const transform = await addCell(page, 'Transform', 'Rates of known currencies');
  const formulas = { rate: 'Vcurs / Vnom', base: 'dict("Currency", "RUB")', start_date: 'attr("FROM")' };
  for (const [index, [field, value]] of Object.entries(formulas).entries()) {
    const step = await addStep(page, transform, 'Formula', index + 1);
    await step.getByLabel('Field to fill').fill(field);
    await textbox(step, 'Value').fill(value);
  }
  const lookup = await addStep(page, transform, 'Lookup', 4);
  await lookup.getByLabel('Field to fill').fill('currency');
  await lookup.getByLabel('Table').selectOption('Currency');
  await lookup.getByLabel('Source of code').selectOption({ label: 'VchCode' });
  await textbox(await addStep(page, transform, 'Filter', 5), 'Keep rows where').fill('currency != null');
  await expect(transform.getByRole('row')).toHaveCount(3);
  await picture(transform, 'transform');
  await button(transform, 'Close the form').click();
}

async function makeSave(page) {
  const save = await addCell(page, 'Save', 'Keep the rates');
  await save.getByLabel('Table', { exact: true }).selectOption('CurrencyRate');
  const links = { end_date: 'start_date', nominal: 'Vnom', quoted: 'Vcurs', effective_date: 'OnDate' };
  for (const [attribute, label] of Object.entries(links))
    await save.getByLabel(`Source of ${attribute}`).selectOption({ label });
  await expect(button(save, 'New 2')).toBeVisible();
  await picture(save, 'save');
  await button(save, 'Close the form').click();
}

async function makeLoop(page) {
  const branch = await addCell(page, 'Branch', 'Another day?');
  await textbox(branch, 'Condition 1').fill('attr("FROM") < attr("TO")');
  await branch.getByLabel('Otherwise go to').selectOption({ label: 'End the run' });
  const set = await addCell(page, 'Set', 'Next day');
  await expect(set).toContainText(/No way leads|cannot be reached/i);
  await button(set, 'Add a change').click();
  await set.getByLabel('Variable', { exact: true }).selectOption('FROM');
  await set.getByLabel('Action', { exact: true }).selectOption('increment');
  await set.getByText('Flow and failures').click();
  await set.getByLabel('Then go to').selectOption({ label: 'Ask the bank' });
  await branch.getByLabel('Go to', { exact: true }).selectOption({ label: 'Next day' });
  for (const each of [branch, set]) await button(each, 'Close the form').click();
}

test('the rates pipeline is built through the forms, stepped through, and equals the shipped one', async ({
  page,
  started
}) => {
  const { address } = await started(startLoadbook([]));
  await page.goto(`${address}/#/sample`);
  await newNotebook(page, 'My rates');
  for (const make of [makeParameters, makeRequest, makeExtract, makeTransform, makeSave, makeLoop]) await make(page);
  await expect(page.getByText('Not run yet')).toBeVisible();

  await cellAction(page, 'Keep the rates', 'Set a breakpoint');
  await button(page, 'Step').click();
  const day = ['Ask the bank', 'Quotes', 'Rates of known currencies', 'Keep the rates', 'Another day?'];
  for (const name of [...day, 'Next day']) {
    await expect(status(page)).toContainText(`Paused before “${name}”`);
    await expect(page.getByTestId('working').getByRole('definition')).toHaveText([FROM, TO]);
    await button(page, 'Step').click();
  }
  await expect(status(page)).toContainText('Paused before “Ask the bank”');
  await button(page, 'Continue').click();
  await expect(status(page)).toContainText(/Paused before “Keep the rates”.*2 new/s);
  await expect(page.getByTestId('working').getByRole('definition')).toHaveText([TO, TO]);
  await button(page, 'Diagram').click();
  await picture(page.locator('.page'), 'stepping');
  await button(page, 'Continue').click();
  await expect(status(page)).toContainText(/Succeeded.*4 new/s);

  await button(page, 'Cells').click();
  const own = await exportCsv(page);
  const file = await exportNotebook(page);
  await page.getByRole('link', { name: 'Load currency rates' }).click();
  await startLoad(page, FROM, TO);
  await expect(status(page)).toContainText(/Succeeded.*0 new, 0 changed, 4 unchanged/s);
  expect(await exportCsv(page)).toEqual(own);

  // The other workspace has neither the notebook nor its start type.
  await page.goto('about:blank');
  await page.goto(`${address}/#/main`);
  await expect(cell(page, 'Request data')).toBeVisible();
  await dropFile(page, 'my_rates.yaml', file);
  await expect(cell(page, 'Ask the bank')).toBeVisible();
  expect(await exportNotebook(page)).toBe(file);
});
