import { UNCANCELLABLE } from '$lib/core/event-loop';
import type { Batch } from '../batch';
import { compareBy } from '../ordering';
import { sortBy } from '../sort';
import { allRows, gather } from '../take';
import { headingNamed, type Dataset } from './dataset';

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
  const parts = (await dataset.parts?.(order[0])) ?? [await dataset.vector(order[0])];
  const texts = parts.reduce((sum, part) => sum + Math.min(part.length, part.dictionary.size), 0);
  if (texts <= Math.max(SAMPLE, length / 8)) return undefined;

  const by = order.map((_, column) => ({ column }));
  const valuesOf = async (rows: Int32Array): Promise<Batch> => (await dataset.fetch(order, rows))(rows);
  const sample = await valuesOf(allRows(SAMPLE).map((at) => (at * length) / SAMPLE));
  const bound = sample.get((await sortBy(sample, by, tables, UNCANCELLABLE))[FIRST_ROWS - 1], 0);
  const compare = compareBy(headingNamed(dataset.columns, order[0]), tables);
  const found: number[] = [];
  let first = 0;
  for (const part of parts) {
    for (let at = 0; at < part.length; at++) if (compare(part.get(at), bound) <= 0) found.push(first + at);
    first += part.length;
    await UNCANCELLABLE.yieldToEventLoop();
  }
  const rows = Int32Array.from(found);
  return gather(rows, await sortBy(await valuesOf(rows), by, tables, UNCANCELLABLE));
}
