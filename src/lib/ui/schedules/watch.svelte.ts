import type { PageSettings } from '$lib/worker/host';
import { engine, engineState } from '../engine.svelte';
import { connection, language } from '../preferences.svelte';

/** A worker that died is replaced at the next call, and this is how soon one comes. */
const REMIND_EVERY_MS = 60_000;

export function pageSettings(): PageSettings {
  return { connection: connection(), language: language() };
}

/** Has this tab's worker tend every workspace's schedules, and look at the clock whenever the page wakes. */
export function startScheduler(): void {
  $effect(() => {
    void engineState.died;
    const given = pageSettings();
    const wake = (): void => void engine.call('watchSchedules', given).catch(() => undefined);
    wake();
    const timer = setInterval(wake, REMIND_EVERY_MS);
    const listening = new AbortController();
    addEventListener('online', wake, listening);
    for (const event of ['visibilitychange', 'resume']) document.addEventListener(event, wake, listening);
    return () => {
      clearInterval(timer);
      listening.abort();
    };
  });
}
