import { expect, test } from 'vitest';
import { checkTiming, dueTimes, latestDue } from '$lib/services/schedules/timing';
import { failureOf } from '../../../support/harness';

const berlin = (cron) => ({ cron, timeZone: 'Europe/Berlin' });
const shown = (time) => new Date(time).toISOString().slice(5, 16);

/** The due times that a tab would run if it looked every ten minutes. */
function lived(cron, from, hours) {
  const runs = [];
  let handled = Date.parse(from);
  for (let now = handled, end = now + hours * 3_600_000; now <= end; now += 600_000) {
    const due = latestDue(berlin(cron), handled, now);
    if (due !== undefined) runs.push(shown((handled = due)));
  }
  return runs;
}

test('a time that the clocks skip is due as they jump, and one that they repeat is due once', () => {
  expect(lived('30 2 * * *', '2025-03-29T00:00Z', 50)).toEqual(['03-29T01:30', '03-30T01:00', '03-31T00:30']);
  expect(lived('30 2 * * *', '2025-10-25T00:00Z', 50)).toEqual(['10-25T00:30', '10-26T00:30', '10-27T01:30']);
});

test('an hourly schedule is due every real hour across both changes', () => {
  expect(lived('0 * * * *', '2025-03-29T23:30Z', 3)).toEqual(['03-30T00:00', '03-30T01:00', '03-30T02:00']);
  expect(lived('0 * * * *', '2025-10-25T23:30Z', 3)).toEqual(['10-26T00:00', '10-26T01:00', '10-26T02:00']);
});

test('missed times collapse into the latest, however many they are', () => {
  const [from, now] = [Date.parse('2015-01-01T00:00Z'), Date.parse('2025-06-08T04:59:59Z')];
  expect(shown(latestDue(berlin('* * * * *'), from, now))).toBe('06-08T04:59');
  expect(shown(latestDue(berlin('0 7 * * *'), from, now))).toBe('06-07T05:00');
  expect(shown(latestDue(berlin('0 7 * * *'), from, now + 1000))).toBe('06-08T05:00');
  expect(shown(latestDue(berlin('0 7 * * 1-5'), from, now))).toBe('06-06T05:00');
  expect(latestDue(berlin('0 7 * * *'), dueTimes(berlin('0 7 * * *'), now, 1)[0], now + 60_000)).toBeUndefined();
});

test.each([
  [berlin('0 7 * *'), 'not a cron line'],
  [berlin('* * * * * *'), 'not a cron line'],
  [berlin('61 7 * * *'), 'not a cron line'],
  [berlin('0 0 30 2 *'), 'never comes'],
  [{ cron: '0 7 * * *', timeZone: 'Mars/Olympus' }, 'not a time zone']
])('%o is refused', async (when, why) => {
  expect(await failureOf(() => checkTiming(when, 0))).toContain(why);
});
