import { message } from '$lib/messages/message';
import { within } from './error';
import { nextTask } from './time/next-task';

const BATCH = 1000;
const YIELD_EVERY_MS = 25;

/** Gives a function that lets Cancel, timers and the page in, if long work has kept them out. */
export function eventLoopYielder(): (signal: AbortSignal) => Promise<void> {
  let yieldedAt = performance.now();
  let listening = false;
  return async (signal) => {
    // Work that waits for replies lets others in anyway. This timer learns of that, and saves it the pause.
    if (!listening) {
      listening = true;
      setTimeout(() => ([listening, yieldedAt] = [false, performance.now()]), YIELD_EVERY_MS / 2);
    }
    if (performance.now() - yieldedAt > YIELD_EVERY_MS) {
      await nextTask();
      yieldedAt = performance.now();
    }
    signal.throwIfAborted();
  };
}

export interface Yielding {
  yieldToEventLoop(): Promise<void>;
}

/** Walks over a long list, and stays open to Cancel. */
export async function forEach<T>(
  list: Iterable<T>,
  context: Yielding,
  work: (entry: T, index: number) => void
): Promise<void> {
  let index = 0;
  for (const entry of list) {
    if (index % BATCH === BATCH - 1) await context.yieldToEventLoop();
    work(entry, index++);
  }
}

/** Maps rows, names the row in a failure, and stays open to Cancel. */
export async function mapRows<From, To>(
  rows: readonly From[],
  context: Yielding,
  map: (row: From, index: number) => To
): Promise<To[]> {
  const mapped: To[] = [];
  for (let index = 0; index < rows.length;) {
    if (index > 0) await context.yieldToEventLoop();
    const end = Math.min(index + BATCH, rows.length);
    within(
      (cause) => message('at.row', { row: index + 1, cause }),
      () => {
        for (; index < end; index++) mapped.push(map(rows[index], index));
      }
    );
  }
  return mapped;
}
