import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodePage, encodePage, pageOf, slotOf, type Page } from '$lib/store/pages/page';

test('ids count from 1, and a page holds 512 of them', () => {
  expect([1, 512, 513, 1025].map((id) => `${pageOf(id)}:${slotOf(id)}`)).toEqual(['0:0', '0:511', '1:0', '2:0']);
});

test('a column that repeats is stored as runs', () => {
  const page = { values: { a: ['x', 'x', 'x', null], b: ['1', '2', '3', '3'] }, meta: {} as Page['meta'] };
  expect(encodePage(page)).toBe('{"values":{"a":{"runs":[["x",3],[null,1]]},"b":["1","2","3","3"]},"meta":{}}');
});

test('decoding an encoded page gives the page', () => {
  const value = fc.oneof(fc.constantFrom(null, true, false, 1, '1', ''), fc.string({ unit: 'binary' }));
  const column = fc
    .array(fc.tuple(value, fc.integer({ min: 1, max: 6 })))
    .map((runs) => runs.flatMap(([each, count]) => new Array(count).fill(each)));
  const stamps = fc.array(fc.constantFrom(null, { runs: 'stamp' }));
  fc.assert(
    fc.property(column, column, stamps, (a, runs, fieldStamps) => {
      const page = { values: { a, runs }, meta: { fieldStamps } as Page['meta'] };
      expect(decodePage(encodePage(page))).toEqual(page);
    }),
    { seed: 1 }
  );
});
