import type { Wording } from '$lib/messages/message';
import { hasClock, wallClock } from './wall-clock';

/** A zone's name that cannot be taken for anything else. Others, such as `Japan` and `EST`, are marked with `TZ`. */
const PLAIN_ZONE = /UTC|[-+]\d\d:\d\d|[A-Za-z]+\/[\w/+-]+/.source;
const IS_PLAIN = new RegExp(`^(?:${PLAIN_ZONE})$`);
const ZONE_AT_END = new RegExp(`\\s\\((?:(${PLAIN_ZONE})|TZ ([\\w:+-]+))\\)$`);
const DATETIME_AS_WORD = /(?<![^\s(“«])\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d{1,9})?Z(?!\w)/g;

/** The values of a message that quote outside text, which is shown as it came. */
const QUOTING = new Set(['text', 'value', 'detail', 'url']);

/** A heading or a time with its zone named: `Paid (Europe/Moscow)`. A zone that it named before is dropped. */
export function withZone(text: string, timeZone: string): string {
  return `${splitZone(text).text} (${IS_PLAIN.test(timeZone) ? '' : 'TZ '}${timeZone})`;
}

/** Takes apart what `withZone` writes. `Price (USD/kg)` names no zone, and stays whole. */
export function splitZone(text: string): { text: string; timeZone?: string } {
  const found = text.endsWith(')') ? ZONE_AT_END.exec(text) : null;
  const timeZone = found?.[1] ?? found?.[2];
  return timeZone && hasClock(timeZone) ? { text: text.slice(0, found!.index).trimEnd(), timeZone } : { text };
}

/** A datetime for a person to read on its own: `2024-12-31 23:59:00 (Europe/Moscow)`. */
export function timeText(datetime: string, timeZone: string): string {
  return withZone(wallClock(timeZone).local(datetime), timeZone);
}

/** Rewrites the datetimes that stand as words in a key or a list of parameters. */
export function withTimes(text: string, write: (datetime: string) => string): string {
  return text.includes('Z') ? text.replace(DATETIME_AS_WORD, (datetime) => write(datetime)) : text;
}

/** A message holds datetimes in their stored form, in keys and parameters, and gets its zone only when it is shown. */
export function inZone<T extends Wording>(wording: T, timeZone: string): T {
  if (typeof wording !== 'object' || !('code' in wording) || !wording.values) return wording;
  let { values } = wording;
  for (const name in values) {
    const value = values[name];
    const shown =
      typeof value === 'string' && !QUOTING.has(name)
        ? withTimes(value, (datetime) => timeText(datetime, timeZone))
        : inZone(value, timeZone);
    if (shown !== value) values = { ...values, [name]: shown };
  }
  return values === wording.values ? wording : { ...wording, values };
}
