import { CHUNK, inChunks, type Yielding } from '$lib/core/event-loop';
import type { Collation } from './collation';
import type { Dictionary } from './dictionary';
import type { Ordering } from './ordering';
import { radixSort } from './radix-sort';
import { gather } from './take';
import type { Numbers } from './vector';

/** Fewer texts than this are sorted by comparing them. */
const SHORT_RUN = 48;

/** For each row, a number that is ordered as its value is. That of a null means nothing. */
export async function rank({ vector, collation }: Ordering, context: Yielding): Promise<Numbers> {
  const { data, dictionary } = vector;
  if (vector.encoding !== 'dictionary' || dictionary.size === 0) return data;
  // A few rows that were taken from many still have the dictionary of all.
  const ranks = new Int32Array(dictionary.size);
  for (let row = 0; row < data.length; row++) ranks[data[row]] = 1;
  let count = 0;
  for (let code = 0; code < dictionary.size; code++) if (ranks[code] === 1) ranks[count++] = code;
  const codes = ranks.slice(0, count);
  await sortCodes(codes, dictionary, collation, context);
  for (let at = 0; at < count; at++) ranks[codes[at]] = at;
  return gather(ranks, data as Int32Array);
}

/** Sorts by the first 32 bits of the texts' keys, then each run that ties by the next 32, and so on. */
async function sortCodes(
  codes: Int32Array,
  dictionary: Dictionary,
  collation: Collation,
  context: Yielding
): Promise<void> {
  const compare = (a: number, b: number): number => collation.compare(dictionary.get(a), dictionary.get(b));
  if (codes.length < SHORT_RUN) return void codes.sort(compare);
  const allKeys = new Uint32Array(codes.length);
  const runs = [{ start: 0, end: codes.length, depth: 0 }];
  for (let next = runs.pop(); next; next = runs.pop()) {
    await context.yieldToEventLoop();
    const { start, end, depth } = next;
    const [run, keys] = [codes.subarray(start, end), allKeys.subarray(start, end)];
    let depths = 0;
    await inChunks(run.length, context, (from, to) => {
      for (let at = from; at < to; at++) {
        const text = dictionary.get(run[at]);
        keys[at] = collation.key(text, depth);
        depths = Math.max(depths, collation.depths(text));
      }
    });
    if (depth >= depths) {
      run.sort(compare);
      continue;
    }
    await radixSort(keys, run, context);
    let tied = 0;
    const findTies = (from: number, to: number): void => {
      for (let at = from + 1; at <= to; at++) {
        if (at < run.length && keys[at] === keys[tied]) continue;
        if (at - tied >= SHORT_RUN) runs.push({ start: start + tied, end: start + at, depth: depth + 1 });
        else if (at - tied > 1) run.subarray(tied, at).sort(compare);
        tied = at;
      }
    };
    await inChunks(run.length, context, findTies, CHUNK.values);
  }
}
