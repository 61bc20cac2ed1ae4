import type { Query } from '../engine.svelte';

const ASK_EVERY_MS = 3000;

/** A tab that dies commits nothing, so an answer that shows a run as running is asked for again and again. */
export function recheckWhileRunning<T>(query: Query<T>, showsRunning: (value: T) => boolean): void {
  const running = $derived(query.value !== undefined && showsRunning(query.value));
  $effect(() => {
    if (!running) return;
    const timer = setInterval(() => query.refresh(), ASK_EVERY_MS);
    return () => clearInterval(timer);
  });
}
