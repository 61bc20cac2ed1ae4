import { UNCANCELLABLE } from '$lib/core/event-loop';
import { filter } from '../filter';
import { compareBy } from '../ordering';
import { sortBy } from '../sort';
import { allRows, gather } from '../take';
import { headingNamed, knownValues, type Dataset } from './dataset';

/** Enough for a grid's first screen. */
export const FIRST_ROWS = 500;
const SAMPLE = 16_384;

/**
 * The start of a dataset's own order, at least `FIRST_ROWS` long. Undefined unless that order begins with many different
 * texts, which take a second a million to sort. A sample gives a bound, and only the rows up to it are sorted.
 */
export async function firstRows(dataset: Dataset): Promise<Int32Array | undefined> {
  const { order, length, tables } = dataset;
  if (order.length === 0) return undefined;
  const vector = await dataset.vector(order[0]);
  if (Math.min(length, vector.dictionary.size) <= SAMPLE) return undefined;

  const by = order.map((_, column) => ({ column }));
  const sorted = async (rows: Int32Array): Promise<Int32Array> =>
    gather(rows, await sortBy(await knownValues(dataset, order, rows), by, tables, UNCANCELLABLE));
  const sample = await sorted(allRows(SAMPLE).map((at) => (at * length) / SAMPLE));
  const [bound, compare] = [
    vector.get(sample[FIRST_ROWS - 1]),
    compareBy(headingNamed(dataset.columns, order[0]), tables)
  ];
  return sorted(await filter(length, (row) => compare(vector.get(row), bound) <= 0, UNCANCELLABLE));
}
