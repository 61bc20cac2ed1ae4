import { expect, test } from 'vitest';
import { writeJson } from '$lib/io/formats/json/write';
import { Writer } from '$lib/store/commits/writer';
import { PAGE_ROWS } from '$lib/store/pages/page';
import { tableDataset } from '$lib/store/pages/table-dataset';
import { Batch } from '$lib/table/batch';
import { memoize } from '$lib/table/memoize';
import { vectorOf } from '$lib/table/vector-builder';
import { datasetOf } from '$lib/table/view/dataset';
import { listRows, select } from '$lib/table/view/query';
import { shownSlices } from '$lib/table/view/slices';
import { rowsIn } from '../../../support/datasets';
import { newWorkspace } from '../../../support/harness';

const CALENDAR = { today: '2024-03-31', timeZone: 'UTC' };

async function sales(attributes, inserts) {
  const workspace = await newWorkspace();
  const commit = (work) => new Writer(workspace, 'hand').once(work);
  const write = (changes) => commit((group) => group.apply({ table: 'Sale', inserts: [], updates: [], ...changes }));
  await commit((group) => group.defineTypes([{ id: 'Sale', attributes }]));
  await workspace.open(['Sale']);
  await write({ inserts });
  return { workspace, write };
}

test('a stored table’s sorted rows are whole across pages, slices and deleted rows', async () => {
  const count = 2 * PAGE_ROWS + 5;
  // The pages differ in their scales and their dictionaries.
  const rows = Array.from({ length: count }, (_, at) => [
    String((at * 7919) % count),
    at % 11 ? `${at}${at > PAGE_ROWS ? '.25' : ''}` : null,
    `t${at >> 9}`
  ]);
  const attributes = { n: { type: 'integer' }, amount: { type: 'decimal' }, note: { type: 'text' } };
  const { workspace, write } = await sales(attributes, rows);
  const deletes = [1, PAGE_ROWS, count - 1];
  await write({ deletes });
  const dataset = { ...(await tableDataset(workspace, 'Sale')), sliceLength: 3000 };
  const { positions } = await select(dataset, { sort: [{ field: 'n' }] }, CALENDAR);
  const slices = [...(await shownSlices(dataset, dataset.columns, positions))];
  expect(slices).toHaveLength(3);
  const expected = rows.filter((_, at) => !deletes.includes(at + 1)).sort((a, b) => Number(a[0]) - Number(b[0]));
  expect(JSON.stringify(rowsIn(slices))).toBe(JSON.stringify(expected));
});

test('a key that is edited during an export keeps the text that it had at the start', async () => {
  const { workspace, write } = await sales({ currency: { type: 'reference', to: 'Currency' } }, [[1]]);
  const slices = await listRows(await tableDataset(workspace, 'Sale'));
  await write({ table: 'Currency', updates: [{ id: 1, row: workspace.table('Currency').row(1).with(0, 'RUR') }] });
  expect(rowsIn(slices)).toEqual([['RUB']]);
  expect(rowsIn(await listRows(await tableDataset(workspace, 'Sale')))).toEqual([['RUR']]);
});

test('rows that would pass the memory budget as arrays are listed a few megabytes at a time', async () => {
  const zeros = vectorOf({ type: 'integer' }, ['0']).take(new Int32Array(1_000_000));
  const columns = Array.from({ length: 40 }, (_, at) => ({ name: `c${at}`, type: 'integer' }) as const);
  const rows = new Batch(columns, new Array(40).fill(zeros));
  expect(() => rows.toRows()).toThrow();
  const [first] = await listRows(datasetOf(await newWorkspace(), { rows }));
  expect(first.byteLength).toBeLessThan(4e6);
});

test('a file of long texts is written in pieces of about one text', () => {
  const columns = [{ name: 'note', type: 'text' }] as const;
  const batch = Batch.fromRows(columns, new Array(5).fill(['x'.repeat(100_000)]));
  expect(Math.max(...[...writeJson(columns, [batch])].map(({ length }) => length))).toBeLessThan(101_000);
});

test('each text of a column is worked on once, and numbers that share a slot are told apart', () => {
  const texts = vectorOf({ type: 'text' }, ['a', 'b', null, 'c', 'a', null, 'b', 'c']);
  const seen = [];
  const at = memoize(texts, (value) => (seen.push(value), value));
  expect([Array.from(texts.data, (_, row) => at(row)), seen]).toEqual([texts.toArray(), [null, 'a', 'b', 'c']]);

  const numbers = vectorOf({ type: 'integer' }, ['0', '65536', '-65536', '4294967296', '0']);
  const same = memoize(numbers, (value) => value);
  expect(Array.from(numbers.data, (_, row) => same(row))).toEqual(numbers.toArray());
});
