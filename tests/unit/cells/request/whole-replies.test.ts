import { gzipSync } from 'node:zlib';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { directTransport } from '$lib/io/http/direct';
import { upstreamTransport } from '../../../../src/server/upstream';
import { runNotebook, tableRows } from '../../../support/harness';
import { startProxy } from '../../../support/proxy';
import { listen } from '../../../support/servers';
import { notebook } from '../../../support/notebooks';

const upstream = upstreamTransport({ routes: new Map() });
afterAll(upstream.close);

async function served(handler) {
  const server = await listen(handler);
  onTestFinished(server.close);
  return server.address;
}

/** Node's fetch, like a browser's, follows redirects and takes compressed data that stops short. */
const WAYS = {
  command: async (handler) => ({ url: await served(handler), transport: upstream }),
  direct: async (handler) => ({ url: await served(handler), transport: directTransport('https://app.test') }),
  async proxy(handler) {
    const { send } = await startProxy({ handler });
    return { url: 'http://a.test', transport: { send: ({ url, ...call }) => send(url, call) } };
  }
};

const types = [{ id: 'Item', attributes: { code: { type: 'text', required: true } }, keys: [['code']] }];
const saving = (mode) => ({ id: 'keep', kind: 'save', table: 'Item', mode, map: { code: 'id' } });

async function load(way, handler, { request = {}, after = [] } = {}) {
  const { url, transport } = await WAYS[way](handler);
  const cells = [
    { id: 'ask', kind: 'request', url: `${url}/list`, attempts: 2, ...request },
    { id: 'rows', kind: 'extract', format: 'csv', fields: { id: 'text' } },
    ...after
  ];
  const { error, rows, workspace } = await runNotebook(notebook(cells, { types }), { transport });
  return { outcome: error ?? rows('rows').join(), workspace };
}

const outcome = async (...args: Parameters<typeof load>) => (await load(...args)).outcome;
const sized = (text) => (_, response) => response.writeHead(200, { 'content-length': text.length }).end(text);
const unsized = (text) => (request) => request.socket.end(`HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n${text}`);
const zipped = (bytes) => (_, response) => response.writeHead(200, { 'content-encoding': 'gzip' }).end(bytes);
const replacing = { after: [saving('replace')] };

describe.each(Object.keys(WAYS))('in the way “%s”', (way) => {
  const redirecting = (status, methods) => (request, response) => {
    methods.push(request.method);
    if (request.url === '/list') response.writeHead(status, { location: '/moved' }).end();
    else sized(request.method === 'POST' ? 'id\npaid\n' : 'id\npaid\ndraft\n')(request, response);
  };
  const body = '{"status": "paid"}';

  test.each([301, 302])('a POST that is redirected with %i fails, and names the address', async (status) => {
    const methods = [];
    expect(await outcome(way, redirecting(status, methods), { request: { body } })).toMatch(/to http:\S+\/moved/);
    expect(methods).toEqual(way === 'direct' ? ['POST', 'GET'] : ['POST']);
  });

  test('a GET follows, and so does a POST whose service redirects to its result', async () => {
    expect(await outcome(way, redirecting(301, []))).toBe('paid,draft');
    expect(await outcome(way, redirecting(302, []), { request: { body, redirectsToResult: true } })).toBe('paid,draft');
  });

  test('delimited text with a length needs no last line break, and can replace', async () =>
    expect(await outcome(way, sized('id\na\nb'), replacing)).toBe('a,b'));

  test('with no length it must end its last row, unless it is declared whole', async () => {
    expect(await outcome(way, unsized('id\na\nb'))).toMatch(/2 attempts.*may be cut short/);
    expect(await outcome(way, unsized('id\na\nb\n'), { after: [saving('upsert')] })).toBe('a,b');
    expect(await outcome(way, unsized('id\na\nb'), { ...replacing, request: { assumeWhole: true } })).toBe('a,b');
  });

  test('and even then it feeds no replace', async () => {
    const { outcome: error, workspace } = await load(way, unsized('id\na\n'), replacing);
    expect([error, await tableRows(workspace, 'Item')]).toEqual([expect.stringContaining('“keep” deletes'), []]);
  });

  test.each([5, 6])('nor does a gzip stream that is cut after %i bytes of text', async (length) => {
    const cut = gzipSync('id\na\nb\nc\n', { level: 0 }).subarray(0, 15 + length);
    expect(await outcome(way, zipped(cut), replacing)).toMatch(/cut short|broke/);
  });

  test('nor does one page of a list that links to the next', async () => {
    const linking = (request, response) => sized('id\na\n')(request, response.setHeader('link', '<?p=2>; rel=next'));
    expect(await outcome(way, linking, replacing)).toContain('links to a next page');
    expect(await outcome(way, linking)).toContain('links to a next page');
  });
});

test('a whole gzip stream is proved by its checksum or, in a direct call, by the length of the plain text', async () => {
  const text = 'id\na\nb';
  const handler = (request, response) =>
    (request.headers.range ? sized(text) : zipped(gzipSync(text)))(request, response);
  for (const way of Object.keys(WAYS)) expect(await outcome(way, handler, replacing)).toBe('a,b');
});

test('a save is fed through other cells, but not by a reply that it does not read', async () => {
  const other = { id: 'other', kind: 'read', table: 'Item' };
  const deleting = { ...saving('delete'), map: { code: 'code' } };
  const missing = {
    id: 'gone',
    kind: 'transform',
    steps: [{ kind: 'join', type: 'anti', with: 'rows', on: { code: 'id' } }]
  };
  expect(await outcome('command', unsized('id\na\n'), { after: [other, missing, deleting] })).toContain('deletes');
  expect(await outcome('command', unsized('id\na\n'), { after: [other, deleting] })).toBe('a');
});
