import {
  dateFrom,
  datetimeAt,
  daysBetween,
  isTimeZone,
  partsOf,
  PERIODS,
  plusPeriod,
  today
} from '$lib/core/time/calendar';
import { formatDate } from '$lib/core/time/date-pattern';
import { fail } from '$lib/core/error';
import { valueReader } from '$lib/core/values/read-value';
import type { Typed, Value } from '$lib/core/values/value';
import { converted, DATE, DATETIME, expect, INTEGER, strict, term, TEXT, type Scope, type Term } from '../term';
import { quoted } from './data';
import { simple, type FormulaFunction, type FunctionGroup } from './function';

type Parts = ReturnType<typeof partsOf>;

export const dateFunctions: FunctionGroup = {
  today: {
    parameters: '"zone"?',
    takes: (count) => count <= 1,
    compile([named], scope) {
      const zone = named ? quoted(named) : scope.timeZone;
      if (!isTimeZone(zone)) fail('formula.badZone', { zone });
      // A check asks for every row, and no day begins within a minute.
      let known = { minute: NaN, day: '' };
      return term(DATE, () => {
        const minute = Math.floor(scope.now() / 60_000);
        if (known.minute !== minute) known = { minute, day: today(scope.now(), zone) };
        return known.day;
      });
    }
  },
  now: {
    parameters: '',
    takes: (count) => count === 0,
    compile: (_, scope) => term(DATETIME, () => datetimeAt(scope.now()))
  },
  date: reading('date'),
  datetime: reading('datetime'),
  makeDate: simple(
    'year, month, day',
    [INTEGER, INTEGER, INTEGER],
    DATE,
    (year, month, day) => dateFrom(+year, +month, +day) ?? fail('value.notDate', { value: `${year}-${month}-${day}` })
  ),
  plusPeriod: {
    parameters: '"period", date, amount',
    takes: (count) => count === 3,
    compile([unit, value, amount], scope) {
      const start = dateOrDatetime(value, scope);
      const known = start.type === 'datetime' ? PERIODS : PERIODS.slice(PERIODS.indexOf('day'));
      const name = quoted(unit);
      const period =
        known.find((each) => each === name.toLowerCase()) ??
        fail('formula.period', { period: name, known: known.join(', ') });
      return strict(start, [start, expect(amount, INTEGER, scope)], (date, count) =>
        plusPeriod(period, date, Number(count), scope.timeZone)
      );
    }
  },
  daysBetween: simple('from, to', [DATE, DATE], INTEGER, (from, to) => String(daysBetween(from, to))),
  year: fromParts(INTEGER, ({ year }) => String(year)),
  quarter: fromParts(INTEGER, ({ month }) => String(Math.ceil(month / 3))),
  month: fromParts(INTEGER, ({ month }) => String(month)),
  day: fromParts(INTEGER, ({ day }) => String(day)),
  weekday: fromParts(INTEGER, ({ dayOfWeek }) => String(dayOfWeek)),
  hour: fromParts(INTEGER, ({ hour }) => String(hour)),
  minute: fromParts(INTEGER, ({ minute }) => String(minute)),
  startOfMonth: fromParts(DATE, ({ year, month }) => dateFrom(year, month, 1) ?? null),
  endOfMonth: fromParts(DATE, ({ year, month, daysInMonth }) => dateFrom(year, month, daysInMonth) ?? null),
  formatDate: {
    parameters: 'date, pattern',
    takes: (count) => count === 2,
    compile: ([value, pattern], scope) =>
      strict(TEXT, [dateOrDatetime(value, scope), expect(pattern, TEXT, scope)], (date, text) =>
        formatDate(partsOf(date, scope.timeZone), text)
      )
  }
};

function reading(type: 'date' | 'datetime'): FormulaFunction {
  return {
    parameters: 'value, "pattern"?',
    takes: (count) => count === 1 || count === 2,
    compile([value, pattern], scope) {
      if (!pattern) return converted(value, { type }, scope);
      const read = valueReader({ type, pattern: quoted(pattern) }, scope.timeZone);
      return strict({ type }, [expect(value, TEXT, scope)], (text) => (text.trim() ? read(text.trim()) : null));
    }
  };
}

function fromParts(result: Typed, pick: (parts: Parts) => Value): FormulaFunction {
  return {
    parameters: 'date',
    takes: (count) => count === 1,
    compile: ([value], scope) =>
      strict(result, [dateOrDatetime(value, scope)], (date) => pick(partsOf(date, scope.timeZone)))
  };
}

function dateOrDatetime(value: Term, scope: Scope): Term {
  return value.type === 'datetime' ? value : expect(value, DATE, scope);
}
