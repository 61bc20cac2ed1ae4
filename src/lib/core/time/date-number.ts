import { DAY_MS } from './day-number';

/** The patterns of dates that are written as a count: of what, and from when, in milliseconds. */
const COUNTS = {
  unix: { unit: 1000, zero: 0 },
  'unix-ms': { unit: 1, zero: 0 },
  excel: { unit: DAY_MS, zero: Date.UTC(1899, 11, 30) },
  'excel-1904': { unit: DAY_MS, zero: Date.UTC(1904, 0, 1) }
};
export type NumberPattern = keyof typeof COUNTS;

export const NUMBER_PATTERNS = Object.keys(COUNTS) as NumberPattern[];

/** Excel counts a 29 February 1900, so it has no right number for an earlier day. */
const FIRST_SPREADSHEET_DAY = Date.UTC(1900, 2, 1);
const [FIRST, LAST] = [Date.parse('0001-01-01T00:00:00Z'), Date.parse('9999-12-31T23:59:59Z')];
const NANOSECONDS = 1_000_000_000n;

export function isNumberPattern(pattern: string): pattern is NumberPattern {
  return Object.hasOwn(COUNTS, pattern);
}

/** A Unix time is an instant. A spreadsheet's day number is what a clock shows, in no zone. */
export const countsInstants = (pattern: NumberPattern): boolean => COUNTS[pattern].unit < DAY_MS;

/**
 * The date and time that a number stands for, as `2025-03-01T12:00:00.5`: in UTC for a Unix time. A spreadsheet's fraction
 * of a day is rounded to the second.
 */
export function countedTime(text: string, pattern: NumberPattern): string | undefined {
  const [, whole, fraction = ''] = /^(-?\d{1,15})(?:[.,](\d{1,30}))?$/.exec(text) ?? [];
  if (!whole) return undefined;
  const { unit, zero } = COUNTS[pattern];
  if (!countsInstants(pattern)) {
    const time = zero + Math.round((Number(`${whole}.${fraction}`) * unit) / 1000) * 1000;
    return time < Math.max(zero, FIRST_SPREADSHEET_DAY) ? undefined : timeText(time);
  }
  const scale = 10n ** BigInt(fraction.length);
  const half = (whole[0] === '-' ? -scale : scale) / 2n;
  const nanoseconds = (BigInt(whole + fraction) * BigInt(unit) * 1_000_000n + half) / scale;
  const rest = ((nanoseconds % NANOSECONDS) + NANOSECONDS) % NANOSECONDS;
  const time = timeText(Number((nanoseconds - rest) / 1_000_000n));
  return time && rest > 0n ? `${time}.${String(rest).padStart(9, '0')}` : time;
}

function timeText(time: number): string | undefined {
  return time >= FIRST && time <= LAST ? new Date(time).toISOString().slice(0, 19) : undefined;
}
