import { expose } from 'comlink';
import { reasonOf } from '$lib/core/error';
import { answer, type Api } from './api';
import type { Ready, Result } from './protocol';
import { startSync } from './sync/api';

expose(async (method: keyof Api, ...args: unknown[]): Promise<Result<unknown>> => {
  try {
    return { ok: true, value: await answer(method, args) };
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
