import { fail } from '$lib/core/error';
import {
  DEFAULT_SECONDS,
  MEMORY_MEGABYTES,
  ThrownError,
  type SandboxJob,
  type Report,
  type Sandbox,
  type ScriptOptions
} from './sandbox';
import { watchAsync } from './watch-async';

/** A worker or a thread that runs `serve` of quickjs.js. */
export interface SandboxThread {
  post(job: SandboxJob): void;
  stop(): void;
}

type Ending = Exclude<Report, { kind: 'began' | 'log' }> | { kind: 'late' | 'cancelled' };

/** Runs scripts one at a time on a thread that stays warm, and replaces the thread after anything but a clean return. */
export function supervisedSandbox(start: (report: (report: Report) => void) => SandboxThread): Sandbox {
  let thread: SandboxThread | undefined;
  let hear: (report: Report) => void = () => {};
  let queue: Promise<unknown> = Promise.resolve();

  function attempt(
    job: SandboxJob,
    signal: AbortSignal,
    seconds: number,
    log: (line: string) => void
  ): Promise<Ending> {
    signal.throwIfAborted();
    return new Promise((resolve) => {
      let deadline: ReturnType<typeof setTimeout> | undefined;
      const cancel = (): void => end({ kind: 'cancelled' });
      const end = (ending: Ending): void => {
        clearTimeout(deadline);
        signal.removeEventListener('abort', cancel);
        hear = () => {};
        // WebAssembly never gives memory back.
        if (ending.kind !== 'returned' || ending.grown) {
          thread?.stop();
          thread = undefined;
        }
        resolve(ending);
      };
      hear = (report) => {
        if (report.kind === 'began') deadline = setTimeout(() => end({ kind: 'late' }), seconds * 1000);
        else if (report.kind === 'log') log(report.line);
        else end(report);
      };
      const own: SandboxThread = (thread ??= start((report) => thread === own && hear(report)));
      signal.addEventListener('abort', cancel);
      own.post(job);
    });
  }

  return {
    async run(code, input, signal, { seconds = DEFAULT_SECONDS, library = '', onLog }: ScriptOptions = {}) {
      signal.throwIfAborted();
      const log: string[] = [];
      const job = {
        code: watchAsync(code),
        library,
        input: JSON.stringify(input ?? null),
        megabytes: MEMORY_MEGABYTES
      };
      const turn = queue.then(() => attempt(job, signal, seconds, (line) => (log.push(line), onLog?.(line))));
      queue = turn.catch(() => {});
      const ending = await unlessAborted(turn, signal);
      switch (ending.kind) {
        case 'returned':
          return { value: ending.json === undefined ? undefined : JSON.parse(ending.json), log };
        case 'threw':
          throw new ThrownError(ending.text, ending.line);
        case 'cancelled':
          throw signal.reason;
        case 'late':
          return fail('script.late', { seconds });
        case 'outOfMemory':
          return fail('script.outOfMemory', { limit: MEMORY_MEGABYTES });
        case 'neverEnds':
          return fail('script.neverEnds');
        case 'crashed':
          return fail('script.crashed', { detail: ending.detail });
      }
    }
  };
}

/** A script that waits for its turn hears Cancel too. */
function unlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    signal.addEventListener('abort', abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}
