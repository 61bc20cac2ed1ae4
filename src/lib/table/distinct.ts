import type { Yielding } from '$lib/core/event-loop';
import { filter } from './filter';
import type { KeyGroups } from './group';

/** One row of each group, ascending. */
export async function distinct(groups: KeyGroups, keep: 'first' | 'last', context: Yielding): Promise<Int32Array> {
  if (keep === 'first') return groups.firsts;
  const { ids } = groups;
  const lasts = new Int32Array(groups.count);
  for (let row = 0; row < ids.length; row++) lasts[ids[row]] = row;
  return filter(ids.length, (row) => lasts[ids[row]] === row, context);
}
