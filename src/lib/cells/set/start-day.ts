import type { Value } from '$lib/core/values/value';

/** The working copy has the day that an unfinished run started from under this name, which no formula can write. */
export const startDayName = (cell: string, variable: string): string => `${cell}.${variable}`;

/** Of two days or times. Null, which stands for the very beginning, is before any. */
export function earlier(a: Value, b: Value): Value {
  if (a === null || b === null) return null;
  return Date.parse(String(a)) <= Date.parse(String(b)) ? a : b;
}

/**
 * The latest day after a run that did not end whole. What lies beyond the day that it started from counts only once this
 * run has saved it again, so a loop that refreshes at each turn goes through every hole.
 */
export function heldDay(latest: Value, startDay: Value, ownLatest: Value = null): Value {
  return earlier(startDay, ownLatest) === ownLatest ? earlier(startDay, latest) : ownLatest;
}
