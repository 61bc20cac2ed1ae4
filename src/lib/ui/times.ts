import { locale, t } from './preferences.svelte';

const UNITS = [
  ['day', 86_400_000],
  ['hour', 3_600_000],
  ['minute', 60_000]
] as const;

/** An instant as the user's own clock shows it. */
export function moment(time: number, timeStyle: 'short' | 'medium' = 'short'): string {
  return new Date(time).toLocaleString(locale(), { dateStyle: 'medium', timeStyle });
}

export function clockTime(time: number, timeStyle: 'short' | 'medium' = 'short'): string {
  return new Date(time).toLocaleTimeString(locale(), { timeStyle });
}

export function ago(time: number): string {
  const age = Date.now() - time;
  const found = UNITS.find(([, size]) => age >= size);
  return found
    ? new Intl.RelativeTimeFormat(locale()).format(-Math.floor(age / found[1]), found[0])
    : t('time.justNow');
}

/** The instant at which a day begins for the user, or the day so many later. */
export function startOfDay(day: string, later = 0): number {
  const date = new Date(`${day}T00:00`);
  return date.setDate(date.getDate() + later);
}
