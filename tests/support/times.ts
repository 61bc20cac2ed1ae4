import fc from 'fast-check';
import { Temporal } from 'temporal-polyfill';

/** Each zone with moments at which its clocks changed: by an hour, half an hour, a day, or from local mean time. */
const CHANGES = {
  'Europe/Moscow': ['2014-10-25T22:00Z', '2011-03-26T23:00Z', '1919-07-01T00:00Z', '1899-12-31T21:29:43Z'],
  'Europe/Berlin': ['2025-03-30T01:00Z', '2025-10-26T01:00Z'],
  'America/New_York': ['2025-03-09T07:00Z', '2025-11-02T06:00Z', '1883-11-18T17:00Z'],
  'America/Sao_Paulo': ['2018-11-04T03:00Z', '2019-02-17T02:00Z'],
  'Australia/Lord_Howe': ['2025-04-05T15:00Z', '2025-10-04T15:30Z'],
  'Pacific/Apia': ['2011-12-30T10:00Z'],
  CET: ['2025-10-26T01:00Z'],
  '-03:30': ['2025-01-01T03:30Z'],
  UTC: ['2025-01-01T00:00Z']
};

const nearChange = (timeZone) =>
  fc
    .tuple(
      fc.constantFrom(...CHANGES[timeZone]),
      fc.oneof(
        fc.integer({ min: -8, max: 8 }).map((quarters) => quarters * 900),
        fc.integer({ min: -9e4, max: 9e4 })
      ),
      fc.constantFrom(0, 0, 0, 500_000_000, 999_000_000, 123_456_000, 1)
    )
    .map(([change, seconds, nanoseconds]) =>
      Temporal.Instant.from(change).add({ seconds }).add({ nanoseconds }).toString()
    );

const anyTime = fc
  .integer({ min: -2e9, max: 2e9 })
  .map((pairs) => Temporal.Instant.fromEpochMilliseconds(pairs * 2000).toString());

/** A zone with some datetimes, most of them close to a change of its clocks. */
export const zonedTimes = fc.constantFrom(...Object.keys(CHANGES)).chain((timeZone) =>
  fc.record({
    timeZone: fc.constant(timeZone),
    times: fc.array(
      fc.oneof(
        { arbitrary: nearChange(timeZone), weight: 8 },
        { arbitrary: anyTime, weight: 2 },
        { arbitrary: fc.constantFrom('0001-01-01T00:00:01Z', '9999-12-31T23:59:59Z'), weight: 1 }
      ),
      { minLength: 1, maxLength: 8 }
    )
  })
);
