import { Worker } from 'node:worker_threads';
import type { Report } from '$lib/sandbox/sandbox';
import { supervisedSandbox } from '$lib/sandbox/supervisor';

/** Its thread's file stands beside this one, in the source and in the bundle. An idle thread lets the process end. */
export const threadSandbox = supervisedSandbox((report) => {
  const thread = new Worker(new URL('./sandbox-thread.js', import.meta.url), { env: {}, execArgv: [] });
  thread.on('error', (error) => report({ kind: 'crashed', detail: String(error) }));
  thread.on('message', (message: Report) => {
    if (message.kind === 'returned') thread.unref();
    report(message);
  });
  return {
    post(job) {
      thread.ref();
      thread.postMessage(job);
    },
    stop: () => void thread.terminate()
  };
});
