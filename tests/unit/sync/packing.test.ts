import { expect, test } from 'vitest';
import { packRows, unpackRows } from '$lib/sync/packing';

const row = { id: 1, globalIds: ['a:1'], stamp: '00000000000001-0000-a', fieldStamps: null, values: [null] };

test('a deletion from outside a filter crosses a line, and not in the form of a plain one', () => {
  const rows = [
    { ...row, deleted: false },
    { ...row, deleted: true },
    { ...row, deleted: true, outside: 'unknown' }
  ];
  const sent = JSON.parse(JSON.stringify(packRows(rows)));
  expect(unpackRows(sent, 3)).toEqual(rows);
  expect(sent.list.map((item) => item[4]?.deleted)).toEqual([undefined, true, undefined]);
});
