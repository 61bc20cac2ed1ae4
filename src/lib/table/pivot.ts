import { inChunks, type Yielding } from '$lib/core/event-loop';
import { checkBudget } from './budget';
import type { Groups } from './group';
import type { Vector } from './vector';

/**
 * The places of a pivot table, as groups to aggregate by. Each place that has rows is a group. One more group, the last,
 * has no rows and stands for all the empty places.
 */
export interface PivotPlaces extends Groups {
  /** For each column of the result, the group at each of its rows. */
  grid: Int32Array[];
}

/** The grid's 4 bytes for each place, and a number and a null flag in the result. */
const BYTES_PER_PLACE = 13;

/** Crosses two groupings of the same rows: one gives the result's rows, and one its columns. */
export async function pivot(down: Groups, across: Groups, context: Yielding): Promise<PivotPlaces> {
  checkBudget(down.count * across.count * BYTES_PER_PLACE);
  const grid = Array.from({ length: across.count }, () => new Int32Array(down.count).fill(-1));
  const ids = new Int32Array(down.ids.length).fill(-1);
  let count = 0;
  await inChunks(ids.length, context, (from, to) => {
    for (let row = from; row < to; row++) {
      const at = down.ids[row];
      if (at < 0 || across.ids[row] < 0) continue;
      const column = grid[across.ids[row]];
      ids[row] = column[at] < 0 ? (column[at] = count++) : column[at];
    }
  });
  for (const column of grid) {
    await context.yieldToEventLoop();
    for (let at = 0; at < column.length; at++) if (column[at] < 0) column[at] = count;
  }
  return { ids, count: count + 1, grid };
}

/** Lays an aggregate of the places out as the result's columns. */
export async function spread({ grid }: PivotPlaces, totals: Vector, context: Yielding): Promise<Vector[]> {
  const columns: Vector[] = [];
  for (const groups of grid) {
    await context.yieldToEventLoop();
    columns.push(totals.take(groups));
  }
  return columns;
}

/** For each group whose values are not all the same, its first value's row and that of the first that differs. */
export async function pivotClashes(
  vector: Vector,
  { ids, count }: Groups,
  context: Yielding
): Promise<Map<number, [first: number, second: number]>> {
  const { data } = vector;
  const firsts = new Int32Array(count).fill(-1);
  const found = new Map<number, [number, number]>();
  await inChunks(ids.length, context, (from, to) => {
    for (let row = from; row < to; row++) {
      const id = ids[row];
      if (id < 0 || vector.isNull(row)) continue;
      if (firsts[id] < 0) firsts[id] = row;
      else if (data[row] !== data[firsts[id]] && !found.has(id)) found.set(id, [firsts[id], row]);
    }
  });
  return found;
}
