import fc from 'fast-check';
import { Temporal } from 'temporal-polyfill';
import { expect, test } from 'vitest';
import { daysBetween, partsOf, plusPeriod } from '$lib/core/time/calendar';
import { dateReader } from '$lib/core/values/read-date';
import { failureOf } from '../../support/harness';

const day = fc.integer({ min: 0, max: 3_652_058 }).map((days) => Temporal.PlainDate.from('0001-01-01').add({ days }));

test('days are counted and added as Temporal does, in any year', () => {
  const law = fc.property(day, day, (from, to) => {
    const { days } = from.until(to);
    expect(daysBetween(String(from), String(to))).toBe(days);
    expect(plusPeriod('day', String(from), days, 'UTC')).toBe(String(to));
  });
  fc.assert(law, { seed: 1 });
});

test.each([
  ['0001-01-01', -1],
  ['0001-01-01', -400],
  ['9999-12-31', 1],
  ['2024-01-01', 1e20]
])('%s plus %d days is out of range', async (date, days) => {
  expect(await failureOf(() => plusPeriod('day', date, days, 'UTC'))).toMatch(/9999/);
});

test.each(['2023-02-29', '2024-00-10', '2024-13-01', '2024-01-00', '2024-01-01T24:00:00', '2024-01-01T10:60:00'])(
  '%s looks like ISO and is no date',
  async (text) => expect(await failureOf(() => dateReader([text])(text))).toContain(text)
);

test('the parts of a date are those that Temporal gives', () => {
  const februaries = fc
    .constantFrom('1900', '2000', '2023', '2024')
    .map((year) => Temporal.PlainDate.from(`${year}-02-01`));
  const law = fc.property(fc.oneof(day, februaries), (date) => {
    const { year, month, day, dayOfWeek, daysInMonth } = date;
    expect(partsOf(String(date), 'UTC')).toEqual({
      year,
      month,
      day,
      dayOfWeek,
      daysInMonth,
      hour: 0,
      minute: 0,
      second: 0
    });
  });
  fc.assert(law, { seed: 1, numRuns: 300 });
});
