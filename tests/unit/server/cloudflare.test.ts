import { afterEach, expect, test, vi } from 'vitest';
import { mailByProxy, pingProxy, proxyTransport } from '$lib/io/http/proxy/proxy';
import worker from '../../../src/server/cloudflare';

const APP = 'https://loadbook.example.com';
const PROXY = { address: 'https://proxy.example.com', token: 'a token of enough length', appOrigin: APP };
const SETTINGS = {
  LOADBOOK_PROXY_TOKEN: PROXY.token,
  LOADBOOK_ALLOW: 'https://a.test/, https://b.test',
  LOADBOOK_APP_ORIGINS: APP
};
const { signal } = new AbortController();

afterEach(() => void vi.unstubAllGlobals());

/** Stands in for the whole network: the proxy's address leads to the Worker, and any other to `service`. */
function deploy(service = () => new Response('ok')) {
  const received = [];
  vi.stubGlobal('fetch', async (url, init) => {
    if (url.startsWith(PROXY.address)) return worker.fetch(new Request(url, init), SETTINGS);
    received.push({ url, ...init });
    return service(url);
  });
  const send = (url, call = {}, token = PROXY.token) =>
    proxyTransport({ ...PROXY, token }).send({ url, method: 'GET', headers: {}, ...call }, signal);
  return { received, send };
}

test('it carries a call to a listed origin, and no cookie either way', async () => {
  const { send, received } = deploy(
    () => new Response('no', { status: 500, headers: { 'set-cookie': 'a=1', 'retry-after': '3' } })
  );
  const reply = await send('https://a.test/x', {
    method: 'POST',
    headers: { cookie: 'b=2', 'x-a': '1' },
    body: Uint8Array.of(0xff)
  });
  expect([reply.status, Buffer.from(reply.bytes).toString(), reply.headers['retry-after']]).toEqual([500, 'no', '3']);
  expect(received).toMatchObject([
    { method: 'POST', headers: { 'x-a': '1' }, body: Uint8Array.of(0xff), redirect: 'manual', cache: 'no-store' }
  ]);
  expect([reply.headers['set-cookie'], received[0].headers.cookie]).toEqual([undefined, undefined]);
  expect(await pingProxy(PROXY, signal)).toEqual(['https://a.test', 'https://b.test']);
});

test('it calls nothing without the token, or off its list, and has no FTP or mail', async () => {
  const { send, received } = deploy();
  await expect(send('https://a.test/', {}, 'another token altogether')).rejects.toMatchObject({ kind: 'token' });
  for (const url of ['https://c.test/', 'http://a.test/', 'https://a.test:8443/'])
    await expect(send(url)).rejects.toMatchObject({ kind: 'originRefused' });
  await expect(send('ftp://a.test/x')).rejects.toMatchObject({ kind: 'ftpRefused' });
  await expect(mailByProxy(PROXY, { to: ['a@example.com'], subject: '', text: '' }, signal)).rejects.toMatchObject({
    kind: 'noMail'
  });
  expect(received).toEqual([]);
});

test('a POST that is redirected with 302 is handed back, not sent on as a GET', async () => {
  const { send, received } = deploy(() => Response.redirect('https://a.test/moved', 302));
  const { status, headers } = await send('https://a.test/', { method: 'POST' });
  expect([status, headers.location, received.length]).toEqual([302, 'https://a.test/moved', 1]);
});

test.each([
  [{ 'content-length': '2' }, undefined],
  [{ 'content-length': '2', 'content-encoding': 'gzip' }, true],
  [{}, true]
])('it says whether a reply with %j may be cut', async (headers, mayBeCut) =>
  expect((await deploy(() => new Response('ok', { headers })).send('https://a.test/')).mayBeCut).toBe(mayBeCut)
);

test('each redirect is checked, and takes no credential to another origin', async () => {
  const { send, received } = deploy((url) =>
    Response.redirect(url.includes('a.test') ? 'https://b.test/' : 'https://c.test/')
  );
  await expect(send('https://a.test/', { headers: { authorization: 'x' } })).rejects.toMatchObject({
    kind: 'originRefused',
    origin: 'https://c.test'
  });
  expect(received.map(({ url, headers }) => [url, headers.authorization])).toEqual([
    ['https://a.test/', 'x'],
    ['https://b.test/', undefined]
  ]);
});

test('only the listed app’s pages may use it', async () => {
  const preflight = (origin) =>
    worker.fetch(new Request(`${PROXY.address}/proxy`, { method: 'OPTIONS', headers: { origin } }), SETTINGS);
  expect((await preflight(APP)).headers.get('access-control-allow-origin')).toBe(APP);
  expect((await preflight('https://other.test')).status).toBe(403);
});

test.each([
  ['LOADBOOK_PROXY_TOKEN', undefined],
  ['LOADBOOK_PROXY_TOKEN', 'short'],
  ['LOADBOOK_APP_ORIGINS', '*'],
  ...[
    '',
    'http://a.test',
    'https://localhost',
    'https://127.0.0.1',
    'https://[::1]',
    'https://erp.internal',
    'https://*.a.test',
    'https://a.test/path'
  ].map((value) => ['LOADBOOK_ALLOW', value])
])('with %s set to %j it answers only that this is wrong', async (name, value) => {
  const response = await worker.fetch(new Request(`${PROXY.address}/`), { ...SETTINGS, [name]: value });
  expect([response.status, await response.text()]).toEqual([500, expect.stringContaining(name)]);
});
