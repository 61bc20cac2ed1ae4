import { once } from 'node:events';
import { createServer } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { connect, type AddressInfo } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { forwardProxiesIn } from '../../../src/server/forward-proxy';
import { upstreamTransport } from '../../../src/server/upstream';
import { command } from '../../support/command';
import { temporaryFolder } from '../../support/folders';
import { hasOpenssl, selfSigned } from '../../support/ftps';
import { failureOf } from '../../support/harness';
import { notebook } from '../../support/notebooks';
import { PUBLIC, startProxy } from '../../support/proxy';

async function portOf(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return (server.address() as AddressInfo).port;
}

/** A forward proxy that wants the login ann / p@ss. Whatever it is asked for, it goes to one loopback service. */
async function office(service = createServer((_, response) => response.end('tunnelled'))) {
  const [asked, port] = [[], await portOf(service)];
  const admits = ({ method, url, headers }) =>
    asked.push(`${method} ${url}`) && headers['proxy-authorization'] === `Basic ${btoa('ann:p@ss')}`;
  const proxy = createServer((request, response) => response.writeHead(admits(request) ? 200 : 407).end('forwarded'));
  proxy.on('connect', (request, socket) => {
    socket.on('error', () => undefined);
    if (!admits(request)) return void socket.end('HTTP/1.1 407 Proxy Authentication Required\r\n\r\n');
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    socket.pipe(connect(port, '127.0.0.1').on('error', () => undefined)).pipe(socket);
  });
  const host = `127.0.0.1:${await portOf(proxy)}`;
  return { asked, host, address: `http://ann:p%40ss@${host}`, direct: `http://127.0.0.1:${port}` };
}

/** As the command calls, except that no name resolves. */
function sender(env) {
  const network = {
    resolve: async (name) =>
      name === '127.0.0.1' ? [{ address: name, family: 4 }] : Promise.reject({ code: 'ENOTFOUND' }),
    connect: async ({ port }) => connect(Number(port), '127.0.0.1')
  };
  const transport = upstreamTransport({ routes: new Map(), proxies: forwardProxiesIn(env), network });
  onTestFinished(transport.close);
  return async (url) =>
    Buffer.from(
      (await transport.send({ url, method: 'GET', headers: {} }, new AbortController().signal)).bytes
    ).toString();
}

test('the command calls through the proxy, but not loopback or what NO_PROXY names', async () => {
  const { address, asked, direct } = await office();
  const send = sender({ http_proxy: address.replace('http://', ''), NO_PROXY: 'inner.test' });
  expect([await send('http://a.test/x?y=1'), await send(direct)]).toEqual(['forwarded', 'tunnelled']);
  for (const url of ['http://erp.inner.test', 'https://a.test'])
    await expect(send(url)).rejects.toMatchObject({ kind: 'connect', detail: 'ENOTFOUND' });
  expect(asked).toEqual(['GET http://a.test/x?y=1']);
});

test('a proxy that refuses, is down or is of another kind is named, without its password', async () => {
  const { host } = await office();
  const failure = (proxy, url = 'https://a.test') =>
    failureOf(() => sender({ HTTPS_PROXY: proxy, HTTP_PROXY: proxy })(url));
  expect(await failure(`http://ann:wrong@${host}`)).toContain(
    `refused to connect to https://a.test (http://${host}: 407)`
  );
  expect(await failure(`http://ann:wrong@${host}`, 'http://a.test')).toContain('407');
  expect(await failure(`socks5://ann:wrong@${host}`)).toMatch(/^`HTTPS_PROXY` must be an http or https address/);
  const closed = createServer();
  const port = await portOf(closed);
  await once(closed.close(), 'close');
  for (const url of ['https://a.test', 'http://a.test'])
    expect(await failure(`http://127.0.0.1:${port}`, url)).toMatch(/^Could not connect.*ECONNREFUSED/);
});

test('the server checks origins and addresses first, and tunnels plain http to the checked address', async () => {
  const { address, asked } = await office();
  const { send, connections } = await startProxy({
    proxies: forwardProxiesIn({ HTTP_PROXY: address, HTTPS_PROXY: address, NO_PROXY: 'near.test' }),
    allow: ['http://a.test', 'http://inner.test', 'https://inner.test', 'https://link.test', 'http://near.test'],
    dns: { 'inner.test': ['10.0.0.5'], 'link.test': ['169.254.1.1'], 'near.test': ['10.0.0.6'] }
  });
  expect(Buffer.from((await send('http://a.test/')).bytes).toString()).toBe('tunnelled');
  for (const [url, kind] of [
    ['https://b.test', 'originRefused'],
    ['http://inner.test', 'privateAddress'],
    ['https://inner.test', 'privateAddress'],
    ['https://link.test', 'forbiddenAddress'],
    ['http://near.test', 'privateAddress']
  ])
    await expect(send(url)).rejects.toMatchObject({ kind });
  expect([asked, connections]).toEqual([[`CONNECT ${PUBLIC}:80`], []]);
});

test.skipIf(!hasOpenssl)('an unknown authority is explained, and the advice works through the proxy', async () => {
  const { file, ...keys } = selfSigned('a.test');
  const { address, asked, direct } = await office(createSecureServer(keys, (_, response) => response.end('secure')));
  const alone = upstreamTransport({ routes: new Map() });
  onTestFinished(alone.close);
  const call = { url: direct.replace('http:', 'https:'), method: 'GET', headers: {} } as const;
  expect(await failureOf(() => alone.send(call, new AbortController().signal))).toContain('NODE_EXTRA_CA_CERTS');
  expect(await failureOf(() => sender({ HTTPS_PROXY: address })('https://a.test'))).toContain('NODE_EXTRA_CA_CERTS');

  const { path } = temporaryFolder({ 'n.yaml': notebook([{ id: 'ask', kind: 'request', url: 'https://a.test/' }]) });
  const env = { HTTPS_PROXY: address, NODE_EXTRA_CA_CERTS: file };
  expect((await command(['run', path('n.yaml'), '--print', 'ask'], { env })).stdout).toBe('secure');
  expect(asked).toEqual(['CONNECT a.test:443', 'CONNECT a.test:443']);
});
