import type { PlainKey } from '$lib/messages/message';
import { LoadbookError } from '$lib/core/error';
import { NUMBER_PATTERNS } from '$lib/core/time/date-number';
import { valueReader, type ReadOptions } from '$lib/core/values/read-value';
import type { Value } from '$lib/core/values/value';

/** A pattern that reads a date, and what the form calls it. */
export interface DateReading {
  pattern: string;
  name: PlainKey;
}

const NUMERIC_DATE = /^(\d\d?([-/.])\d\d?\2)(\d{4}|\d\d)(\s?г\.?)?( \d\d?:\d\d(:\d\d)?)?$/;
const NAMED_DATE = /^\d\d?([- ])\p{L}{3,9}\.?\1\d\d$/u;

/** The patterns that read a date whose order of parts, or whose century, is not evident. */
export function datePatterns(text: string): DateReading[] {
  const [, , mark, year, word = '', minutes, seconds] = NUMERIC_DATE.exec(text) ?? [];
  const namedMark = NAMED_DATE.exec(text)?.[1];
  if (!mark && !namedMark) return [];
  const rest = word + (minutes ? ' H:mm' : '') + (seconds ? ':ss' : '');
  const of = (name: PlainKey, ...parts: string[]): DateReading => ({
    pattern: parts.join(mark ?? namedMark) + rest,
    name
  });
  const [y, month] = [year?.length === 4 ? 'yyyy' : 'yy', mark ? 'M' : 'MMM'];
  const readings = [of('choice.dayFirst', 'd', month, y), of('choice.monthFirst', month, 'd', y)];
  if (y === 'yy') readings.push(of('choice.yearFirst', y, month, 'd'));
  if (y === 'yy' && /^[56]/.test(year ?? text.slice(-2)) && year !== '69')
    readings.push(of('choice.dayFirst', 'd', month, 'yy[1930]'), of('choice.monthFirst', month, 'd', 'yy[1930]'));
  return readings.filter(({ pattern }) => tryReading({ type: 'date', pattern }, text));
}

/** The patterns under which a number is a date of our times. */
export function numberPatterns(text: string): DateReading[] {
  return NUMBER_PATTERNS.flatMap((pattern): DateReading[] => {
    const date = String(tryReading({ type: 'date', pattern }, text) ?? '');
    const isLikely = date > (pattern.startsWith('unix') ? '1971' : '1920') && date < '2100';
    return isLikely ? [{ pattern, name: `choice.${pattern}` }] : [];
  });
}

export function tryReading(reading: ReadOptions, text: string, timeZone = 'UTC'): Value | undefined {
  try {
    return valueReader(reading, timeZone)(text);
  } catch (error) {
    if (error instanceof LoadbookError) return undefined;
    throw error;
  }
}
