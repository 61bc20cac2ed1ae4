import { dateInZone, datetimeAt, datetimeFrom, plusPeriod } from '$lib/core/time/calendar';
import { fail } from '$lib/core/error';
import type { RuleFilter } from './filter';
import type { WireField } from '../protocol/protocol';
import type { Rule } from './rule';

const SPANS = { hour: 3_600_000, day: 86_400_000 };
const END_OF_TIME = Number.MAX_SAFE_INTEGER;

/**
 * A rule's window as a span of the time of change or, with a `field`, as a filter on it. The last hour or day has no
 * end, so a row dated tomorrow is sent now, and none can enter the window unseen as time passes.
 */
export function windowOf(
  interval: Rule['interval'],
  field: WireField | undefined,
  timeZone: string,
  now: number
): { changed?: [number, number]; filter?: RuleFilter } {
  if (!interval) return {};
  const startOf = (day: string): number => Date.parse(datetimeFrom(`${day}T00:00:00`, timeZone));
  const [from, to] =
    typeof interval === 'string'
      ? [now - SPANS[interval], END_OF_TIME]
      : [
          startOf(interval[0]),
          interval[1] === '9999-12-31' ? END_OF_TIME : startOf(plusPeriod('day', interval[1], 1, timeZone))
        ];
  if (!field) return { changed: [from, to] };
  if (field.type !== 'date' && field.type !== 'datetime') fail('sync.windowField', { field: field.name });
  const bound = (operator: '>=' | '<', time: number): RuleFilter => {
    const instant = datetimeAt(time);
    return [
      operator,
      ['property', field.name],
      ['const', field.type === 'date' ? dateInZone(instant, timeZone) : instant]
    ];
  };
  return { filter: to === END_OF_TIME ? bound('>=', from) : ['and', bound('>=', from), bound('<', to)] };
}
