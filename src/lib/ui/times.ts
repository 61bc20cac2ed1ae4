import { DAY_MS, dayNumber } from '$lib/core/time/day-number';
import { wallClock } from '$lib/core/time/wall-clock';
import { pageZone } from './page-zone.svelte';
import { locale, t } from './preferences.svelte';

const UNITS = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000]
] as const;

/** An instant in the page's zone, which it names by its offset to stay short. */
export function moment(time: number, timeStyle: 'short' | 'medium' = 'short', timeZone = pageZone()): string {
  const offset = wallClock(timeZone).offsetAt(time);
  const shown = new Date(time + offset).toLocaleString(locale(), { dateStyle: 'medium', timeStyle, timeZone: 'UTC' });
  const size = new Date(Math.abs(offset))
    .toISOString()
    .slice(11, 16)
    .replace(/^0|:00$/g, '');
  return `${shown} UTC${offset === 0 ? '' : (offset < 0 ? '−' : '+') + size}`;
}

export function clockTime(time: number, timeStyle: 'short' | 'medium' = 'short', timeZone = pageZone()): string {
  const wall = time + wallClock(timeZone).offsetAt(time);
  return new Date(wall).toLocaleTimeString(locale(), { timeStyle, timeZone: 'UTC' });
}

export function ago(time: number): string {
  const age = Date.now() - time;
  const found = UNITS.find(([, size]) => age >= size);
  return found
    ? new Intl.RelativeTimeFormat(locale()).format(-Math.floor(age / found[1]), found[0])
    : t('time.justNow');
}

/** The instant at which a day begins in the page's zone, or the day so many later. */
export function startOfDay(day: string, later = 0): number {
  return wallClock(pageZone()).timeAt((dayNumber(day) + later) * DAY_MS);
}
