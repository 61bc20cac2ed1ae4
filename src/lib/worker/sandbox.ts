import type { Report } from '$lib/sandbox/sandbox';
import { supervisedSandbox } from '$lib/sandbox/supervisor';

export const workerSandbox = supervisedSandbox((report) => {
  const worker = new Worker(new URL('./sandbox.worker.ts', import.meta.url), { type: 'module' });
  worker.addEventListener('message', ({ data }: MessageEvent<Report>) => report(data));
  worker.addEventListener('error', (event) => {
    // Left alone, it would also be reported as an error of the engine's own worker.
    event.preventDefault();
    report({ kind: 'crashed', detail: event.message ?? event.type });
  });
  return { post: (job) => worker.postMessage(job), stop: () => worker.terminate() };
});
