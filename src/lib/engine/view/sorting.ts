import type { Value } from '$lib/model/value';
import type { Sort } from '$lib/model/view';
import { collationOf, type Collation } from './collation';
import { columnOf, type ColumnReader, type Sheet } from './sheet';
import { eachPosition, giveWay } from './turns';

/** A run of fewer rows is sorted by comparing them. */
const SHORT_RUN = 10;

interface Criterion extends Collation {
  read: ColumnReader;
  sign: 1 | -1;
}

/** Rows that tie on the criteria before `by`, and on its key before `depth`. */
interface Run {
  from: number;
  to: number;
  by: number;
  depth: number;
}

/**
 * The sheet's positions in this order; rows that tie keep theirs. Each pass packs 32 bits of key over each position
 * and sorts those numbers natively, with no comparison called in JavaScript. The runs that tie go round again.
 */
export async function sortedPositions(sheet: Sheet, sort: readonly Sort[]): Promise<Uint32Array> {
  const criteria = sort.map(({ field, descending }): Criterion => {
    const { heading, read } = columnOf(sheet, field);
    return { ...collationOf(heading), read, sign: descending ? -1 : 1 };
  });
  if (criteria.length === 0) return sheet.positions;
  const order = sheet.positions.slice();
  const packed = new BigUint64Array(order.length);
  // Little-endian: the position is the low word, and the key the high one.
  const words = new Uint32Array(packed.buffer);
  const runs: Run[] = [{ from: 0, to: order.length, by: 0, depth: 0 }];

  const byComparing = (from: number, to: number, by: number): void => {
    const compare = (a: number, b: number): number => {
      for (let at = by; at < criteria.length; at++) {
        const { compare, read, sign } = criteria[at];
        const difference = compare(read(a), read(b));
        if (difference !== 0) return sign * difference;
      }
      return a - b;
    };
    if (to - from >= SHORT_RUN) return void order.subarray(from, to).sort(compare);
    for (let next = from + 1; next < to; next++) {
      const position = order[next];
      let at = next;
      for (; at > from && compare(order[at - 1], position) > 0; at--) order[at] = order[at - 1];
      order[at] = position;
    }
  };

  for (let run = runs.pop(); run; run = runs.pop()) {
    const { from, to, by, depth } = run;
    if (to - from < 2 || by === criteria.length) continue;
    await giveWay();
    const { read, key, sign, depths } = criteria[by];
    const keyOf = (value: Value): number => (depth < depths ? key(value, depth) : 0);
    const first = read(order[from]);
    let [last, lastKey, same, ascending] = [first, keyOf(first), true, true];
    await eachPosition(order.subarray(from, to), (position, index) => {
      const value = read(position);
      if (value !== last) {
        const next = keyOf(value);
        ascending &&= sign * (next - lastKey) >= 0;
        last = value;
        lastKey = next;
        same = false;
      }
      words[2 * (from + index)] = position;
      words[2 * (from + index) + 1] = sign > 0 ? lastKey : ~lastKey;
    });
    if (same) runs.push({ from, to, by: by + 1, depth: 0 });
    else if (depth === depths) byComparing(from, to, by);
    else {
      if (!ascending) packed.subarray(from, to).sort();
      let start = from;
      await eachPosition(order.subarray(from, to), (_, index) => {
        const at = from + index;
        order[at] = words[2 * at];
        if (at + 1 < to && words[2 * at + 3] === words[2 * at + 1]) return;
        if (at + 1 - start >= SHORT_RUN) runs.push({ from: start, to: at + 1, by, depth: depth + 1 });
        else if (at > start) byComparing(start, at + 1, by);
        start = at + 1;
      });
    }
  }
  return order;
}
