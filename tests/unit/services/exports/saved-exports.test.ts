import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { EXAMPLES } from '$lib/examples';
import { exportFileName } from '$lib/core/views/export';
import { viewAfter } from '$lib/core/types/id-change';
import { findExport, openExport, storeExport } from '$lib/services/exports/saved-exports';
import { savedExports } from '$lib/store/repositories/exports';
import { dropViews, idChangesOf, listViews, storeView, viewUses } from '$lib/store/repositories/views';
import { saveType } from '$lib/services/types/types';
import { Writer } from '$lib/store/commits/writer';
import { writeSavedExport } from '../../../../src/cli/export';
import { temporaryFolder } from '../../../support/folders';
import { changeType, withAttributes } from '../../../support/type-edits';
import { byHand } from '../../../support/ledger';
import { failureOf, newWorkspace, runNotebook, tableRows } from '../../../support/harness';

const SAVED = {
  id: 'e1',
  name: 'Monthly',
  table: 'CurrencyRate',
  view: {},
  format: 'standard',
  headings: 'names',
  language: 'ru',
  locale: 'ru',
  fileName: 'rates {from}..{to} at {date} {time}',
  timeZone: 'Europe/Moscow'
};

async function textOf({ chunks }) {
  let text = '';
  for await (const chunk of chunks) text += chunk;
  return text;
}

test('one export does not replace the file that another has just written', async () => {
  const workspace = await newWorkspace();
  for (const [id, table] of [
    ['Codes', 'Currency'],
    ['Rates', 'CurrencyRate']
  ])
    await storeExport(workspace, { ...SAVED, id, name: id, table });
  const { root: folder } = temporaryFolder();
  const path = await writeSavedExport(workspace, 'Codes', folder);
  expect(await failureOf(() => writeSavedExport(workspace, 'Rates', folder))).toContain('another file name');
  expect(readFileSync(path, 'utf8')).toContain('USD');
});

test('a saved pivot of last month goes to a dated file, by its own time zone and language', async () => {
  const entries = { LOAD_FROM_DT: '2025-01-31', LOAD_TO_DT: '2025-02-01' };
  const { workspace } = await runNotebook(EXAMPLES.get('cbr-rates'), { entries });
  const { view } = (await listViews(workspace, 'CurrencyRate')).find(({ id }) => id === 'pivot');
  const filters = [...view.filters, { field: 'start_date', during: 'lastMonth' }];
  await storeExport(workspace, { ...SAVED, view: { ...view, filters } });
  const { root: folder, list } = temporaryFolder();

  const path = await writeSavedExport(workspace, 'Monthly', folder);
  const [eur, usd] = (await tableRows(workspace, 'CurrencyRate')).map((row) => row[4]);
  expect(readFileSync(path, 'utf8')).toBe(`Дата котировки,EUR,USD\r\n2025-01-31,${eur},${usd}\r\n`);

  await storeExport(workspace, {
    ...SAVED,
    id: 'e2',
    name: 'Bad',
    view: { filters: [{ field: 'gone', empty: true }] }
  });
  expect(await failureOf(() => writeSavedExport(workspace, 'Bad', folder))).toContain('gone');
  expect(await failureOf(() => writeSavedExport(workspace, 'Weekly', folder))).toContain('has: Bad, Monthly.');
  expect(list()).toEqual(['rates 2025-01-01..2025-01-31 at 2025-02-01 0150.csv']);
});

test('headings are the view’s names, numbered where they repeat, or else ids', async () => {
  const workspace = await newWorkspace();
  const columns = [
    { field: 'number', name: 'Код' },
    { field: 'name', hidden: true }
  ];
  const saved = { ...SAVED, table: 'Currency', view: { columns, search: 'usd' } };
  expect(await textOf(await openExport(workspace, saved))).toBe('Код,Код (2),Код ЦБ\r\n840,USD,R01235\r\n');
  expect(await textOf(await openExport(workspace, { ...saved, headings: 'ids' }))).toMatch(/^number,code,bank_code\r/);
  const cancelled = await openExport(workspace, saved, { done: 0, total: 0, cancelled: true });
  expect(await failureOf(() => textOf(cancelled))).toContain('cancelled');
});

test('a file name cannot leave its folder, and a sample’s says so', () => {
  expect(exportFileName('../../etc\\x:y.CSV', 'excel', false)).toBe('_.._etc_x_y.csv');
  expect(exportFileName(' . ', 'xlsx', true)).toBe('SAMPLE-export.xlsx');
});

test('an export needs a name of its own, and a file name that can be filled in', async () => {
  const workspace = await newWorkspace();
  await storeExport(workspace, SAVED);
  expect(await failureOf(() => storeExport(workspace, { ...SAVED, id: 'e2' }))).toContain('already called');
  expect(await failureOf(() => storeExport(workspace, { ...SAVED, fileName: '{day}' }))).toContain('cannot hold {day}');
});

test('a shipped view can be saved over and restored, and views and exports name what they use', async () => {
  const workspace = await newWorkspace();
  const origins = async () => (await listViews(workspace, 'CurrencyRate')).map(({ origin }) => origin);
  await storeView(workspace, 'CurrencyRate', 'quotes', {
    id: 'quotes',
    name: 'Q',
    view: { sort: [{ field: 'rate' }] }
  });
  await storeExport(workspace, { ...SAVED, view: { columns: [{ field: 'rate', hidden: true }] } });
  expect(await origins()).toEqual(['changed', 'shipped']);
  expect(await viewUses(workspace, 'CurrencyRate', 'rate')).toEqual([{ kind: 'view', id: 'quotes', name: 'Q' }]);
  await new Writer(workspace, 'hand').once((group) => dropViews(group, 'CurrencyRate'));
  expect([await origins(), await viewUses(workspace, 'CurrencyRate')]).toEqual([['shipped', 'shipped'], []]);
});

describe('an export has only the columns that were chosen', () => {
  const [TEXT, DECIMAL] = [{ type: 'text' }, { type: 'decimal' }];
  const DEAL = { id: 'Deal', attributes: { code: TEXT, margin: DECIMAL, price: DECIMAL }, keys: [['code']] };
  const view = {
    columns: [{ field: 'code' }, { field: 'margin', hidden: true }],
    filters: [{ field: 'margin', from: '1' }]
  };
  const CLIENT = { ...SAVED, table: 'Deal', view };
  const file = async (workspace) => textOf(await openExport(workspace, await findExport(workspace, 'Monthly')));
  /** As the first release stored one: with no record of its columns. */
  const storeBare = (workspace, saved) => new Writer(workspace, 'hand').once((group) => group.put('export/e1', saved));

  async function deals() {
    const workspace = await newWorkspace();
    await saveType(workspace, { definition: DEAL });
    await byHand(workspace, 'Deal', {
      inserts: [
        ['a', '5', '100'],
        ['b', '0', '200']
      ]
    });
    return workspace;
  }

  test.each([storeExport, storeBare])('through renames and new attributes', async (store) => {
    const workspace = await deals();
    await store(workspace, CLIENT);
    await storeView(workspace, 'Deal', 'v', { id: 'v', name: 'Client', view });
    expect(await file(workspace)).toBe('code,price\r\na,100\r\n');
    const { followed } = await changeType(workspace, 'Deal', { margin: 'profit' }, withAttributes({ margin: TEXT }));
    expect([followed, await file(workspace)]).toEqual([['view v', 'export e1'], 'code,price\r\na,100\r\n']);
    expect((await listViews(workspace, 'Deal'))[0].view.columns[1]).toEqual({ field: 'profit', hidden: true });
    await changeType(workspace, 'Deal', { profit: 'price', price: 'profit' });
    expect(await file(workspace)).toBe('code,profit\r\na,100\r\n');

    expect((await changeType(workspace, 'Deal', {}, withAttributes({ profit: undefined }))).used).toEqual([
      'export e1'
    ]);
    await changeType(workspace, 'Deal', {}, withAttributes({ profit: TEXT }));
    expect(await file(workspace)).toBe('code\r\na\r\n');
  });

  test('and a view that was never saved catches up with every change of ids', async () => {
    const workspace = await deals();
    await changeType(workspace, 'Deal', { margin: 'profit' });
    await changeType(workspace, 'Deal', { profit: 'price', price: 'profit' });
    const unsaved = { columns: [{ field: 'margin', hidden: true }], filters: [{ field: 'price', from: '150' }] };
    expect((await idChangesOf(workspace, 'Deal')).reduce(viewAfter, unsaved)).toEqual({
      columns: [{ field: 'price', hidden: true }],
      filters: [{ field: 'profit', from: '150' }]
    });
  });

  test.each([storeExport, storeBare])('when a notebook file adds an attribute', async (store) => {
    const workspace = await deals();
    await store(workspace, CLIENT);
    const types = [withAttributes({ cost: DECIMAL })(DEAL)];
    await runNotebook(JSON.stringify({ format: 1, id: 'N', types, cells: [{ id: 'a', kind: 'note', text: 'x' }] }), {
      workspace
    });
    expect(await file(workspace)).toBe('code,price\r\na,100\r\n');
  });

  test('and one whose hidden attribute was renamed before it kept them waits until they are chosen', async () => {
    const workspace = await deals();
    await storeBare(workspace, {
      ...CLIENT,
      view: { columns: [{ field: 'code' }, { field: 'markup', hidden: true }] }
    });
    expect(await failureOf(() => file(workspace))).toContain('hides markup');
    await changeType(workspace, 'Deal', {}, withAttributes({ note: TEXT }));
    expect(await failureOf(() => file(workspace))).toContain('hides markup');
    await storeExport(workspace, (await savedExports(workspace))[0]);
    expect(await file(workspace)).toBe('code\r\na\r\nb\r\n');
  });

  test('and a pivot’s columns, which are named by values, are not taken for attributes', async () => {
    const workspace = await deals();
    await byHand(workspace, 'Deal', { inserts: [['price', '5', '1']] });
    const pivot = { rows: ['margin'], columns: 'code', value: 'price' };
    await storeExport(workspace, { ...CLIENT, view: { pivot, columns: [{ field: 'price', hidden: true }] } });
    await changeType(workspace, 'Deal', { price: 'sum', margin: 'profit' });
    expect(await file(workspace)).toBe('profit,a,b\r\n0,,200\r\n5,100,\r\n');
  });
});
