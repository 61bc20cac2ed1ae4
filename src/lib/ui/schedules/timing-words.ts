import cronstrue from 'cronstrue';
import 'cronstrue/locales/ru';
import { message, type Language, type Message } from '$lib/messages/message';
import type { Timed } from '$lib/store/repositories/schedules';

export const PRESETS = { minutely: '* * * * *', hourly: '0 * * * *', daily: '0 7 * * *' } as const;

export type Preset = keyof typeof PRESETS | 'cron';

/** The time of day, as `07:00`, of a line that is due once a day. */
export function dailyTime(cron: string): string | undefined {
  const [, minute, hour] = /^([0-5]?\d) ([01]?\d|2[0-3]) \* \* \*$/.exec(cron) ?? [];
  return hour && `${hour.padStart(2, '0')}:${minute.padStart(2, '0')}`;
}

export function dailyCron(time: string): string {
  const [hour, minute] = time.split(':').map(Number);
  return `${minute} ${hour} * * *`;
}

export function presetOf(cron: string): Preset {
  if (cron === PRESETS.minutely) return 'minutely';
  if (cron === PRESETS.hourly) return 'hourly';
  return dailyTime(cron) ? 'daily' : 'cron';
}

export function timingWords({ cron, timeZone }: Timed, language: Language): Message {
  const time = dailyTime(cron);
  const times = time ? message('schedule.dailyAt', { time }) : cronWords(cron, language);
  return message('schedule.inZone', { times, zone: timeZone });
}

function cronWords(cron: string, locale: Language): string {
  try {
    return cronstrue.toString(cron, { locale, use24HourTimeFormat: true });
  } catch {
    return cron;
  }
}
