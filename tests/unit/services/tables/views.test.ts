import { expect, test } from 'vitest';
import { exportView } from '$lib/services/exports/exports';
import { removeRows, rowForm, rowsToDelete } from '$lib/services/tables/row-edits';
import { openCellRows, openTable } from '$lib/services/tables/row-source';
import { copyCells, deleteView, savedViews, saveView, viewWindow } from '$lib/services/tables/views';
import { openPrices } from '../../../support/editor-session';
import { failureOf, tableRows } from '../../../support/harness';

const DEAREST = { sort: [{ field: 'amount', descending: true }] };

async function loaded() {
  const editor = await openPrices();
  await editor.load('ink,4', 'pen,10.5', 'tea,2');
  return { ...editor, table: await openTable(editor.workspace, 'Price') };
}

test('a window of a view has its rows’ ids, and a range of it is copied as text', async () => {
  const { table } = await loaded();
  expect(await viewWindow(table, DEAREST, 1, 2)).toMatchObject({ count: 3, total: 3, rows: [['ink', '4']], ids: [1] });
  expect(await viewWindow(table, { search: 'PEN' }, 0, 9)).toMatchObject({ count: 1, total: 3, ids: [2] });
  const { plain } = await copyCells(table, DEAREST, { rows: [0, 2], columns: [0, 2] }, 'ru');
  expect(plain).toMatch(/^pen\t10,5\r?\nink\t4$/);
});

test('a cell’s input and output are viewed as a table is, and a file is not', async () => {
  const { session, view } = await loaded();
  await view();
  const first = async (side) => (await viewWindow(await openCellRows(session, 'shape', side), {}, 0, 1)).rows;
  expect([await first('input'), await first('output')]).toEqual([[['ink', '4']], [['ink', '4', '4']]]);
  expect(await failureOf(() => openCellRows(session, 'source', 'output'))).toMatch(/rows/);
});

test('an export has the view’s rows, and its columns under their new names', async () => {
  const { table } = await loaded();
  const view = {
    ...DEAREST,
    columns: [
      { field: 'item', hidden: true },
      { field: 'amount', name: 'Per unit' }
    ]
  };
  const file = await exportView(table, view, { format: 'standard', headings: 'names', language: 'en', locale: 'en' });
  expect([file.name, await file.text()]).toEqual(['Price.csv', 'Per unit\r\n10.5\r\n4\r\n2\r\n']);
});

test('a view that is saved over a shipped one gives way to it again when deleted', async () => {
  const { workspace } = await loaded();
  const origins = async () => (await savedViews(workspace, 'CurrencyRate')).map(({ origin }) => origin);
  await saveView(workspace, 'CurrencyRate', { id: 'quotes', name: 'Mine', view: {} });
  await saveView(workspace, 'CurrencyRate', { name: 'Week', view: {} });
  expect(await origins()).toEqual(['changed', 'shipped', 'own']);
  await deleteView(workspace, 'CurrencyRate', 'quotes');
  expect(await origins()).toEqual(['shipped', 'shipped', 'own']);
});

test('the rows that are deleted are those that the view showed when the user was asked', async () => {
  const { workspace, load } = await loaded();
  expect((await rowForm(workspace, 'Price', 2)).entries).toEqual({ item: 'pen', amount: '10.5' });
  const chosen = await rowsToDelete(workspace, { table: 'Price' }, DEAREST, [0, 2]);
  expect(chosen.keys).toEqual(['pen', 'ink']);
  await load('gold,99');
  await removeRows(workspace, 'Price', chosen);
  expect((await tableRows(workspace, 'Price')).map(([item]) => item)).toEqual(['gold', 'tea']);
});
