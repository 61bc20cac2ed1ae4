import { once } from 'node:events';
import { connect } from 'node:net';
import { expect, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import { frameOf, readFrame, resultHead } from '$lib/io/http/proxy/channel-protocol';
import { CALL_HEADER, encodeHeader } from '$lib/io/http/proxy/proxy-protocol';
import { tokenRule } from '../../../src/server/access';
import { startRelay } from '../../../src/server/relay';
import { failureOf } from '../../support/harness';
import { startProxy } from '../../support/proxy';

const GET = { url: 'http://a.test/', method: 'GET', headers: {} } as const;
const [CALL, MAIL] = [GET, { mail: true } as const].map((call) => ({ [CALL_HEADER]: encodeHeader(call) }));

async function start(options = {}) {
  const tokens = [];
  const proxy = await startProxy({ ...options, onToken: (token) => tokens.push(token) });
  return { ...proxy, tokens, status: async (headers) => (await proxy.raw('POST', '/proxy', headers)).status };
}

test('while all is on this machine no token is made or needed', async () => {
  const { status, tokens } = await start({ origins: ['http://localhost:5173', 'http://[::1]:8080'] });
  expect([await status(CALL), tokens]).toEqual([200, []]);
});

test.each([
  ['the app', () => ({ origins: ['https://app.test'] })],
  ['the relay', () => ({ relay: startRelay(['https://app.test']) })]
])('told of an outside origin for %s, it makes a token, which calls and mail need', async (_, options) => {
  const { status, tokens, received } = await start(options());
  expect(tokens).toEqual([expect.stringMatching(/^\w{48}$/)]);
  expect([await status(CALL), await status(MAIL), received]).toEqual([401, 401, []]);
  expect([await status({ ...CALL, authorization: `Bearer ${tokens[0]}` }), tokens.length]).toEqual([200, 1]);
});

test('off loopback it makes a token too, and refuses a short one', async () => {
  const onToken = vi.fn();
  tokenRule({ host: '0.0.0.0', origins: [], onToken });
  expect(onToken).toHaveBeenCalledOnce();
  expect(await failureOf(() => tokenRule({ host: '0.0.0.0', origins: [], token: 'short' }))).toContain('at least 16');
});

test.each(['forwarded', 'via', 'x-forwarded-for', 'x-forwarded-host', 'x-real-ip'])(
  'a request with the header %s needs a token, which is made then',
  async (name) => {
    const { status, tokens, received } = await start();
    const forwarded = { [name]: 'far.test' };
    expect([await status({ ...CALL, ...forwarded }), await status({ ...MAIL, ...forwarded })]).toEqual([401, 401]);
    expect([tokens.length, received]).toEqual([1, []]);
    expect(await status({ ...CALL, ...forwarded, authorization: `Bearer ${tokens[0]}` })).toBe(200);
    expect(await status(CALL)).toBe(200);
  }
);

test('so does one in HTTP/1.0, as nginx forwards it by default', async () => {
  const { host, port } = new URL((await start()).address);
  const socket = connect(Number(port), '127.0.0.1');
  socket.write(`POST /proxy HTTP/1.0\r\nHost: ${host}\r\n${CALL_HEADER}: ${CALL[CALL_HEADER]}\r\n\r\n`);
  expect(String(Buffer.concat(await socket.toArray()))).toMatch(/^HTTP\/1.1 401/);
});

test('so does a call over a forwarded socket, which is then closed', async () => {
  const { address, received } = await start();
  const socket = new WebSocket(`${address}/proxy`, { headers: { 'x-forwarded-for': '192.0.2.1' } });
  socket.binaryType = 'arraybuffer';
  await once(socket, 'open');
  socket.send(frameOf({ id: 1, call: GET }));
  const [[frame]] = await Promise.all([once(socket, 'message'), once(socket, 'close')]);
  expect([readFrame(frame, resultHead).head.result, received]).toMatchObject([{ failure: 'token' }, []]);
});
