import { inChunks, type Yielding } from '$lib/core/event-loop';

/** More buckets than this many bits give no longer fit in the processor's cache. */
const MAX_DIGIT_BITS = 11;

/** Sorts `keys` in place, and moves `rows` with them. Rows with equal keys keep their order. */
export async function radixSort(keys: Uint32Array, rows: Int32Array, context: Yielding): Promise<void> {
  const { length } = keys;
  let [differing, sorted] = [0, true];
  for (let at = 1; at < length; at++) {
    differing |= keys[at] ^ keys[0];
    if (keys[at] < keys[at - 1]) sorted = false;
  }
  if (sorted) return;

  const bits = Math.min(MAX_DIGIT_BITS, Math.max(4, 32 - Math.clz32(length)));
  const mask = (1 << bits) - 1;
  const next = new Int32Array(mask + 1);
  let source = { keys, rows };
  let target: typeof source = { keys: new Uint32Array(length), rows: new Int32Array(length) };
  // Each pass starts at the lowest bit that is left in which any keys differ.
  while (differing !== 0) {
    const shift = 31 - Math.clz32(differing & -differing);
    differing &= ~(mask << shift);
    const [{ keys: fromKeys, rows: fromRows }, { keys: toKeys, rows: toRows }] = [source, target];
    next.fill(0);
    for (let at = 0; at < length; at++) next[(fromKeys[at] >>> shift) & mask]++;
    for (let digit = 0, start = 0; digit <= mask; digit++) {
      const count = next[digit];
      next[digit] = start;
      start += count;
    }
    await inChunks(length, context, (from, to) => {
      for (let at = from; at < to; at++) {
        const place = next[(fromKeys[at] >>> shift) & mask]++;
        toKeys[place] = fromKeys[at];
        toRows[place] = fromRows[at];
      }
    });
    [source, target] = [target, source];
  }
  if (source.rows === rows) return;
  keys.set(source.keys);
  rows.set(source.rows);
}
