import { expect, test } from 'vitest';
import { formatMessage } from '$lib/messages/wording';
import { Pacer } from '$lib/io/http/pacer';
import { callService } from '$lib/io/http/retry';
import { CallError } from '$lib/io/http/transport';
import { failureOf, NOW, testClock } from '../../../support/harness';
import { readXml } from '../../../support/xml';

const ORIGIN = 'http://service.test';

const reply = (status, text = '<ok/>', headers = {}) => ({ status, headers, bytes: new TextEncoder().encode(text) });
const broken = (kind) => new CallError(kind, ORIGIN, 'detail');
const silence = (signal) => new Promise((_, reject) => signal.addEventListener('abort', () => reject(new Error())));

/** A service that gives these outcomes in turn, and then succeeds. */
function service(outcomes, { paced = true, signal = new AbortController().signal } = {}) {
  const clock = testClock();
  const [sent, notices] = [[], []];
  const caller = {
    signal,
    pacer: new Pacer(clock),
    wait: (ms) => clock.sleep(ms, signal),
    onRetry: (notice) => void notices.push(formatMessage(notice, 'en')),
    inspect: (given) => void (given.status === 200 && readXml(given)),
    transport: {
      paced,
      async send(_, attempt, once) {
        const outcome = outcomes[sent.push({ at: clock.now() - NOW, once }) - 1] ?? reply(200);
        if (outcome instanceof Error) throw outcome;
        return typeof outcome === 'function' ? outcome(attempt) : outcome;
      }
    }
  };
  const call = (method, policy = {}, url = `${ORIGIN}/rates`) =>
    callService({ url, method, headers: {} }, { attempts: 5, timeout: 30, repeatable: false, ...policy }, caller);
  return { call, sent, notices, sleeps: clock.sleeps };
}

const UNSENT = Object.entries({ 'a 429': reply(429), 'a failure to connect': broken('connect') });
const MAYBE_SENT = Object.entries({
  'a 502': reply(502),
  'a 503': reply(503),
  'a 504': reply(504),
  'a 429 that came after a redirect': { ...reply(429), redirected: true },
  'a dropped connection': broken('dropped'),
  'a timeout': broken('timeout'),
  'a cut-off body': reply(200, '<rates><rate>99.'),
  'an HTML page in place of XML': reply(200, '<!DOCTYPE html><html><title>Wait</title><body></body></html>')
});

test.each([...UNSENT, ...MAYBE_SENT])(
  'after %s, a GET, a HEAD or a repeatable POST is repeated',
  async (_, outcome) => {
    for (const [method, repeatable] of [['GET'], ['HEAD'], ['POST', true]]) {
      const { call, sent, sleeps } = service([outcome]);
      expect(await call(method, { repeatable })).toEqual(reply(200));
      expect([sent.map(({ once }) => once), sleeps]).toEqual([[false, false], [500]]);
    }
  }
);

test.each(UNSENT)('after %s, any call is repeated', async (_, outcome) => {
  expect(await service([outcome]).call('POST')).toEqual(reply(200));
});

test.each(MAYBE_SENT)('after %s, another call is not, and may have taken effect', async (_, outcome) => {
  for (const method of ['POST', 'PUT', 'PATCH', 'DELETE']) {
    const { call, sent } = service([outcome]);
    expect(await failureOf(() => call(method))).toContain('The call may have taken effect, so it was not repeated.');
    expect(sent).toEqual([{ at: 0, once: true }]);
  }
});

test.each([400, 403, 404, 500])('status %i fails at once, with the service’s words', async (status) => {
  const { call, sent } = service([reply(status, 'No such\n day')]);
  expect(await failureOf(() => call('GET'))).toBe(`${ORIGIN} answered with status ${status}. No such day`);
  expect(sent).toHaveLength(1);
});

test.each(['cors', 'originRefused', 'token', 'tooLarge'])('the failure %s is final', async (kind) => {
  const { call, sent } = service([broken(kind)]);
  await expect(call('GET')).rejects.toMatchObject({ kind });
  expect(sent).toHaveLength(1);
});

test('the wait doubles up to 30 s, and the last attempt’s cause is reported', async () => {
  const { call, sleeps, notices } = service([...new Array(8).fill(reply(503, 'Busy')), reply(502, 'Gone')]);
  expect(await failureOf(() => call('GET', { attempts: 9 }))).toBe(
    `Gave up after 9 attempts. ${ORIGIN} answered with status 502. Gone`
  );
  expect(sleeps).toEqual([500, 1000, 2000, 4000, 8000, 16_000, 30_000, 30_000]);
  expect(notices[0]).toBe(`Attempt 1 failed; trying again in 0.5 s. ${ORIGIN} answered with status 503. Busy`);
});

test.each([
  ['7', 7000],
  ['2.0', 2000],
  ['1.5', 1500],
  ['120', 120_000],
  ['Fri, 31 Jan 2025 22:50:09 GMT', 9000],
  ['Fri, 31 Jan 2025 22:00:00 GMT', 500],
  ['0', 500],
  ['soon', 500]
])('Retry-After: %s means a wait of %i ms', async (header, ms) => {
  const { call, sleeps } = service([reply(429, '', { 'retry-after': header })]);
  await call('GET');
  expect(sleeps).toEqual([ms]);
});

test.each([
  [403, { 'retry-after': '60' }, 60_000],
  [403, { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': String(NOW / 1000 + 9) }, 9000],
  [429, { 'x-lognex-retry-after': '1500' }, 1500]
])('status %i with %j is a rate limit, so even a POST is repeated after %i ms', async (status, headers, ms) => {
  const { call, sleeps } = service([reply(status, '', headers)]);
  await call('POST');
  expect(sleeps).toEqual([ms]);
});

test('a Retry-After above two minutes is reported, not waited out', async () => {
  const { call, sleeps } = service([reply(503, 'Closed.', { 'retry-after': '121' })]);
  expect(await failureOf(() => call('GET'))).toBe(
    `${ORIGIN} answered with status 503. Closed. The service asks to wait 121 s. Run the notebook again after that.`
  );
  expect(sleeps).toEqual([]);
});

test('each attempt has its own timeout', async () => {
  const { call } = service([silence, silence]);
  expect(await failureOf(() => call('GET', { timeout: 0.005, attempts: 2 }))).toBe(
    `Gave up after 2 attempts. ${ORIGIN} did not answer within 0.005 s. Try later, or raise the cell’s timeout.`
  );
});

test.each([
  ['a call', silence],
  ['a wait', reply(503)]
])('cancelling during %s throws the signal’s reason, and sends nothing more', async (_, outcome) => {
  const controller = new AbortController();
  const { call, sent } = service([outcome], { signal: controller.signal });
  const calling = call('GET');
  controller.abort('cancelled');
  await expect(calling).rejects.toBe('cancelled');
  expect(sent).toHaveLength(1);
});

test('calls to one origin are paced, retries too, and another origin is not held up', async () => {
  const { call, sent } = service([reply(200), reply(503)]);
  for (const url of [`${ORIGIN}/a`, `${ORIGIN}/b`, 'http://other.test/']) await call('GET', { perSecond: 1 }, url);
  expect(sent.map(({ at }) => at)).toEqual([0, 1000, 2000, 2000]);
});

test('a transport with no real service behind it is not paced', async () => {
  const { call, sleeps } = service([], { paced: false });
  await call('GET', { perSecond: 1 });
  await call('GET', { perSecond: 1 });
  expect(sleeps).toEqual([]);
});
