import { expect, onTestFinished, test } from 'vitest';
import { directTransport } from '$lib/transport/direct';
import { proxyTransport } from '$lib/transport/proxy';
import { startServer } from '../../../src/server/server';
import { temporaryFolder } from '../../support/folders';
import { failureOf, runNotebook } from '../../support/harness';
import { startFtpServer } from '../../support/services';
import { notebook } from '../engine/notebooks';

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
