import { wallClock } from '$lib/core/time/wall-clock';
import { withTimes } from '$lib/core/time/zone-text';
import { hasTimeInKey, referenceText, type RowId, type Tables } from '$lib/core/types/table';
import type { Column } from '$lib/core/values/value';
import { Batch } from '../batch';
import { memoize } from '../memoize';
import { VectorBuilder } from '../vector-builder';
import type { Dataset } from './dataset';

/** A slice has about this many values, so it takes a few megabytes however many rows or columns there are. */
const VALUES_IN_SLICE = 1 << 19;

/** These columns of these rows as people see them, a slice at a time. `timeZone` is as for `withKeys`. */
export async function shownSlices(
  dataset: Dataset,
  columns: readonly Column[],
  rows: Int32Array,
  timeZone?: string
): Promise<Iterable<Batch>> {
  const fields = columns.map(({ name }) => name);
  const take = await dataset.fetch(fields, rows);
  const size = Math.min(Math.ceil(VALUES_IN_SLICE / (columns.length || 1)), dataset.sliceLength ?? Infinity);
  return {
    *[Symbol.iterator]() {
      for (let from = 0; from < rows.length; from += size)
        yield withKeys(take(rows.subarray(from, from + size)), dataset.tables, timeZone);
    }
  };
}

/** The batch with each reference as the text of its key. Given `timeZone`, a time in a key is written in that zone. */
export function withKeys(batch: Batch, tables: Tables, timeZone?: string): Batch {
  const columns = batch.columns.map((column): Column => (column.to ? { name: column.name, type: 'text' } : column));
  const vectors = batch.vectors.map((vector, at) => {
    const { to } = batch.columns[at];
    if (!to) return vector;
    const clock = timeZone && hasTimeInKey(tables.types, to) ? wallClock(timeZone) : undefined;
    const keyAt = memoize(vector, (id) => {
      if (id === null) return null;
      const key = referenceText(tables, to, id as RowId);
      return clock ? withTimes(key, (datetime) => clock.iso(datetime)) : key;
    });
    const keys = new VectorBuilder(columns[at], batch.length);
    for (let row = 0; row < batch.length; row++) keys.append(keyAt(row));
    return keys.finish();
  });
  return new Batch(columns, vectors, batch.length);
}
