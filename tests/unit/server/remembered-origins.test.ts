import { expect, test } from 'vitest';
import { directTransport } from '$lib/io/http/direct';
import { changeProxyOrigins } from '$lib/io/http/proxy/proxy';
import { CALL_HEADER, encodeHeader } from '$lib/io/http/proxy/proxy-protocol';
import { HomeFile } from '../../../src/cli/home';
import { temporaryFolder } from '../../support/folders';
import { failureOf, runNotebook } from '../../support/harness';
import { notebook } from '../../support/notebooks';
import { PUBLIC, startProxy } from '../../support/proxy';

const NEW = 'http://new.test';
const TOKEN = 'a token of sixteen or more';

const fileWith = (text = '') => new HomeFile('origins', { LOADBOOK_HOME: temporaryFolder({ origins: text }).root });

async function start(originsFile, options: Parameters<typeof startProxy>[0] = {}) {
  const proxy = await startProxy({ originsFile, ...options });
  const at = { address: proxy.address, token: options.token ?? '', appOrigin: proxy.address };
  return { ...proxy, change: (change) => changeProxyOrigins(at, change, new AbortController().signal) };
}

test('an origin that the user allows is called, after a restart too, until it is taken back', async () => {
  const file = fileWith();
  const first = await start(file);
  await expect(first.send(NEW)).rejects.toMatchObject({ kind: 'notAllowedYet', origin: NEW });
  expect(await first.change({ allow: NEW })).toEqual([NEW]);
  expect((await first.send(NEW)).status).toBe(200);

  const second = await start(file);
  expect((await second.send(NEW)).status).toBe(200);
  expect(await second.change({ forget: NEW })).toEqual([]);
  await expect(second.send(NEW)).rejects.toMatchObject({ kind: 'notAllowedYet' });
  expect(await file.read()).toBe('');
});

test.each([
  ['http://localhost:8080', 'originRefused'],
  ['http://10.0.0.5', 'originRefused'],
  ['http://[fe80::1]', 'originRefused'],
  ['http://erp', 'originRefused'],
  ['http://erp.corp', 'originRefused'],
  ['ftp://files.test', 'originRefused'],
  ['http://new.test/path', 'originRefused'],
  ['http://inner.test', 'privateAddress'],
  ['http://link.test', 'forbiddenAddress']
])('%s cannot be allowed in the app', async (allow, kind) => {
  const file = fileWith();
  const { change } = await start(file, { dns: { 'inner.test': [PUBLIC, '10.0.0.5'], 'link.test': ['169.254.1.1'] } });
  await expect(change({ allow })).rejects.toMatchObject({ kind });
  expect(await file.read()).toBe('');
});

test('a remembered name cannot later lead to a private address, even one that the operator has listed', async () => {
  const file = fileWith(`${NEW}\nhttp://localhost:8080\n`);
  const { send, connections } = await start(file, { allow: ['http://10.0.0.5'], dns: { 'new.test': ['10.0.0.5'] } });
  await expect(send(NEW)).rejects.toMatchObject({ kind: 'privateAddress' });
  await expect(send('http://localhost:8080')).rejects.toMatchObject({ kind: 'originRefused' });
  expect(connections).toEqual([]);
});

test('a shared server, and a forwarded request, have only the operator’s list', async () => {
  const file = fileWith(NEW);
  for (const options of [{ token: TOKEN }, { token: TOKEN, origins: ['https://app.test'] }]) {
    const { send, change } = await start(file, options);
    await expect(send(NEW)).rejects.toMatchObject({ kind: 'originRefused' });
    await expect(change({ allow: 'http://other.test' })).rejects.toMatchObject({ kind: 'sharedList' });
  }
  let token;
  const { raw, connections } = await start(file, { onToken: (made) => (token = made) });
  const forwarded = (call) =>
    raw('POST', '/proxy', { [CALL_HEADER]: encodeHeader(call), via: '1.1 gate', authorization: `Bearer ${token}` });
  expect((await forwarded({ ping: true })).status).toBe(401);
  expect((await forwarded({ url: NEW, method: 'GET', headers: {} })).status).toBe(403);
  expect((await forwarded({ origins: { allow: 'http://other.test' } })).status).toBe(403);
  expect([connections, await file.read()]).toEqual([[], NEW]);
});

test('a notebook that calls the proxy itself cannot allow an origin', async () => {
  const file = fileWith();
  const { address } = await start(file);
  const headers = { 'X-Loadbook-Call': encodeHeader({ origins: { allow: NEW } }) };
  const cells = [{ id: 'ask', kind: 'request', method: 'POST', url: `${address}/proxy`, headers }];
  const { error } = await runNotebook(notebook(cells), { transport: directTransport(address) });
  expect([error, await file.read()]).toEqual([expect.stringContaining('a cell cannot send it'), '']);
});

test('a folder that cannot be written is named', async () => {
  const { change } = await start(
    new HomeFile('origins', { LOADBOOK_HOME: temporaryFolder({ file: '' }).path('file') })
  );
  expect(await failureOf(() => change({ allow: NEW }))).toMatch(/cannot be kept in .*origins \(EEXIST\)/);
});

test('a POST whose redirect is refused may have taken effect', async () => {
  const handler = (_, response) => response.writeHead(303, { location: NEW }).end();
  const { send } = await start(fileWith(), { handler });
  const transport = { paced: true, send: ({ url, ...call }) => send(url, call) };
  const { error } = await runNotebook(
    notebook([{ id: 'ask', kind: 'request', method: 'POST', url: 'http://a.test/' }]),
    { transport }
  );
  expect(error).toMatch(/not allowed yet.*may have taken effect/);
});
