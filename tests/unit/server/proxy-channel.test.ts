import { once } from 'node:events';
import { afterEach, expect, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import { frameOf, readFrame, resultHead } from '$lib/io/http/proxy/channel-protocol';
import { startProxy } from '../../support/proxy';

const TOKEN = 'a token of enough length';
afterEach(() => void (vi.unstubAllGlobals(), vi.restoreAllMocks()));

/** A proxy whose transport has made enough calls to open its channel. `posts` counts the HTTP requests since. */
async function looping(handler?) {
  const sockets = [];
  vi.stubGlobal(
    'WebSocket',
    class extends WebSocket {
      constructor(url) {
        super(url);
        sockets.push(this);
      }
    }
  );
  const proxy = await startProxy({
    token: TOKEN,
    handler: (request, response) => (request.url === '/held' ? handler(response) : response.end(request.url))
  });
  while (sockets.length === 0) await proxy.send('http://a.test/');
  await once(sockets[0], 'open');
  return { ...proxy, sockets, posts: vi.spyOn(globalThis, 'fetch') };
}

const text = ({ bytes }) => Buffer.from(bytes).toString();

test('a loop’s calls share one socket, each gets its own reply, and the list still holds', async () => {
  const held = [];
  const { send, posts, received } = await looping((response) => held.push(response));
  const slow = send('http://a.test/held');
  expect(text(await send('http://a.test/quick', { method: 'POST', body: Uint8Array.of(0, 255) }))).toBe('/quick');
  await vi.waitUntil(() => held.length > 0);
  held[0].end('slow');
  expect(text(await slow)).toBe('slow');
  expect([...received.find(({ url }) => url === '/quick').body]).toEqual([0, 255]);
  await expect(send('http://b.test/')).rejects.toMatchObject({ kind: 'originRefused' });
  expect(posts).not.toHaveBeenCalled();
});

test('a call that cannot be repeated, or has a large body, goes by POST', async () => {
  const { send, posts } = await looping();
  await send('http://a.test/', { once: true });
  await send('http://a.test/', { method: 'POST', body: new Uint8Array(300_000) });
  expect(posts).toHaveBeenCalledTimes(2);
});

test.each(['cancelled', 'broken'])(
  'a %s call fails and is closed at the service, and the next goes by POST',
  async (way) => {
    const held = [];
    const { send, posts, sockets } = await looping((response) => held.push(response));
    const controller = new AbortController();
    const failed = expect(send('http://a.test/held', { signal: controller.signal })).rejects.toMatchObject({
      kind: 'proxyDown'
    });
    await vi.waitUntil(() => held.length > 0);
    if (way === 'cancelled') controller.abort();
    else sockets[0].terminate();
    await Promise.all([failed, once(held[0], 'close')]);
    expect([text(await send('http://a.test/next')), posts.mock.calls.length]).toEqual(['/next', 1]);
  }
);

test('the socket needs the token for each call, a known origin, and proper frames', async () => {
  const relay = { path: 'relay', origins: ['https://team.test'], upgrade: vi.fn(), close: vi.fn() };
  const { address, received } = await startProxy({ token: TOKEN, relay });
  const url = `${address.replace('http', 'ws')}/proxy`;
  for (const origin of ['https://other.test', 'https://team.test'])
    await expect(once(new WebSocket(url, { origin }), 'open')).rejects.toThrow('403');

  const socket = Object.assign(new WebSocket(url), { binaryType: 'arraybuffer' });
  await once(socket, 'open');
  socket.send(frameOf({ id: 1, call: { url: 'http://a.test/', method: 'GET', headers: {} } }));
  expect(readFrame((await once(socket, 'message'))[0], resultHead).head.result).toMatchObject({ failure: 'token' });
  socket.send('not a frame');
  await once(socket, 'close');
  expect(received).toEqual([]);
});
