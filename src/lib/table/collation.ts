import { compareDecimals } from '$lib/core/values/decimal';
import { comparator, isNumeric, type Typed, type Value } from '$lib/core/values/value';

/** The order in which people expect a column's values. It never changes with the language or the machine. */
export interface Collation {
  /** Null comes first. */
  compare(a: Value, b: Value): number;
  /**
   * The 32 bits at `depth` of a text's sort key, for a radix sort. Keys never order two texts against `compare`,
   * though they can tie them.
   */
  key(text: string, depth: number): number;
  /** The depth from which the text's key is only padding. */
  depths(text: string): number;
}

/** `numericKey` says that a reference is shown as a number, and so is ordered as one. */
export function collationOf(column: Typed & { numericKey?: boolean }): Collation {
  if (isNumeric(column) || column.numericKey) return NUMERIC;
  if (column.type === 'datetime') return CHRONOLOGICAL;
  return column.type === 'boolean' ? { ...ALPHABETICAL, compare: comparator(column) } : ALPHABETICAL;
}

const DIGITS_IN_KEY = 9;
/** More than a number can have digits. */
const SIGN_BIAS = 1000;

/** The key is the sign with the length of the whole part, and then the digits. */
const NUMERIC: Collation = {
  compare: nullFirst(compareDecimals),
  key(number, depth) {
    const negative = number[0] === '-';
    const point = number.indexOf('.');
    if (depth === 0) return SIGN_BIAS + (negative ? -1 : 1) * (point < 0 ? number.length : point);
    const digits = digitsKey(number, depth - 1);
    return negative ? 10 ** DIGITS_IN_KEY - digits : digits;
  },
  depths: (number) => 1 + Math.ceil(number.length / DIGITS_IN_KEY)
};

const CHRONOLOGICAL: Collation = {
  compare: comparator({ type: 'datetime' }),
  key: digitsKey,
  depths: (datetime) => Math.ceil(datetime.length / DIGITS_IN_KEY)
};

/** Case and accents decide only between texts that are otherwise the same. */
const ALPHABETICAL: Collation = {
  compare: nullFirst(compareTexts),
  key: (text, depth) => foldAt(text, 2 * depth) * 0x10000 + foldAt(text, 2 * depth + 1),
  depths: (text) => Math.ceil(text.length / 2)
};

function nullFirst(compare: (a: string, b: string) => number): Collation['compare'] {
  return (a, b) => (a === b ? 0 : a === null ? -1 : b === null ? 1 : compare(a as string, b as string));
}

/** Nine characters as a number. Any that is no digit, or lies past the end, counts as 0. */
function digitsKey(text: string, depth: number): number {
  let number = 0;
  for (let at = depth * DIGITS_IN_KEY; at < (depth + 1) * DIGITS_IN_KEY; at++) {
    const digit = at < text.length ? text.charCodeAt(at) - 48 : 0;
    number = number * 10 + (digit >= 0 && digit <= 9 ? digit : 0);
  }
  return number;
}

const folds = new Uint16Array(0x10000);

/** A letter without its case and accent, or 0 past the end. Russian files ё with е, but й is a letter of its own. */
function foldAt(text: string, at: number): number {
  if (at >= text.length) return 0;
  const code = text.charCodeAt(at);
  if (folds[code] === 0) {
    const small = text[at].toLowerCase();
    folds[code] = (small === 'й' ? small : small.normalize('NFD')).charCodeAt(0);
  }
  return folds[code];
}

function compareTexts(a: string, b: string): number {
  for (let at = 0; at < a.length || at < b.length; at++) {
    if (a.charCodeAt(at) === b.charCodeAt(at)) continue;
    const difference = foldAt(a, at) - foldAt(b, at);
    if (difference !== 0) return difference;
  }
  return a < b ? -1 : 1;
}
