import type { Clock } from '$lib/core/time/clock';

/** Spaces out the calls to each origin. Runs that share a pacer share the service's limit. */
export class Pacer {
  readonly #lastCall = new Map<string, number>();

  constructor(readonly clock: Clock) {}

  /** Returns when a call may start. `wait` does the waiting, and may take longer than it is asked to. */
  async turn(origin: string, perSecond: number, wait: (ms: number) => Promise<void>): Promise<void> {
    for (;;) {
      const since = this.clock.now() - (this.#lastCall.get(origin) ?? -Infinity);
      // A clock that was set back must not hold the next call for that long.
      if (since < 0 || since >= 1000 / perSecond) break;
      await wait(Math.ceil(1000 / perSecond - since));
    }
    this.#lastCall.set(origin, this.clock.now());
  }
}
