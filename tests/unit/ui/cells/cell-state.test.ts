import { expect, test } from 'vitest';
import { cellState } from '$lib/ui/cells/cell-state';

test('after a run, a cell that shows only a file’s first rows has no tick, unless it is a save', () => {
  const run = { record: { cells: { a: { times: 1 } } } };
  const status = (look) => cellState('a', { problems: [], ...look }, run as never).status;
  expect(status({})).toBe('succeeded');
  expect(status({ part: 'source' })).toBeUndefined();
  expect(status({ part: 'source', effect: 'writes' })).toBe('succeeded');
});
