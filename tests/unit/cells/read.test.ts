import { expect, test, vi } from 'vitest';
import { Snapshot } from '$lib/store/pages/snapshot';
import { runOver } from './transform/shaping';

const attributes = { n: { type: 'integer' }, kind: { type: 'text' }, day: { type: 'date' } };
const types = [{ id: 'Item', attributes, keys: [['n']], order: ['kind'] }];
const source = 'n:integer kind day:date | 1 b 2025-01-01 | 2 a 2025-01-02 | 3 - 2025-01-01 | 10 a 2025-01-01';
const save = { id: 'save', kind: 'save', table: 'Item', map: { n: 'n', kind: 'kind', day: 'day' } };

/** The numbers of the rows that a read gives, and whether it went through the whole table. */
async function read(where) {
  const whole = vi.spyOn(Snapshot.prototype, 'batch');
  const cells = [save, { id: 'out', kind: 'read', table: 'Item', where, fields: ['n'] }];
  const run = await runOver({ source }, cells, { types });
  const scanned = whole.mock.calls.length > 0;
  whole.mockRestore();
  return [run.error ?? run.text('out'), scanned];
}

test.each([
  ['n == 2', '2'],
  ['1 + 1.0 === n', '2'],
  ['n == 7', ''],
  ['etlValue("kind") == "a"', '2 | 10'],
  ['kind == null', '3'],
  ['day == "2025-01-01"', '3 | 10 | 1'],
  ['n > 2 && (day == "2025-01-01" && kind == "a")', '10'],
  ['n == 2 && n == 1', ''],
  ['n == 2 && kind == "b"', '']
])('%s finds its rows by an index, in the table’s order', async (where, expected) => {
  expect(await read(where)).toEqual([expected, false]);
});

test.each([
  [undefined, '3 | 2 | 10 | 1'],
  ['n == 1 || n == 2', '2 | 1'],
  ['n != 2', '3 | 10 | 1'],
  ['!(n == 2)', '3 | 10 | 1'],
  ['n == n * n', '1'],
  ['n == 2.5', ''],
  ['var n = 1; n == 1', '3 | 2 | 10 | 1'],
  ['n > 10 && n == 1 / 0', ''],
  ['n == 1 / 0', expect.stringMatching(/^1: Division by zero/)]
])('%s tests every row', async (where, expected) => {
  expect(await read(where)).toEqual([expected, true]);
});

test('a read by key in a loop sees what the turns before it have saved', async () => {
  const cells = [
    save,
    { id: 'loop', kind: 'each', input: 'source', as: 'own', body: 'before', next: 'out' },
    { id: 'before', kind: 'read', table: 'Item', where: 'n == attr("own_n") - 1' },
    { id: 'copy', kind: 'save', table: 'Item', map: { n: 'n + 1', kind: 'kind' }, next: 'loop' },
    { id: 'out', kind: 'read', table: 'Item', fields: ['n', 'kind'] }
  ];
  expect((await runOver({ source }, cells, { types })).text('out')).toBe('10 a | 1 b | 2 b | 3 b');
});
