import { once } from 'node:events';
import { gzipSync } from 'node:zlib';
import { expect, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import { MemoryBudget } from '../../../src/server/memory-budget';
import { startRelay } from '../../../src/server/relay';
import { startProxy } from '../../support/proxy';

const MB = 1024 * 1024;
const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 5 });

/** A budget that notes the most that it has held. */
class Watched extends MemoryBudget {
  peak = 0;

  lease() {
    const lease = super.lease();
    return {
      ...lease,
      grow: (bytes) => lease.grow(bytes).then(() => void (this.peak = Math.max(this.peak, this.used)))
    };
  }
}

test('past half of the budget one lease goes on, and the others wait their turn or end', async () => {
  const budget = new MemoryBudget(4 * MB);
  const [first, second, third] = [budget.lease(), budget.lease(), budget.lease()];
  await first.grow(3 * MB);
  const [waiting, cancelled] = [second.grow(5 * MB), third.grow(MB)];
  await first.grow(MB);
  expect([budget.used, budget.lease().resize(MB)]).toEqual([4 * MB, false]);
  third.end();
  await expect(cancelled).rejects.toThrow('ended');
  first.end();
  await waiting;
  expect(budget.used).toBe(5 * MB);
});

test.each(['plain', 'gzip', 'sent'])('many large %s bodies all arrive, a few at a time', async (way) => {
  const budget = new Watched(4 * MB);
  const large = Buffer.alloc(3 * MB, 'x');
  const handler = (_, response) =>
    way === 'gzip'
      ? response.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync(large))
      : response.end(way === 'sent' ? '' : large);
  const { send, received } = await startProxy({ budget, handler });
  const call = { once: true, ...(way === 'sent' && { method: 'POST', body: large }) };
  const replies = await Promise.all(Array.from({ length: 10 }, () => send('http://a.test/', call)));
  expect(replies.map(({ bytes }, at) => bytes.length + received[at].body.length)).toEqual(Array(10).fill(3 * MB));
  expect(budget.peak).toBeGreaterThanOrEqual(3 * MB);
  expect(budget.peak).toBeLessThan(6 * MB);
  await eventually(() => expect(budget.used).toBe(0));
});

test('a small call passes while the budget is spent, and a large one that is cancelled holds nothing', async () => {
  const budget = new MemoryBudget(MB);
  await budget.lease().grow(2 * MB);
  const handler = ({ url }, response) => response.end(Buffer.alloc(url === '/large' ? MB : 10_000));
  const { send, received } = await startProxy({ budget, handler });
  const controller = new AbortController();
  const large = expect(send('http://a.test/large', { signal: controller.signal })).rejects.toThrow();
  await eventually(() => expect(received).toHaveLength(1));
  expect((await send('http://a.test/small')).bytes).toHaveLength(10_000);
  controller.abort();
  await large;
  await eventually(() => expect(budget.used).toBe(2 * MB));
});

async function relaySocket(address, greeting?) {
  const socket = new WebSocket(`${address}/relay`).on('error', () => {});
  await once(socket, 'open');
  if (!greeting) return socket;
  socket.send(JSON.stringify(greeting));
  await once(socket, 'message');
  return socket;
}

test('a relay socket that sends more than a greeting before its greeting is dropped in mid-message', async () => {
  const { address } = await startProxy({ relay: startRelay([]) });
  // The deadline for a greeting would drop it too.
  vi.useFakeTimers({ toFake: ['setTimeout'] });
  try {
    const socket = await relaySocket(address);
    socket.send('ping');
    await once(socket, 'message');
    socket.send('x'.repeat(10_000), { fin: false });
    expect((await once(socket, 'close'))[0]).toBe(1006);
  } finally {
    vi.useRealTimers();
  }
});

test('the relay’s unfinished messages draw on the same budget, and one with no room is dropped', async () => {
  const budget = new MemoryBudget(4 * MB);
  const { address } = await startProxy({ budget, relay: startRelay([]) });
  const owner = (domain) => relaySocket(address, { domain, key: 'k'.repeat(32) });
  const [first, second] = [await owner('a'), await owner('b')];
  first.send('x'.repeat(3 * MB), { fin: false });
  await eventually(() => expect(budget.used).toBeGreaterThanOrEqual(3 * MB));
  second.send('x'.repeat(3 * MB), { fin: false });
  await once(second, 'close');
  first.send('x');
  first.send('ping');
  expect(String((await once(first, 'message'))[0])).toBe('pong');
  await eventually(() => expect(budget.used).toBe(0));
});
