import { Cron } from 'croner';
import { excerpt } from '$lib/messages/message';
import { isTimeZone } from '$lib/core/time/calendar';
import { fail } from '$lib/core/error';
import type { Timed } from '$lib/store/repositories/schedules';

/**
 * The next due times after an instant. A time that the clocks skip is due as they jump, and one that they repeat is
 * due once.
 */
export function dueTimes({ cron, timeZone }: Timed, after: number, count: number): number[] {
  return new Cron(cron, { timezone: timeZone, mode: '5-part' }).nextRuns(count, new Date(after)).map(Number);
}

/** The latest due time after `after` that has come by `now`: all that were missed collapse into it. */
export function latestDue(when: Timed, after: number, now: number): number | undefined {
  const nextBy = (instant: number): number | undefined => dueTimes(when, instant, 1).find((due) => due <= now);
  let latest = nextBy(after);
  // By halving, since a year of minutes is too many to step through. Nothing is due after `end`.
  for (let end = now; latest !== undefined && end - latest >= 1000;) {
    const middle: number = Math.floor((latest + end) / 2);
    const later = nextBy(middle);
    if (later === undefined) end = middle;
    else latest = later;
  }
  return latest;
}

export function checkTiming(when: Timed, now: number): void {
  if (!isTimeZone(when.timeZone) || /^[+-]/.test(when.timeZone))
    fail('schedule.badZone', { value: excerpt(when.timeZone) });
  const value = excerpt(when.cron);
  let next: number[];
  try {
    // croner would read a text with a colon as one date.
    next =
      /^\S+( \S+){4}$/.test(when.cron) && !when.cron.includes(':')
        ? dueTimes(when, now, 1)
        : fail('schedule.badCron', { value });
  } catch {
    return fail('schedule.badCron', { value });
  }
  if (next.length === 0) fail('schedule.neverDue', { value });
}
