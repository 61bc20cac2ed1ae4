import { shownText, type Raw } from '$lib/io/formats/sheet';
import { excerpt } from '$lib/messages/message';
import { LoadbookError } from '$lib/core/error';
import { valueReader, type ReadOptions } from '$lib/core/values/read-value';
import { hasTimeOfDay, textShape } from '$lib/core/values/text-shape';
import type { ScalarType, Value } from '$lib/core/values/value';
import { isShortened } from '../raw-values';

/** Past this many values, only those of a new shape are tried as dates and numbers. */
const TRIED = 500;
const SHOWN = 3;

/** What the editor shows of a column before it is a field. */
export interface TypeProfile {
  samples: string[];
  suggested: ScalarType;
}

export function profileOf(name: string, column: readonly Raw[]): TypeProfile {
  const sample = new ColumnSample();
  for (const raw of column) sample.add(raw);
  return sample.profile(name);
}

/** Keeps as much of a column as its suggested type depends on: its first values, and then one of each new shape. */
export class ColumnSample {
  readonly #shown = new Set<string>();
  readonly #texts: string[] = [];
  readonly #shapes = new Set<number>();
  /** Free text has no end of shapes, so each time that the sample doubles it is checked for being text already. */
  #checkedAt = 2 * TRIED;
  #isText = false;

  add(raw: Raw): void {
    const text = shownText(raw);
    if (text === '') return;
    if (this.#shown.size < SHOWN) this.#shown.add(excerpt(text, 40));
    if (this.#isText || (typeof raw === 'object' && raw.kind === 'flaw')) return;
    const shape = textShape(text);
    if (this.#texts.length >= TRIED && this.#shapes.has(shape)) return;
    this.#shapes.add(shape);
    // A text that was cut from a chunk of the file would keep all of that alive.
    if (this.#texts.push(this.#texts.length < TRIED ? text : structuredClone(text)) < this.#checkedAt) return;
    this.#checkedAt *= 2;
    this.#isText = suggestType('date', this.#texts) === 'text';
  }

  profile(name: string): TypeProfile {
    return { samples: [...this.#shown], suggested: suggestType(name, this.#texts) };
  }
}

/** For a column that comes in two parts. */
export function commonProfile(first: TypeProfile, second: TypeProfile): TypeProfile {
  if (first.samples.length === 0) return second;
  if (second.samples.length === 0 || first.suggested === second.suggested) return first;
  const types = [first.suggested, second.suggested].sort().join();
  return {
    ...first,
    suggested: types === 'decimal,integer' ? 'decimal' : types === 'date,datetime' ? 'datetime' : 'text'
  };
}

/** Codes such as `007` and `12E3`, and numbers too long to be counts, are text. A value with two readings counts as read. */
export function suggestType(name: string, texts: readonly string[]): ScalarType {
  if (texts.length === 0) return 'text';
  const all = (shape: RegExp): boolean => texts.every((text) => shape.test(text));
  const readBy = (...readings: ReadOptions[]): boolean =>
    texts.every((text) => readings.some((reading) => tryReading(reading, text) !== undefined));
  if (all(/^(true|false|истина|ложь)$/i)) return 'boolean';
  // Eight digits are a date only where the name says so.
  const mayBeDates = !all(/^\d+$/) || /date|day|дат|день|dt/i.test(name);
  if (mayBeDates && texts.every(isDate)) return texts.some(hasTimeOfDay) ? 'datetime' : 'date';
  if (texts.some((text) => /^(0\d|\+|\d{16,}$|\d+e\d+$)/i.test(text))) return 'text';
  // As a whole number, one that a spreadsheet has shortened is reported. As a decimal it would pass.
  if (texts.every((text) => /^-?\d+$/.test(text) || isShortened(text))) return 'integer';
  return readBy({ type: 'decimal', decimalMark: '.' }, { type: 'decimal', decimalMark: ',' }) ? 'decimal' : 'text';
}

function isDate(text: string): boolean {
  return datePatterns(text).length > 0 || tryReading({ type: 'date' }, text) !== undefined;
}

/** The patterns that read a date whose order of parts, or whose century, is not evident. */
export function datePatterns(text: string): string[] {
  const [, mark, year, minutes, seconds] = /^\d\d?([-/.])\d\d?\1(\d{4}|\d\d)( \d\d?:\d\d(:\d\d)?)?$/.exec(text) ?? [];
  if (!mark) return [];
  const y = 'y'.repeat(year.length);
  const orders = [['d', 'M', y], ['M', 'd', y], ...(y === 'yy' ? [[y, 'M', 'd']] : [])];
  return orders
    .map((order) => order.join(mark) + (minutes ? ' H:mm' : '') + (seconds ? ':ss' : ''))
    .filter((pattern) => tryReading({ type: 'date', pattern }, text));
}

export function tryReading(reading: ReadOptions, text: string, timeZone = 'UTC'): Value | undefined {
  try {
    return valueReader(reading, timeZone)(text);
  } catch (error) {
    if (error instanceof LoadbookError) return undefined;
    throw error;
  }
}
