import { DAY_MS, dateOf } from './day-number';

const CACHED_DAYS = 100_000;
const FIRST_TIME = Date.parse('0001-01-01T00:00:00Z');
const END_OF_TIME = Date.parse('9999-12-31T00:00:00Z') + DAY_MS;
const TWO_DIGITS = Array.from({ length: 60 }, (_, number) => String(number).padStart(2, '0'));

/** A zone's offsets through one UTC day. No zone changes its clocks twice in a day. */
interface DayOffsets {
  before: number;
  changeAt: number;
  after: number;
}

const clocks = new Map<string, WallClock>();

export function wallClock(timeZone: string): WallClock {
  if (!clocks.has(timeZone)) clocks.set(timeZone, new WallClock(timeZone));
  return clocks.get(timeZone)!;
}

/**
 * Writes instants as the clocks of one zone show them. It asks Intl once for each day that it meets, so it can be
 * called for every row of a large table, and it needs no Temporal, which the page does not load.
 * Times are in milliseconds; a datetime is the stored form, `2024-12-31T20:59:00Z`.
 */
export class WallClock {
  readonly #ask: (time: number) => number;
  readonly #offsets = new Map<number, DayOffsets>();
  readonly #dates = new Map<number, string>();

  constructor(readonly timeZone: string) {
    this.#ask = offsetSource(timeZone);
  }

  /** How far the clocks are ahead of UTC. */
  offsetAt(time: number): number {
    const { before, changeAt, after } = cached(this.#offsets, Math.floor(time / DAY_MS), this.#offsetsOn);
    return time < changeAt ? before : after;
  }

  /** When the clocks show `wall`: the first time, if they show it twice, and after the change, if they skip it. */
  timeAt(wall: number): number {
    const [before, after] = [this.offsetAt(wall - DAY_MS), this.offsetAt(wall + DAY_MS)];
    const holds = (offset: number): boolean => this.offsetAt(wall - offset) === offset;
    return wall - (holds(before) || !holds(after) ? before : after);
  }

  /**
   * `2024-12-31 23:59:00`, which reads back in this zone as the same instant. To that end a time in the second pass
   * of an hour that the clocks repeat ends with its offset.
   */
  local(datetime: string): string {
    const time = Date.parse(datetime);
    const offset = this.offsetAt(time);
    const setBack = this.offsetAt(time - DAY_MS) - offset;
    return this.#write(datetime, time, offset, ' ', setBack > 0 && this.offsetAt(time - setBack) !== offset);
  }

  /** `2024-12-31T23:59:00+03:00`, which is the same instant in any zone. */
  iso(datetime: string): string {
    const time = Date.parse(datetime);
    const offset = this.offsetAt(time);
    return offset === 0 ? datetime : this.#write(datetime, time, offset, 'T', true);
  }

  /** What ISO cannot write in the zone stays in UTC: a year past 9999, or an offset with seconds. */
  #write(datetime: string, time: number, offset: number, separator: string, withOffset: boolean): string {
    const wall = time + offset;
    if (!(wall >= FIRST_TIME && wall < END_OF_TIME) || (withOffset && offset % 60_000 !== 0))
      return datetime.replace('T', separator);
    const day = Math.floor(wall / DAY_MS);
    const seconds = Math.floor((wall - day * DAY_MS) / 1000);
    const clock = `${hoursAndMinutes(seconds)}:${TWO_DIGITS[seconds % 60]}${datetime.slice(19, -1)}`;
    const tail = withOffset ? (offset < 0 ? '-' : '+') + hoursAndMinutes(Math.abs(offset) / 1000) : '';
    return cached(this.#dates, day, dateOf) + separator + clock + tail;
  }

  readonly #offsetsOn = (day: number): DayOffsets => {
    if (Number.isNaN(day)) return { before: 0, changeAt: 0, after: 0 };
    let [from, to] = [day * DAY_MS, (day + 1) * DAY_MS];
    const [before, after] = [this.#ask(from), this.#ask(to)];
    while (before !== after && to - from > 1) {
      const middle = Math.floor((from + to) / 2);
      if (this.#ask(middle) === before) from = middle;
      else to = middle;
    }
    return { before, changeAt: to, after };
  };
}

function hoursAndMinutes(seconds: number): string {
  return `${TWO_DIGITS[Math.floor(seconds / 3600)]}:${TWO_DIGITS[Math.floor(seconds / 60) % 60]}`;
}

function cached<T>(cache: Map<number, T>, day: number, compute: (day: number) => T): T {
  let value = cache.get(day);
  if (value === undefined) {
    if (cache.size === CACHED_DAYS) cache.clear();
    cache.set(day, (value = compute(day)));
  }
  return value;
}

/** A zone may be a bare offset such as `+03:00`, which Intl in Node 20 does not take. */
function offsetSource(timeZone: string): (time: number) => number {
  if (timeZone === 'UTC' || /^[-+]/.test(timeZone)) {
    const fixed = offsetEnding(timeZone);
    return () => fixed;
  }
  const { format } = new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' });
  return (time) => offsetEnding(format(time));
}

function offsetEnding(text: string): number {
  const [, sign, hours = 0, minutes = 0, seconds = 0] = /([-+−])(\d\d):?(\d\d)?:?(\d\d)?$/.exec(text) ?? [];
  return (!sign || sign === '+' ? 1000 : -1000) * (+hours * 3600 + +minutes * 60 + +seconds);
}

/** Whether a zone's name is one that a clock can be made for. */
export function hasClock(timeZone: string): boolean {
  try {
    return /^[-+]/.test(timeZone) ? /^[-+]([01]\d|2[0-3])(:?[0-5]\d)?$/.test(timeZone) : Boolean(wallClock(timeZone));
  } catch {
    return false;
  }
}
