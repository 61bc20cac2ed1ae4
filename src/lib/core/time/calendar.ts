import { Temporal } from 'temporal-polyfill';
import { dateOf, dayNumber } from './day-number';
import { fail } from '../error';
import { hasClock } from './wall-clock';

export const PERIODS = ['second', 'minute', 'hour', 'day', 'week', 'month', 'quarter', 'year'] as const;
export type Period = (typeof PERIODS)[number];

const DAYS_IN_MONTH = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];

export interface DateParts {
  year: number;
  month: number;
  day: number;
  hour: number;
  minute: number;
  second: number;
}

/** The date, or undefined where the calendar has no such day. */
export function dateFrom(year: number, month: number, day: number): string | undefined {
  if (!(year >= 1 && year <= 9999 && month >= 1 && month <= 12 && day >= 1)) return undefined;
  if (day > 28 && day > new Temporal.PlainYearMonth(year, month).daysInMonth) return undefined;
  return `${pad(year, 4)}-${pad(month, 2)}-${pad(day, 2)}`;
}

/** The instant of a wall-clock time (`2024-12-31T23:59:00.5`) in a named zone, or at an offset such as `+03:00`. */
export function datetimeFrom(local: string, timeZone: string): string {
  return inRange(() => Temporal.PlainDateTime.from(local).toZonedDateTime(timeZone).toInstant());
}

export function datetimeAt(epochMs: number): string {
  return Temporal.Instant.fromEpochMilliseconds(epochMs).toString();
}

export function dateInZone(datetime: string, timeZone: string): string {
  return inRange(() => zoned(datetime, timeZone).toPlainDate());
}

export function today(epochMs: number, timeZone: string): string {
  return dateInZone(datetimeAt(epochMs), timeZone);
}

/** The fields of a date, or of a datetime as a clock in the zone shows it. */
export function partsOf(value: string, timeZone: string): DateParts & { dayOfWeek: number; daysInMonth: number } {
  if (value.includes('T')) return zoned(value, timeZone);
  // Formulas ask this of every row, and the polyfill is slow at it.
  const [year, month, day] = [Number(value.slice(0, 4)), Number(value.slice(5, 7)), Number(value.slice(8))];
  const isLeap = year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
  const daysInMonth = month === 2 && isLeap ? 29 : DAYS_IN_MONTH[month - 1];
  // 1970 began on a Thursday, the fourth day of its week.
  const dayOfWeek = ((((dayNumber(value) + 3) % 7) + 7) % 7) + 1;
  return { year, month, day, hour: 0, minute: 0, second: 0, dayOfWeek, daysInMonth };
}

/** Adds to a date or a datetime. A day that the month lacks becomes its last: 31 January plus a month is in February. */
export function plusPeriod(period: Period, value: string, amount: number, timeZone: string): string {
  // Loops add a day at every turn, and the polyfill is slow at it.
  if (period === 'day' && !value.includes('T')) return inRange(() => dateOf(dayNumber(value) + amount));
  const duration = period === 'quarter' ? { months: 3 * amount } : { [`${period}s`]: amount };
  return inRange(() =>
    value.includes('T')
      ? zoned(value, timeZone).add(duration).toInstant()
      : Temporal.PlainDate.from(value).add(duration)
  );
}

export function daysBetween(from: string, to: string): number {
  return dayNumber(to) - dayNumber(from);
}

export function isTimeZone(name: string): boolean {
  try {
    zoned('2000-01-01T00:00:00Z', name);
    return hasClock(name);
  } catch {
    return false;
  }
}

export function pad(number: number, length: number): string {
  return String(number).padStart(length, '0');
}

function zoned(datetime: string, timeZone: string): Temporal.ZonedDateTime {
  return Temporal.Instant.from(datetime).toZonedDateTimeISO(timeZone);
}

function inRange(compute: () => Temporal.PlainDate | Temporal.Instant | string): string {
  try {
    const text = compute().toString();
    if (/^(?!0000)\d{4}-/.test(text)) return text;
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
  return fail('value.dateRange');
}
