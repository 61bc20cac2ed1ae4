import { expect } from '@playwright/test';
import { cell, openNotebookFile, pressRun, status, test } from '../support/app';
import { button, openWindow, textbox } from '../support/controls';
import { cellAction, connect, exportNotebook, notebookAction } from '../support/editor';

const titles = (page) => page.locator('section header .name');
const DAY = '2025-01-15';

test('a request goes out only when asked, pure cells follow each edit, and a cell says why it is out of date', async ({
  page,
  openReal
}) => {
  const { bank } = await openReal();
  const [request, process, save] = ['Request data', 'Process the reply', 'Save'].map((name) => cell(page, name));
  await expect(process).toContainText('No output yet: “Request data” has not given anything.');
  for (const label of ['Load from', 'Load to']) await page.getByLabel(label).fill(DAY);
  await request.focus();
  await page.keyboard.press('Shift+Enter');
  await expect(cell(page, 'Read the reply')).toBeFocused();
  await expect(process.getByRole('row', { name: /JPY/ })).toContainText('0.640115');

  await cellAction(page, 'Process the reply', 'Show the source');
  const source = textbox(process, 'The cell’s YAML');
  await expect(source).toContainText('Vcurs / Vnom');
  const text = (await source.locator('.cm-line').allTextContents()).join('\n');
  await source.fill(text.replace('Vcurs / Vnom', 'Vcurs / Vnom * 2'));
  await expect(process.getByRole('row', { name: /JPY/ })).toContainText('1.28023');
  await source.fill('id: [');
  await expect(process.getByRole('alert')).toContainText('Line 1');
  await page.keyboard.press('Control+z');
  await expect(process.getByRole('row', { name: /JPY/ })).toContainText('0.640115');

  await page.getByLabel('Load from').fill('2025-01-14');
  await expect(save).toContainText('Out of date: “Request data” last ran with other parameters.');
  await expect(process.getByRole('row', { name: /JPY/ })).not.toContainText('2025-01-14');
  await button(save, 'Run this cell').click();
  await expect(page.getByTestId('unseen-failure')).toContainText('may be out of date');
  await page.getByLabel('Load from').evaluate((field) => field.scrollIntoView({ block: 'center' }));
  await expect(page.getByTestId('unseen-failure')).toBeHidden();
  expect(bank.days).toEqual([DAY]);

  await button(save, 'Run “Request data”').click();
  await expect(save).not.toContainText('Out of date');
  await button(save, 'Run this cell').click();
  await expect(status(page)).toContainText(/Succeeded.*only “Save”.*2 new/s);
  await cellAction(page, 'Read the reply', 'Run up to here');
  await expect(status(page)).toContainText(/Succeeded.*up to “Read the reply”/s);
  expect(bank.days).toEqual([DAY, '2025-01-14', '2025-01-14']);
});

test('cells are moved, copied, disabled and deleted by keyboard, all of it is undone, and an example is reset', async ({
  page,
  openReal
}) => {
  await openReal();
  await expect(titles(page).first()).toHaveText('Request data');
  const [before, file] = [await titles(page).allTextContents(), await exportNotebook(page)];
  await cell(page, 'Increase the date').focus();
  for (const key of ['d', 'Alt+ArrowUp', 'x', 'ArrowDown', 'Delete']) await page.keyboard.press(key);
  await expect(titles(page)).toHaveText([...before.slice(0, -1), 'Increase the date 2']);
  await expect(cell(page, 'Increase the date 2')).toContainText('Disabled');
  for (let step = 0; step < 4; step++) await page.keyboard.press('Control+z');
  expect(await exportNotebook(page)).toBe(file);

  await button(page, 'Redo').click();
  await page.keyboard.press('Control+k');
  await page.getByRole('combobox', { name: 'Type a command' }).fill('collapse all');
  await page.keyboard.press('Enter');
  await expect(button(cell(page, 'Save'), /^Save/)).toHaveAttribute('aria-expanded', 'false');
  await expect(page.getByTestId('save-state')).toHaveText('Saved');
  await page.reload();
  await expect(titles(page)).toHaveText([...before, 'Increase the date 2']);

  await notebookAction(page, 'Duplicate the notebook');
  await expect(page.getByLabel('Notebook title')).toHaveValue('Load currency rates (copy)');
  await notebookAction(page, 'Delete the notebook');
  await button(page.getByRole('dialog'), 'Delete').click();
  await expect(page.getByRole('link', { name: '(copy)' })).toHaveCount(0);
  await notebookAction(page, 'Reset the example');
  await button(page, 'Reset').click();
  await expect(titles(page)).toHaveText(before);
});

test('two tabs on one notebook follow each other, and a clash is put to the user', async ({ page, openReal }) => {
  await openReal();
  const title = (tab) => tab.getByLabel('Notebook title');
  await title(page).waitFor();
  const other = await openWindow(page);
  await title(page).fill('First');
  await expect(title(other)).toHaveValue('First');

  // Neither tab can save until both have been edited.
  const release = await page.evaluateHandle(
    () =>
      new Promise((held) =>
        navigator.locks.request('loadbook/main/write', () => new Promise((release) => held({ release })))
      )
  );
  const waiting = () =>
    page.evaluate(
      async () => (await navigator.locks.query()).pending.filter(({ name }) => name.endsWith('/write')).length
    );
  await title(page).fill('Mine');
  await expect.poll(waiting).toBe(1);
  await title(other).fill('Theirs');
  await expect.poll(waiting).toBe(2);
  await release.evaluate((lock: { release(): void }) => lock.release());

  await expect(other.getByText('Another tab changed this notebook')).toBeVisible();
  await expect(title(page)).toHaveValue('Mine');
  await button(other, 'Take the other tab’s').click();
  await expect(title(other)).toHaveValue('Mine');
  await button(other, 'Undo').click();
  await expect(title(page)).toHaveValue('Theirs');
});

test('a notebook from a file shows what it touches before it first runs', async ({ page, openReal }) => {
  const { bank } = await openReal();
  await cell(page, 'Save').waitFor();
  await openNotebookFile(page, (await exportNotebook(page)).replace('id: EXCH_RATE_LOAD', 'id: OTHER'), {
    allow: false
  });
  await expect(page).toHaveURL(/OTHER/);
  await pressRun(page);
  const question = page.getByRole('dialog', { name: 'Before its first run' });
  await expect(question.getByRole('listitem')).toHaveText(['https://www.cbr.ru', 'Currency rates']);
  await button(question, 'Cancel').click();
  await button(cell(page, 'Request data'), 'Run this cell').click();
  await question.waitFor();
  expect(bank.days).toEqual([]);
  await button(question, 'Allow and run').click();
  await expect(cell(page, 'Read the reply')).toContainText('JPY');
  await pressRun(page);
  await expect(status(page)).toContainText('Succeeded');
});

test('the diagram flags what cannot be reached, and its transitions are drawn and removed', async ({
  page,
  openReal
}) => {
  await page.setViewportSize({ width: 1280, height: 1200 });
  await openReal();
  await button(page, 'Diagram').click();
  const node = (id) => page.locator(`.svelte-flow__node[data-id="${id}"]`);
  await page.locator('.svelte-flow__edge-label', { hasText: 'LOAD_FROM_DT' }).click();
  await button(page, 'Remove the transition').click();
  await expect(page.getByRole('status').filter({ hasText: 'Increase the date:' })).toBeVisible();
  await button(page, 'Undo').click();
  // The diagram moves up when the warning above it goes, which would spoil a drag.
  await expect(page.getByRole('status').filter({ hasText: 'Increase the date:' })).toBeHidden();

  await connect(page, 'more', 'default', 'request');
  await expect(page.getByRole('status').filter({ hasText: /Request data:.*loop/ })).toBeVisible();
  await node('rates').click();
  await page.getByLabel('Cell title').fill('Quotes');
  await button(page, 'Make it first').click();
  await expect(page.getByRole('group', { name: 'Start → Quotes' })).toBeAttached();
  await node('rates').dblclick();
  await expect(cell(page, 'Quotes').getByLabel('Cell title')).toBeVisible();
  await expect(cell(page, 'Another day to load?')).toContainText('Otherwise go to “Request data”');
});
