import { compareDecimals } from '$lib/core/values/decimal';
import { comparator, isNumeric, type Value } from '$lib/core/values/value';
import type { Heading } from './sheet';

/** The order in which people expect a column's values. It never changes with the language or the machine. */
export interface Collation {
  /** Null comes first. */
  compare(a: Value, b: Value): number;
  /**
   * The 32 bits at `depth` of a key that never orders two values against `compare`, though it can tie them.
   * Null and the end of a key are 0.
   */
  key(value: Value, depth: number): number;
  /** How many depths the key has, at most. */
  depths: number;
}

export function collationOf(heading: Heading): Collation {
  if (isNumeric(heading) || heading.numericKey) return collation(compareDecimals, numberKey, 2);
  if (heading.type === 'date') return collation(comparator(heading), (day) => digitsAt(day, 0, 10), 1);
  if (heading.type === 'datetime') return collation(comparator(heading), timeKey, 2);
  if (heading.type === 'boolean') return collation(comparator(heading), (value) => (value ? 2 : 1), 1);
  return collation(compareTexts, textKey, 32);
}

function collation(
  compare: (a: string, b: string) => number,
  key: (value: string, depth: number) => number,
  depths: number
): Collation {
  return {
    depths,
    compare: (a, b) => (a === b ? 0 : a === null ? -1 : b === null ? 1 : compare(a as string, b as string)),
    key: (value, depth) => (value === null ? 0 : key(value as string, depth))
  };
}

const bits = new DataView(new ArrayBuffer(8));

/** The nearest float only presorts: numbers that share one are then compared digit by digit. */
function numberKey(number: string, depth: number): number {
  bits.setFloat64(0, Number(number));
  const word = bits.getUint32(4 * depth);
  return (number[0] === '-' ? ~word : depth === 0 ? word | 0x80000000 : word) >>> 0;
}

const timeKey = (time: string, depth: number): number => (depth === 0 ? digitsAt(time, 0, 10) : digitsAt(time, 11, 19));

function digitsAt(text: string, from: number, to: number): number {
  let number = 0;
  for (let at = from; at < to; at++) {
    const digit = text.charCodeAt(at) - 48;
    if (digit >= 0 && digit <= 9) number = number * 10 + digit;
  }
  return number;
}

const folds = new Uint16Array(0x10000);

/** A letter without its case and accent. Russian files ё with е, but й is a letter of its own. */
function foldAt(text: string, at: number): number {
  if (at >= text.length) return 0;
  const code = text.charCodeAt(at);
  if (folds[code] === 0) {
    const small = text[at].toLowerCase();
    folds[code] = (small === 'й' ? small : small.normalize('NFD')).charCodeAt(0);
  }
  return folds[code];
}

const textKey = (text: string, depth: number): number =>
  foldAt(text, 2 * depth) * 0x10000 + foldAt(text, 2 * depth + 1);

function compareTexts(a: string, b: string): number {
  for (let at = 0; at < a.length || at < b.length; at++) {
    if (a.charCodeAt(at) === b.charCodeAt(at)) continue;
    const difference = foldAt(a, at) - foldAt(b, at);
    if (difference !== 0) return difference;
  }
  return a < b ? -1 : 1;
}
