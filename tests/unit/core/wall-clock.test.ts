import fc from 'fast-check';
import { Temporal } from 'temporal-polyfill';
import { expect, test } from 'vitest';
import { message } from '$lib/messages/message';
import { formatMessage } from '$lib/messages/wording';
import { datetimeReader } from '$lib/core/values/read-date';
import { wallClock } from '$lib/core/time/wall-clock';
import { inZone, splitZone, timeText, withZone } from '$lib/core/time/zone-text';
import { zonedTimes } from '../../support/times';

test('a time in any of its forms reads back as the same instant', () =>
  fc.assert(
    fc.property(zonedTimes, ({ timeZone, times }) => {
      const clock = wallClock(timeZone);
      const [here, elsewhere] = [timeZone, 'Asia/Tokyo'].map((zone) => datetimeReader([], zone));
      expect(times.map((time) => here(clock.local(time)))).toEqual(times);
      expect(times.map((time) => elsewhere(clock.iso(time)))).toEqual(times);
      expect(times.map((time) => elsewhere(timeText(time, timeZone)))).toEqual(times);
    }),
    { seed: 5, numRuns: 300 }
  ));

test('a wall-clock time is the instant that Temporal makes of it, where clocks skip or repeat it too', () =>
  fc.assert(
    fc.property(zonedTimes, fc.integer({ min: -3, max: 3 }), ({ timeZone, times: [time] }, halfHours) => {
      fc.pre(time > '1000' && time < '9000');
      const clock = wallClock(timeZone);
      const wall = Date.parse(time) + clock.offsetAt(Date.parse(time)) + halfHours * 1_800_000;
      const plain = Temporal.PlainDateTime.from(new Date(wall).toISOString().slice(0, -1));
      expect(clock.timeAt(wall)).toBe(plain.toZonedDateTime(timeZone).epochMilliseconds);
    }),
    { seed: 5, numRuns: 300 }
  ));

test.each([
  ['2025-02-28T21:00:00Z', 'Europe/Moscow', '2025-03-01 00:00:00', '2025-03-01T00:00:00+03:00'],
  ['2025-11-02T05:30:00.25Z', 'America/New_York', '2025-11-02 01:30:00.25', '2025-11-02T01:30:00.25-04:00'],
  ['2025-11-02T06:30:00Z', 'America/New_York', '2025-11-02 01:30:00-05:00', '2025-11-02T01:30:00-05:00'],
  ['2025-11-02T07:00:00Z', 'America/New_York', '2025-11-02 02:00:00', '2025-11-02T02:00:00-05:00'],
  ['2025-01-01T00:00:00Z', 'UTC', '2025-01-01 00:00:00', '2025-01-01T00:00:00Z'],
  ['9999-12-31T23:59:59Z', 'Europe/Moscow', '9999-12-31 23:59:59Z', '9999-12-31T23:59:59Z']
])('%s in %s is %s', (time, timeZone, local, iso) => {
  expect([wallClock(timeZone).local(time), wallClock(timeZone).iso(time)]).toEqual([local, iso]);
});

test.each(['Price (USD/kg)', 'Shipped (Japan)', 'Opens (EST)', 'Sum (net)', '(UTC)'])('%s names no zone', (text) => {
  expect(splitZone(text)).toEqual({ text });
});

test.each([
  ['01/03/25 (Europe/Moscow)', 'dd/MM/yy', '2025-02-28T21:00:00Z'],
  ['01/03/25 (UTC)', "dd/MM/yy '(UTC)'", '2025-03-01T00:00:00Z'],
  ['2025-03-01 00:00+01:00 (Europe/Moscow)', undefined, '2025-02-28T23:00:00Z']
])('%s is read by its offset, else in the zone that it names', (text, pattern, expected) => {
  expect(datetimeReader([], 'Asia/Tokyo', pattern)(text)).toBe(expected);
});

test('a heading names one zone at most', () => {
  expect(withZone('Paid (UTC)', 'Japan')).toBe('Paid (TZ Japan)');
  expect(splitZone('Paid (TZ Japan)')).toEqual({ text: 'Paid', timeZone: 'Japan' });
});

test('a message shows the times of its keys in the zone, and quotes outside text as it came', () => {
  const time = '2025-02-28T21:00:00Z';
  const inMoscow = (cause) => formatMessage(inZone(message('at.field', { field: 'at', cause }), 'Europe/Moscow'), 'en');
  expect(inMoscow(message('save.keyTaken', { key: `A / ${time}` }))).toContain(
    'A / 2025-03-01 00:00:00 (Europe/Moscow)'
  );
  expect(inMoscow(message('value.notBoolean', { value: time }))).toContain(time);
});
