import { expose } from 'comlink';
import { reasonOf } from '$lib/model/error';
import { api } from './api';
import type { Ready, Result } from './protocol';
import { startSync } from './sync';

expose(async (method: keyof typeof api, ...args: unknown[]): Promise<Result<unknown>> => {
  try {
    return { ok: true, value: await (api[method] as (...values: unknown[]) => unknown)(...args) };
  } catch (error) {
    return { ok: false, reason: reasonOf(error) };
  }
});

const ready: Ready = { lock: `loadbook/worker/${crypto.randomUUID()}` };
void navigator.locks.request(ready.lock, () => {
  postMessage(ready);
  return new Promise(() => undefined);
});

startSync();
