import { expect, test } from 'vitest';
import { temporaryFolder } from '../../support/folders';
import { failureOf } from '../../support/harness';
import { startProxy } from '../../support/proxy';

function startApp() {
  const { path } = temporaryFolder({
    'app/index.html': '<p>App',
    'app/_app/immutable/a.js': 'code',
    'secret.txt': 'secret',
    'app-old/secret.txt': 'secret'
  });
  return startProxy({ folder: path('app') });
}

test('the page is served fresh, and may not be framed', async () => {
  const { raw } = await startApp();
  const headers = {
    'content-type': 'text/html; charset=utf-8',
    'cache-control': 'no-cache',
    'x-frame-options': 'DENY'
  };
  expect(await raw('GET', '/?a=1')).toMatchObject({ status: 200, text: '<p>App', headers });
  expect(await raw('HEAD', '/')).toMatchObject({ status: 200, text: '', headers });
});

test('a built file is cached for good, but its absence is not', async () => {
  const { raw } = await startApp();
  expect(await raw('GET', '/_app/immutable/a.js')).toMatchObject({
    text: 'code',
    headers: { 'content-type': 'text/javascript; charset=utf-8', 'cache-control': 'max-age=31536000, immutable' }
  });
  expect(await raw('GET', '/_app/immutable/b.js')).toMatchObject({
    status: 404,
    headers: { 'cache-control': 'no-cache' }
  });
});

test('the app is told that its proxy is beside it', async () => {
  expect((await (await startApp()).raw('GET', '/loadbook.config.json')).text).toBe('{"proxy":"."}');
});

test.each([
  '/../secret.txt',
  '/%2e%2e/secret.txt',
  '/..%2fsecret.txt',
  '/..%5csecret.txt',
  '/%252e%252e/secret.txt',
  '/_app/../../secret.txt',
  '//../app-old/secret.txt',
  '/index.html%00',
  '/%E0%A4%A'
])('%s finds nothing', async (path) => {
  const { status, text } = await (await startApp()).raw('GET', path);
  expect(`${status} ${text}`).toMatch(/^(400 |404 404 Not Found)$/);
});

test('a port that is in use is an error, never a reason to take another', async () => {
  const { port } = new URL((await startProxy()).address);
  expect(await failureOf(() => startProxy({ port: Number(port) }))).toMatch(`Port ${port} is in use.`);
});
