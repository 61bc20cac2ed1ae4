import type { Value } from '$lib/core/values/value';
import type { Vector } from './vector';

/** How many different numbers or dates are remembered. It covers the days of 44 years. */
const REMEMBERED = 1 << 14;

/**
 * Gives `compute` of each row's value. It is called once for each text of a dictionary, and for other values again
 * only when a later one has taken their place. An unknown value is passed as null.
 */
export function memoize<T>(vector: Vector, compute: (value: Value) => T): (row: number) => T {
  const { data, nulls, length } = vector;
  const distinct = Math.min(length, vector.encoding === 'dictionary' ? vector.dictionary.size : REMEMBERED);
  const mask = 2 ** (32 - Math.clz32(Math.max(1, distinct - 1))) - 1;
  const numbers = new Float64Array(mask + 1).fill(NaN);
  const results = new Array<T>(mask + 1);
  const ofNull = nulls && compute(null);
  return (row) => {
    if (nulls !== undefined && nulls[row] === 1) return ofNull as T;
    const number = data[row];
    const slot = number & mask;
    if (numbers[slot] !== number) {
      results[slot] = compute(vector.decode(number));
      numbers[slot] = number;
    }
    return results[slot];
  };
}
