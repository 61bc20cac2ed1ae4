import { once } from 'node:events';
import { connect } from 'node:net';
import { describe, expect, onTestFinished, test } from 'vitest';
import { directTransport } from '$lib/io/http/direct';
import { proxyTransport } from '$lib/io/http/proxy/proxy';
import { startServer } from '../../../src/server/server';
import { upstreamTransport } from '../../../src/server/upstream';
import { command } from '../../support/command';
import { temporaryFolder } from '../../support/folders';
import { hasOpenssl, startFtpsServer } from '../../support/ftps';
import { failureOf, runNotebook } from '../../support/harness';
import { PUBLIC } from '../../support/proxy';
import { startFtpServer } from '../../support/services';
import { notebook } from '../../support/notebooks';

/** A request for a path on a real FTP server, made through `loadbook serve`. */
async function download(path, { listed = true, password = undefined, cell = {}, ...options } = {}) {
  const { root } = temporaryFolder({ 'курсы 1.csv': 'code;rate\nUSD;101,6797\n' });
  const ftp = await startFtpServer(root);
  const allow = listed ? [ftp.address] : [];
  const { address, close } = await startServer({
    host: '127.0.0.1',
    port: 0,
    folder: root,
    allow,
    routes: new Map(),
    origins: []
  });
  onTestFinished(async () => void (await Promise.all([close(), ftp.close()])));
  const auth = password && { kind: 'basic', user: 'ann', secret: 'PASS' };
  const cells = [
    { id: 'ask', kind: 'request', url: ftp.address + path, auth, ...cell },
    { id: 'rows', kind: 'extract', format: 'csv', fields: { code: 'text', rate: 'decimal' } }
  ];
  const run = await runNotebook(notebook(cells), {
    transport: proxyTransport({ address: address.replace('localhost', '127.0.0.1'), token: '', appOrigin: address }),
    secrets: async () => [{ name: 'PASS', value: password ?? 'unused', origins: [ftp.address] }],
    ...options
  });
  return { ...run, logins: ftp.logins };
}

test.each([
  [undefined, 'anonymous'],
  ['letmein', 'ann']
])('a file comes from a listed server, with the password %s', async (password, user) => {
  const { error, rows, logins } = await download('/курсы 1.csv', { password });
  expect([error, logins]).toEqual([undefined, [user]]);
  expect(rows('rows')).toEqual([['USD', '101.6797']]);
});

test.each([
  ['/none.csv', {}, /refused: 5\d\d/, 1],
  ['/курсы 1.csv', { password: 'a guess' }, /refused: 530/, 1],
  ['/курсы 1.csv', { listed: false }, /is not listed. Add `--allow ftp:/, 0],
  ['/a%0D%0ADELE b', {}, /cannot be sent/, 0],
  ['/a.csv', { transport: directTransport('http://localhost') }, /A browser cannot read FTP/, 0]
])('%s with %j fails, and is not asked again', async (path, options, words, count) => {
  const { error, logins } = await download(path, options);
  expect([error, logins.length]).toEqual([expect.stringMatching(words), count]);
});

test('FTP only reads', async () => {
  expect(await failureOf(() => download('/a.csv', { cell: { method: 'DELETE' } }))).toContain('gives one file');
});

describe.skipIf(!hasOpenssl)('a password', () => {
  const FAR = 'ftp://files.test';

  /** A download from a name that resolves to `address`. Whatever that is, the connection ends on loopback. */
  async function from(address, { tls, password = 'letmein', plainFtp = [] }) {
    const { port, commands } = await startFtpsServer({ tls });
    const network = {
      resolve: async () => [{ address, family: 4 }],
      async connect() {
        const socket = connect(port, '127.0.0.1');
        await once(socket, 'connect');
        return socket;
      }
    };
    const transport = upstreamTransport({ routes: new Map(), ftp: new Set([FAR]), plainFtp, network });
    const headers = password ? { authorization: `Basic ${btoa(`ann:${password}`)}` } : {};
    const outcome = await transport
      .send({ url: `${FAR}/a.csv`, method: 'GET', headers }, new AbortController().signal)
      .then(
        ({ bytes }) => Buffer.from(bytes).toString(),
        ({ kind }) => kind
      );
    return [outcome, ...commands.filter((line) => / (USER|PASS) /.test(line))];
  }

  test('does not go in clear off this machine, nor to a server whose certificate is not trusted', async () => {
    expect(await from(PUBLIC, { tls: false })).toEqual(['ftpClear']);
    expect(await from('10.0.0.5', { tls: false, plainFtp: ['ftp://other.test'] })).toEqual(['ftpClear']);
    expect(await from(PUBLIC, { tls: true })).toEqual(['ftpTls']);
  });

  test.each([true, false])('goes in clear on loopback, or where the operator says (TLS: %s)', async (tls) => {
    const inClear = ['clear file', 'clear USER ann', 'clear PASS letmein'];
    expect(await from('127.0.0.1', { tls })).toEqual(inClear);
    expect(await from(PUBLIC, { tls, plainFtp: [FAR] })).toEqual(inClear);
    expect((await from(PUBLIC, { tls, password: '' })).slice(0, 2)).toEqual(['clear file', 'clear USER anonymous']);
  });

  test('and the file go over TLS from the command, unless --plain-ftp names the server', async () => {
    const { port, commands, certificate } = await startFtpsServer({ tls: true });
    const origin = `ftp://localhost:${port}`;
    const auth = { kind: 'basic', user: 'ann', secret: 'PASS' };
    const { path } = temporaryFolder({
      'n.yaml': notebook([{ id: 'ask', kind: 'request', url: `${origin}/a`, auth }])
    });
    const env = { NODE_EXTRA_CA_CERTS: certificate, LOADBOOK_SECRET_PASS: 'letmein', LOADBOOK_ORIGINS_PASS: origin };
    const run = async (...args) =>
      (await command(['run', path('n.yaml'), '--allow', origin, '--print', 'ask', ...args], { env })).stdout;
    expect(await run()).toBe('TLS file');
    expect(commands.filter((line) => line.startsWith('clear'))).toEqual(['clear AUTH TLS']);
    expect(commands).toContain('TLS PASS letmein');
    expect(await run('--plain-ftp', origin)).toBe('clear file');
  });
});
