import { UNCANCELLABLE } from '$lib/core/event-loop';
import type { Sort } from '$lib/core/views/view';
import { collationOf } from '../collation';
import type { Ordering } from '../ordering';
import { sort } from '../sort';
import { VectorBuilder } from '../vector-builder';
import { columnOf, type Sheet } from './sheet';
import { eachPosition } from './turns';

/** `positions` in this order; rows that tie keep theirs. */
export async function sortedPositions(sheet: Sheet, positions: Uint32Array, by: readonly Sort[]): Promise<Uint32Array> {
  if (by.length === 0) return positions;
  const orderings: Ordering[] = [];
  for (const { field, descending } of by) {
    const { heading, read } = columnOf(sheet, field);
    // A sheet gives a reference as its key.
    const values = new VectorBuilder(heading.type === 'reference' ? { type: 'text' } : heading, positions.length);
    await eachPosition(positions, (position) => values.append(read(position)));
    orderings.push({ vector: values.finish(), collation: collationOf(heading), descending });
  }
  const order = await sort(orderings, positions.length, UNCANCELLABLE);
  return positions.map((_, at) => positions[order[at]]);
}
