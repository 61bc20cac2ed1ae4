import type { JobProgress } from '$lib/core/job-progress';

const underWay = new Map<string, JobProgress>();

/** `ticket` is the page's name for this work, by which it follows and cancels it. */
export async function followed<T>(ticket: string, work: (progress: JobProgress) => Promise<T>): Promise<T> {
  const progress = { done: 0, total: 0 };
  underWay.set(ticket, progress);
  return work(progress).finally(() => underWay.delete(ticket));
}

const jobProgress = (ticket: string): JobProgress | undefined => underWay.get(ticket);

function cancelJob(ticket: string): void {
  const progress = underWay.get(ticket);
  if (progress) progress.cancelled = true;
}

/** Calls that are under way, each under a name by which a later call can cancel it. */
export class Cancellable {
  readonly #calls = new Set<{ name: string; controller: AbortController }>();

  async run<T>(name: string, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const call = { name, controller: new AbortController() };
    this.#calls.add(call);
    try {
      return await work(call.controller.signal);
    } finally {
      this.#calls.delete(call);
    }
  }

  /** Cancels every call of this name. */
  cancel(name: string): void {
    for (const call of this.#calls) if (call.name === name) call.controller.abort();
  }
}

export const jobsApi = { jobProgress, cancelJob };
