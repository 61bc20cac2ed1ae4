import { rawText, type Raw } from '$lib/formats/sheet';
import { excerpt } from '$lib/messages/message';
import { LoadbookError } from '$lib/model/error';
import { valueReader, type Reading } from '$lib/model/read-value';
import type { ScalarType, Value } from '$lib/model/value';

const EXAMINED = 500;
const SHOWN = 3;

/** What the editor shows of a column before it is a field. */
export interface Taste {
  samples: string[];
  suggested: ScalarType;
}

export function tasteOf(name: string, column: readonly Raw[]): Taste {
  const present = column.slice(0, EXAMINED).filter((raw) => rawText(raw) !== '');
  const samples = [...new Set(present.map((raw) => excerpt(rawText(raw), 40)))].slice(0, SHOWN);
  const values = present.filter((raw) => typeof raw === 'string' || raw.kind !== 'flaw');
  return { samples, suggested: suggestType(name, values.map(rawText)) };
}

/** Codes with leading zeros, and numbers too long to be counts, are text. A value with two readings counts as read. */
export function suggestType(name: string, texts: readonly string[]): ScalarType {
  if (texts.length === 0) return 'text';
  const all = (shape: RegExp): boolean => texts.every((text) => shape.test(text));
  const readBy = (...readings: Reading[]): boolean =>
    texts.every((text) => readings.some((reading) => tryReading(reading, text) !== undefined));
  if (all(/^(true|false|истина|ложь)$/i)) return 'boolean';
  // Eight digits are a date only where the name says so.
  const mayBeDates = !all(/^\d+$/) || /date|day|дат|день|dt/i.test(name);
  if (mayBeDates && texts.every(isDate)) return texts.some(hasTimeOfDay) ? 'datetime' : 'date';
  if (texts.some((text) => /^(0\d|\+|\d{16,}$)/.test(text))) return 'text';
  if (all(/^-?\d+$/)) return 'integer';
  return readBy({ type: 'decimal', decimalMark: '.' }, { type: 'decimal', decimalMark: ',' }) ? 'decimal' : 'text';
}

function isDate(text: string): boolean {
  return datePatterns(text).length > 0 || tryReading({ type: 'date' }, text) !== undefined;
}

/** Services write a plain day as its midnight. */
function hasTimeOfDay(text: string): boolean {
  return /[1-9]/.test(/[T ](\d\d?:\d\d(:\d\d)?)/.exec(text)?.[1] ?? '');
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

export function tryReading(reading: Reading, text: string, timeZone = 'UTC'): Value | undefined {
  try {
    return valueReader(reading, timeZone)(text);
  } catch (error) {
    if (error instanceof LoadbookError) return undefined;
    throw error;
  }
}
