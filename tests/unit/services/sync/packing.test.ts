import { expect, test } from 'vitest';
import { packRows, unpackRows } from '$lib/services/sync/protocol/packing';

const row = { id: 1, globalIds: ['a:1'], stamp: '00000000000001-0000-a', fieldStamps: null, values: [null] };

test('rows cross a line as they are, deleted or not, and from outside a filter or not', () => {
  const rows = [
    { ...row, deleted: false },
    { ...row, deleted: true },
    { ...row, deleted: true, outside: 'unknown' },
    { ...row, deleted: false, outside: 'shared' }
  ];
  const sent = JSON.parse(JSON.stringify(packRows(rows)));
  expect(unpackRows(sent, 4)).toEqual(rows);
});
