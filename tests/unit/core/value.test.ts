import { expect, test } from 'vitest';
import { comparator } from '$lib/core/values/value';

test('numbers sort by size, after null', () => {
  expect(['10', '-1', null, '9.5'].sort(comparator({ type: 'decimal' }))).toEqual([null, '-1', '9.5', '10']);
});

test('a whole second sorts before its fractions', () => {
  const sorted = ['2024-01-01T00:00:00Z', '2024-01-01T00:00:00.25Z', '2024-01-01T00:00:00.3Z'];
  expect(sorted.toReversed().sort(comparator({ type: 'datetime' }))).toEqual(sorted);
});
