import { existsSync, readFileSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { EXAMPLES } from '$lib/examples';
import { pingProxy, proxyTransport } from '$lib/io/http/proxy/proxy';
import { expectedLines, startBank } from '../../support/bank';
import { command, startCommand } from '../../support/command';
import { temporaryFolder } from '../../support/folders';
import { runNotebook, tableRows } from '../../support/harness';
import { BUILT_APP, listen } from '../../support/servers';

async function serve(args, options) {
  const { child, output, result } = startCommand(['serve', '--port', '0', ...args], options);
  onTestFinished(() => void child.kill());
  const [address] = await vi.waitUntil(() => /http:\S+(?=\n)/.exec(output.stdout), { timeout: 60_000 });
  return { address, output, stop: () => child.kill() && result };
}

test('a notebook loads through the proxy, which prints its address and nothing else', async () => {
  const bank = await startBank();
  onTestFinished(bank.close);
  const token = 'a token of some length';
  const { address, stop } = await serve(bank.route, { env: { LOADBOOK_PROXY_TOKEN: token } });
  const load = (given) =>
    runNotebook(EXAMPLES.get('cbr-rates'), {
      entries: { LOAD_FROM_DT: '2025-01-03', LOAD_TO_DT: '2025-01-05' },
      transport: proxyTransport({ address, token: given, appOrigin: address })
    });
  expect((await load('wrong')).error).toMatch(/^The proxy needs a token/);
  const rows = await tableRows((await load(token)).workspace, 'CurrencyRate');
  expect(rows.map((row) => row.join())).toEqual(expectedLines('2025-01-03', '2025-01-05').slice(1));
  const { stdout, stderr } = await stop();
  expect(stdout).toMatch(/^Loadbook is at http:\/\/localhost:\d+\n$/);
  expect(stderr).not.toContain(token);
});

test('told of an outside origin, it prints a token that its proxy takes', async () => {
  const { address, output } = await serve(['--origin', 'https://app.test']);
  const ping = (token) => pingProxy({ address, token, appOrigin: address }, new AbortController().signal);
  await expect(ping('')).rejects.toMatchObject({ kind: 'token' });
  expect(await ping(/token: (\w+)\n/.exec(output.stdout)[1])).toContain('https://www.cbr.ru');
});

test.skipIf(!existsSync(`${BUILT_APP}/index.html`))('from any folder it serves the app, not that folder', async () => {
  const { address } = await serve([], { cwd: temporaryFolder({ 'index.html': 'Mine', 'mine.txt': 'Mine' }).root });
  expect(await (await fetch(address)).text()).toBe(readFileSync(`${BUILT_APP}/index.html`, 'utf8'));
  expect((await fetch(`${address}/mine.txt`)).status).toBe(404);
});

test('a port that is in use ends the command with 1', async () => {
  const other = await listen(() => {});
  onTestFinished(other.close);
  const { port } = new URL(other.address);
  const stderr = expect.stringContaining(`Error: Port ${port} is in use.`);
  expect(await command(['serve', '--port', port])).toEqual({ code: 1, stdout: '', stderr });
});

test.each([
  [['--port', '65536'], 'Error: --port takes a number from 0 to 65535.\n'],
  [['--port', '0', '--host', ''], 'Error: --host needs a value. See loadbook --help.\n']
])('serve %j is refused', async (args, stderr) => {
  expect(await command(['serve', ...args])).toEqual({ code: 1, stdout: '', stderr });
});

test('--help prints the usage with 0, and an unknown command with 2', async () => {
  const usage = expect.stringMatching(/^Usage:\n {2}loadbook run NOTEBOOK/);
  expect(await command(['--help'])).toEqual({ code: 0, stdout: usage, stderr: '' });
  expect(await command(['start'])).toEqual({ code: 2, stdout: '', stderr: usage });
});
