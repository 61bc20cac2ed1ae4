import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { LOADBOOK, OWN_ENVIRONMENT } from './servers';

/** Starts the built `loadbook`, in English unless `env` says otherwise. `result` resolves when it has ended. */
export function startCommand(args, { env = {}, cwd = undefined } = {}) {
  const child = spawn(process.execPath, [LOADBOOK, ...args], {
    cwd,
    env: { ...process.env, LC_ALL: 'C', ...OWN_ENVIRONMENT, ...env },
    stdio: ['ignore', 'pipe', 'pipe']
  });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));
  return { child, output, result: once(child, 'close').then(([code]) => ({ code, ...output })) };
}

export const command = (args, options?) => startCommand(args, options).result;

export const days = (from, to) => ['--set', `LOAD_FROM_DT=${from}`, '--set', `LOAD_TO_DT=${to}`];
