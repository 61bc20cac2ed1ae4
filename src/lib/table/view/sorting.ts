import type { Value } from '$lib/core/values/value';
import type { Sort } from '$lib/core/views/view';
import { collationOf, type Collation } from './collation';
import { columnOf, type ColumnReader, type Sheet } from './sheet';
import { eachPosition, giveWay } from './turns';

/** A run of fewer rows is sorted by comparing them. */
const SHORT_RUN = 10;
const MAX_RANKED = 20_000;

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
 * `positions` in this order; rows that tie keep theirs. Each pass packs 32 bits of key over each row's index,
 * and sorts those numbers natively, with no comparison called in JavaScript. The runs that tie go round again.
 */
export async function sortedPositions(
  sheet: Sheet,
  positions: Uint32Array,
  sort: readonly Sort[]
): Promise<Uint32Array> {
  if (sort.length === 0) return positions;
  const criteria: Criterion[] = [];
  for (const { field, descending } of sort) {
    const { heading, read } = columnOf(sheet, field);
    const sign = descending ? -1 : 1;
    const criterion: Criterion = { ...collationOf(heading), read: (index) => read(positions[index]), sign };
    criteria.push(heading.type === 'reference' ? await ranked(criterion, positions) : criterion);
  }
  const order = positions.map((_, index) => index);
  const packed = new BigUint64Array(order.length);
  // Little-endian: the index is the low word, and the key the high one.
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
      const row = order[next];
      let at = next;
      for (; at > from && compare(order[at - 1], row) > 0; at--) order[at] = order[at - 1];
      order[at] = row;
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
    await eachPosition(order.subarray(from, to), (row, index) => {
      const value = read(row);
      if (value !== last) {
        const next = keyOf(value);
        ascending &&= sign * (next - lastKey) >= 0;
        last = value;
        lastKey = next;
        same = false;
      }
      words[2 * (from + index)] = row;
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
  return order.map((index) => positions[index]);
}

/** A reference mostly has few values. They are put in order once, and the rows are then sorted by plain numbers. */
async function ranked(criterion: Criterion, positions: Uint32Array): Promise<Criterion> {
  const numbers = new Map<Value, number>();
  const codes = new Uint16Array(positions.length);
  let last: Value | undefined;
  await eachPosition(positions, (_, index) => {
    if (numbers.size > MAX_RANKED) return;
    const value = criterion.read(index);
    codes[index] =
      value === last ? codes[index - 1] : (numbers.get(value) ?? numbers.set(value, numbers.size).size - 1);
    last = value;
  });
  if (numbers.size > MAX_RANKED) return criterion;
  const ranks = new Uint16Array(numbers.size);
  [...numbers.keys()].sort(criterion.compare).forEach((value, rank) => (ranks[numbers.get(value)!] = rank));
  return {
    sign: criterion.sign,
    depths: 1,
    read: (index) => ranks[codes[index]],
    key: Number,
    compare: (a, b) => Number(a) - Number(b)
  };
}
