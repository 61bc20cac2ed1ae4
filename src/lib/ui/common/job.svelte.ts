import type { JobProgress } from '$lib/core/job-progress';
import { Attempt } from './attempt.svelte';
import { engine } from '../engine.svelte';

const POLL_MS = 250;

/** Long work in the worker, one at a time, with its progress. A quick one never shows any. */
export class Job extends Attempt {
  progress = $state.raw<JobProgress>();
  #ticket = '';

  /** Cancelling is no error. */
  async follow(work: (ticket: string) => Promise<unknown>): Promise<void> {
    const ticket = (this.#ticket = crypto.randomUUID());
    const poll = async (): Promise<void> => {
      const progress = await engine.call('jobProgress', ticket);
      if (this.busy) this.progress = progress;
    };
    const timer = setInterval(() => poll().catch(() => undefined), POLL_MS);
    await this.run(() => work(ticket));
    clearInterval(timer);
    this.progress = undefined;
    if (this.error?.code === 'job.cancelled') this.error = undefined;
  }

  cancel(): void {
    void engine.call('cancelJob', this.#ticket);
  }
}
