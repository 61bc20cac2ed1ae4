import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { EXAMPLES } from '$lib/examples';
import { exportFileName } from '$lib/model/export';
import { openExport, storeExport } from '$lib/store/saved-exports';
import { dropViews, listViews, storeView, viewUses } from '$lib/store/views';
import { Writer } from '$lib/store/writer';
import { writeSavedExport } from '../../../src/cli/export';
import { temporaryFolder } from '../../support/folders';
import { failureOf, newWorkspace, runNotebook, tableRows } from '../../support/harness';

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
  await storeExport(workspace, SAVED);
  expect(await origins()).toEqual(['changed', 'shipped']);
  expect(await viewUses(workspace, 'CurrencyRate', 'rate')).toEqual([{ kind: 'view', id: 'quotes', name: 'Q' }]);
  await new Writer(workspace, 'hand').once((group) => dropViews(group, 'CurrencyRate'));
  expect([await origins(), await viewUses(workspace, 'CurrencyRate')]).toEqual([['shipped', 'shipped'], []]);
});
