import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const fromRoot = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const LOADBOOK = fromRoot('src/cli/loadbook.js');

export async function withFolder(work) {
  const folder = mkdtempSync(join(tmpdir(), 'loadbook-bench-'));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Gives `work` the address of a Node program that prints one once it listens. */
export async function withServer(args, work) {
  const child = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'inherit'] });
  try {
    const address = await new Promise((resolve, reject) => {
      child.stdout.on('data', (data) => resolve(/http:\S+/.exec(String(data))?.[0]));
      child.on('exit', (code) => reject(new Error(`${args[0]} exited with ${code}`)));
    });
    return await work(address);
  } finally {
    child.kill();
  }
}

/** Runs a Node program to its end, and gives its output and how long it lived. */
export async function runProgram(args) {
  const started = performance.now();
  const child = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'pipe'] });
  const [output, errors, [code]] = await Promise.all([
    child.stdout.toArray(),
    child.stderr.toArray(),
    once(child, 'exit')
  ]);
  const seconds = (performance.now() - started) / 1000;
  if (code !== 0)
    throw new Error(`${args.join(' ')} exited with ${code}: ${Buffer.concat(errors).toString().slice(-1000)}`);
  return { seconds, output: Buffer.concat(output).toString() };
}
