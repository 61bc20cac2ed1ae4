import { expect, onTestFinished, test } from 'vitest';
import { FIRST_NOTEBOOK } from '$lib/examples/first';
import { proxyTrouble, testConnection, transportFor } from '$lib/services/connection/connection';
import { workspaceHost } from '$lib/services/connection/host';
import { openSqliteStorage } from '$lib/store/backends/sqlite-storage';
import { Workspace } from '$lib/store/workspace';
import { envelope, expectedLines, startBank } from '../../../support/bank';
import { english } from '../../../support/editor-session';
import { failureOf, NOW, runNotebook, tableRows } from '../../../support/harness';
import { listen, startLoadbook } from '../../../support/servers';

const TOKEN = 'a token of the tests';

const closing = async (starting) => {
  const server = await starting;
  onTestFinished(() => void server.close());
  return server;
};

/** The settings of a page that `loadbook serve` has served, and the bank behind its proxy. */
async function served(intercept?) {
  const bank = await closing(startBank(intercept));
  const app = await closing(startLoadbook(bank.route, { LOADBOOK_PROXY_TOKEN: TOKEN }));
  const { origin } = new URL(app.address);
  const connection = {
    mode: 'preset',
    appUrl: `${origin}/`,
    address: origin,
    token: TOKEN,
    presetToken: TOKEN
  } as const;
  // Named outright, since with no preset the calls would go direct.
  const transport = transportFor({ ...connection, mode: 'proxy' });
  const load = (from, to, source = FIRST_NOTEBOOK) =>
    runNotebook(source, { transport, entries: { LOAD_FROM_DT: from, LOAD_TO_DT: to } });
  return { bank, app, connection, load };
}

const lines = async (workspace) => (await tableRows(workspace, 'CurrencyRate')).map((row) => row.join());

test('through the proxy, a load gives the same table after failures that pass, and stops at a fault', async () => {
  const fault = envelope(
    '<s:Fault><faultcode>s:Server</faultcode><faultstring>Closed &lt;b&gt;</faultstring></s:Fault>'
  );
  const failures = {
    '2024-12-30': (response) => response.writeHead(503, { 'retry-after': '1' }).end(),
    '2024-12-31': (response) => response.end('<!DOCTYPE html><html><title>Are you a robot?</title></html>'),
    '2025-01-01': (response, body) => response.end(body.slice(0, 700)),
    '2025-01-02': (response) => response.destroy(),
    '2025-01-03': (response) => response.writeHead(429).end()
  };
  const { bank, load } = await served(({ day, attempt, response, body }) =>
    day === '2025-01-05' ? response.writeHead(500).end(fault) : attempt === 1 && failures[day]?.(response, body)
  );
  const { workspace, error, record } = await load('2024-12-29', '2025-01-06');
  expect(await lines(workspace)).toEqual(expectedLines('2024-12-29', '2025-01-04').slice(1));
  expect(bank.days.filter((day) => day < '2025-01-05')).toHaveLength(12);
  expect([error, record.error.cell]).toEqual([expect.stringContaining('Closed <b>'), 'request']);
});

test('the proxy’s troubles name their fix: an origin that it refuses, a missing token, a stopped server', async () => {
  let calls = 0;
  const other = await closing(listen((_, response) => response.end(String(++calls))));
  const { app, connection, load } = await served();
  expect((await testConnection(connection)).allowed).toContain('https://www.cbr.ru');
  const { error } = await load(
    '2025-01-10',
    '2025-01-10',
    FIRST_NOTEBOOK.replace('url: https://www.cbr.ru', `url: ${other.address}`)
  );
  expect([error, calls]).toEqual([expect.stringContaining(`npx loadbook serve --allow ${other.address}`), 0]);
  expect(english(await proxyTrouble({ ...connection, presetToken: '' }))).toContain('token');
  await app.close();
  expect(english(await proxyTrouble(connection))).toContain(`npx loadbook serve --port ${new URL(app.address).port}\``);
});

test('calls go direct where no preset is hosted, and a wrong preset or address is refused', async () => {
  const { address } = await closing(
    listen(({ url }, response) => response.writeHead(url.startsWith('/bad/') ? 200 : 404).end('<html>'))
  );
  const connection = { mode: 'preset', appUrl: `${address}/`, address: '', token: '', presetToken: '' } as const;
  expect(await testConnection(connection)).toBeUndefined();
  expect(await failureOf(() => testConnection({ ...connection, appUrl: `${address}/bad/` }))).toContain(
    'loadbook.config.json'
  );
  await expect(testConnection({ ...connection, mode: 'proxy', address: 'proxy' })).rejects.toMatchObject({
    reason: { code: 'call.badProxyAddress' }
  });
});

test.each([false, true])('a workspace reaches real services and mail unless it is a sample (%s)', async (sample) => {
  const workspace = await Workspace.open(await openSqliteStorage(), { sample, now: () => NOW });
  const platform = { transport: { paced: true }, mail: async () => undefined };
  const host = workspaceHost(workspace, platform);
  expect([host.sample, host.transport === platform.transport, host.mail]).toEqual([
    sample,
    !sample,
    sample ? undefined : platform.mail
  ]);
});
