import { createSubscriber } from 'svelte/reactivity';

const TICK_MS = 30_000;

const subscribe = createSubscriber((update) => {
  const timer = setInterval(update, TICK_MS);
  return () => clearInterval(timer);
});

/** The time, for what shows an age: it is drawn again twice a minute. */
export function wallClock(): number {
  subscribe();
  return Date.now();
}
