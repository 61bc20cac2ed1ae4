import { onDestroy } from 'svelte';
import { Attempt } from '../common/attempt.svelte';
import { engine } from '../engine.svelte';

/** A preview or a verification, which can take long. It is cancelled when its component goes. */
export class RuleInspection<T> {
  findings = $state.raw<T>();
  readonly attempt = new Attempt();
  readonly #ticket = crypto.randomUUID();

  constructor(ask: (ticket: string) => Promise<T>) {
    void this.attempt.run(async () => (this.findings = await ask(this.#ticket)));
    onDestroy(() => void engine.call('cancelInspection', this.#ticket).catch(() => undefined));
  }
}
