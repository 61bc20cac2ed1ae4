import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';

const fromRoot = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export const LOADBOOK = fromRoot('src/cli/loadbook.js');
export const BUILT_APP = fromRoot('dist/app');

/** Keeps a started program from the token, the proxies and the remembered origins of whoever runs the tests. */
export const OWN_ENVIRONMENT = {
  LOADBOOK_PROXY_TOKEN: '',
  LOADBOOK_HOME: fromRoot('test-results/home'),
  ...Object.fromEntries(
    ['http_proxy', 'https_proxy', 'no_proxy'].flatMap((name) => [
      [name, ''],
      [name.toUpperCase(), '']
    ])
  )
};

/** Reference material that is not part of the project. Tests that need it are skipped where it is absent. */
export const reference = (path) => fromRoot(`../shared/${path}`);
export const hasReference = existsSync(reference('bank/server.mjs'));

/** An HTTP server on a free loopback port. */
export async function listen(handler) {
  const server = createServer(handler).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    address: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => server.close().closeAllConnections()
  };
}

/** A Node program that prints its address once it listens. */
export async function startProgram(args, env = {}) {
  const child = spawn(process.execPath, args, {
    env: { ...process.env, LC_ALL: 'C', ...OWN_ENVIRONMENT, ...env },
    stdio: ['ignore', 'pipe', 'inherit']
  });
  const address = await new Promise<string>((resolve, reject) => {
    let printed = '';
    child.stdout.on('data', (data) => {
      const found = /http:\S+(?=\s)/.exec((printed += data));
      if (found) resolve(found[0]);
    });
    child.on('exit', (code) => reject(new Error(`${args[0]} exited with ${code}`)));
  });
  const exited = once(child, 'exit');
  return { address, close: () => (child.kill(), exited) };
}

export const startLoadbook = (args = [], env = {}) => startProgram([LOADBOOK, 'serve', '--port', '0', ...args], env);
export const startStandIn = (args = []) => startProgram([reference('bank/server.mjs'), ...args]);
