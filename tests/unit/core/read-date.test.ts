import fc from 'fast-check';
import { expect, test } from 'vitest';
import { partsOf } from '$lib/core/time/calendar';
import { formatDate } from '$lib/core/time/date-pattern';
import { datetimeFrom } from '$lib/core/time/calendar';
import { dateReader, datetimeReader } from '$lib/core/values/read-date';
import { failureOf } from '../../support/harness';

const read = (...column) => column.map(dateReader(column));

test.each([
  '2024-12-31',
  '31.12.2024',
  '20241231',
  '2024/12/31',
  '31/12/2024',
  '12/31/2024',
  '31-Dec-2024',
  'December 31, 2024',
  '31 декабря 2024 г.',
  '2024-12-31T00:00:00+03:00',
  '2024-12-31T23:59:59-08:00',
  '2024-12-31+03:00',
  'Tue, 31 Dec 2024 10:00:00 GMT'
])('%s is the last day of 2024', (text) => expect(read(text)).toEqual(['2024-12-31']));

test.each(['2023-02-29', '2024-13-01', '31.04.2024', '0000-01-01', '32.12.24', '45657', '2024-12-31T25:00', 'soon'])(
  '%s is not a date',
  async (text) => expect(await failureOf(() => read(text))).toContain(`“${text}” is not a date.`)
);

test('a date with two readings follows its column, and one with points has the day first', () => {
  expect(read('01/02/2024', '25/02/2024')).toEqual(['2024-02-01', '2024-02-25']);
  expect(read('01/02/2024', '02/25/2024 1:00 PM')).toEqual(['2024-01-02', '2024-02-25']);
  expect(read('01.02.2024', '03/03/2024')).toEqual(['2024-02-01', '2024-03-03']);
});

test('a date that its column leaves open is an error that names pattern', async () => {
  for (const others of [[], ['25.02.2024'], ['25/02/2024', '02/25/2024']])
    expect(await failureOf(() => read('01/02/2024', ...others))).toMatch(/^In “01\/02\/2024” either .* pattern/);
});

test('a pattern is followed exactly', async () => {
  expect(dateReader([], 'MM/dd/yy')('01/02/69')).toBe('1969-01-02');
  expect(dateReader([], "MMM 'of' yyyy")('Feb of 2024')).toBe('2024-02-01');
  expect(await failureOf(() => dateReader([], 'yyyyMMdd')('2024-12-31'))).toBe(
    '“2024-12-31” is not a date with the pattern yyyyMMdd.'
  );
});

test('a pattern that cannot give a date is refused before any value', async () => {
  for (const pattern of ['YYYY-MM-DD', 'dd.MM', 'yyyy-MM-MM'])
    expect(await failureOf(() => dateReader([], pattern))).toContain('cannot be used');
  expect(await failureOf(() => dateReader([], 'dd.mm.yyyy'))).toContain('Write MM for the month.');
});

test.each([
  ['2024-12-31T12:00:00', '2024-12-31T09:00:00Z'],
  ['2024-12-31', '2024-12-30T21:00:00Z'],
  ['2024-12-31Z', '2024-12-31T00:00:00Z'],
  ['2024-12-31-05:00', '2024-12-31T05:00:00Z'],
  ['2024-12-31T12:00:00.123456700+0530', '2024-12-31T06:30:00.1234567Z'],
  ['2024-12-31 12:00:00+01', '2024-12-31T11:00:00Z'],
  ['12/31/2024 12:05 AM UTC', '2024-12-31T00:05:00Z']
])('in Moscow, %s is the instant %s', (text, instant) =>
  expect(datetimeReader([], 'Europe/Moscow')(text)).toBe(instant)
);

test('a date written by a pattern reads back, with the pattern and without', () => {
  const days = fc.date({ min: new Date('1900-01-01'), max: new Date('2099-12-31'), noInvalidDate: true });
  const patterns = fc.constantFrom('yyyy-MM-dd', 'yyyyMMdd', 'dd.MM.yyyy', 'd MMMM yyyy', 'MMM d, yyyy');
  fc.assert(
    fc.property(days, patterns, (day, pattern) => {
      const date = day.toISOString().slice(0, 10);
      const text = formatDate(partsOf(date, 'UTC'), pattern);
      expect([dateReader([], pattern)(text), ...read(text)]).toEqual([date, date]);
    }),
    { seed: 4 }
  );
});

test('a time is the instant that Temporal gives, also on the days when clocks change', () => {
  const day = fc.constantFrom('2024-03-31', '2024-10-27', '2024-10-06', '2024-04-07', '2011-12-30', '1971-01-01');
  const part = (max) => fc.nat(max).map((number) => String(number).padStart(2, '0'));
  const zone = fc.constantFrom(
    'UTC',
    '-03:30',
    'Europe/Berlin',
    'Australia/Lord_Howe',
    'Pacific/Apia',
    'Africa/Monrovia'
  );
  const fraction = fc.constantFrom('', '.0', '.50', '.000000001');
  fc.assert(
    fc.property(day, part(4), part(59), fraction, zone, (date, hour, minute, rest, timeZone) => {
      const local = `${date}T${hour}:${minute}:10${rest}`;
      expect(datetimeReader([], timeZone)(local)).toBe(datetimeFrom(local, timeZone));
    }),
    { seed: 1, numRuns: 500 }
  );
});
