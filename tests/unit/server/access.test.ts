import { once } from 'node:events';
import { request as httpRequest } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { frameOf, readFrame, resultHead } from '$lib/io/http/proxy/channel-protocol';
import { CALL_HEADER, encodeHeader } from '$lib/io/http/proxy/proxy-protocol';
import { checkToken } from '../../../src/server/access';
import { failureOf } from '../../support/harness';
import { startProxy } from '../../support/proxy';
import { listen } from '../../support/servers';

const TOKEN = 'sixteen-letters-long';
const GET = { url: 'http://a.test/', method: 'GET', headers: {} } as const;
const [CALL, MAIL] = [GET, { mail: true } as const].map((call) => ({ [CALL_HEADER]: encodeHeader(call) }));

test('behind a reverse proxy that leaves no trace of itself, calls and mail need the token', async () => {
  const { address, received } = await startProxy({ token: TOKEN });
  const front = await listen((request, response) => {
    const headers = { ...request.headers, host: new URL(address).host, origin: address };
    const forwarded = httpRequest(address + request.url, { method: request.method, headers, agent: false }, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode, reply.headers))
    );
    request.pipe(forwarded);
  });
  onTestFinished(front.close);
  const status = async (headers) => (await fetch(`${front.address}/proxy`, { method: 'POST', headers })).status;
  expect([await status(CALL), await status(MAIL), received]).toEqual([401, 401, []]);
  expect(await (await fetch(`${front.address}/loadbook.config.json`)).json()).toEqual({ proxy: '.' });
  expect(await status({ ...CALL, authorization: `Bearer ${TOKEN}` })).toBe(200);
});

test('a call over the socket needs it too, and the socket is then closed', async () => {
  const { address, received } = await startProxy({ token: TOKEN });
  const socket = new WebSocket(`${address}/proxy`);
  socket.binaryType = 'arraybuffer';
  await once(socket, 'open');
  socket.send(frameOf({ id: 1, call: GET }));
  const [[frame]] = await Promise.all([once(socket, 'message'), once(socket, 'close')]);
  expect([readFrame(frame, resultHead).head.result, received]).toMatchObject([{ failure: 'token' }, []]);
});

test('a short token is refused once the server is told of anything but loopback', async () => {
  const short = (host, ...origins) => checkToken({ host, origins, token: 'short' });
  expect(() => short('127.0.0.1', 'http://localhost:5173', 'http://[::1]:8080')).not.toThrow();
  expect(await failureOf(() => short('0.0.0.0'))).toContain('at least 16');
  expect(await failureOf(() => short('127.0.0.1', 'https://app.test'))).toContain('at least 16');
});
