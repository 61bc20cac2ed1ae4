import { message } from '$lib/messages/message';
import { within } from './error';
import { nextTask } from './time/next-task';

const YIELD_EVERY_MS = 25;

/** How many rows to work on between yields: where each is a few operations on typed arrays, and where it may be more. */
export const CHUNK = { numbers: 65_536, values: 1000 };

/** What long work is given so that it does not block its thread. */
export interface Yielding {
  /** Lets Cancel, timers and the page in, if they have waited long. It throws once the work is cancelled. */
  yieldToEventLoop(): Promise<void>;
}

/** Makes the function behind `yieldToEventLoop`. */
export function eventLoopYielder(): (signal?: AbortSignal) => Promise<void> {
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
    signal?.throwIfAborted();
  };
}

/** For work that has no Cancel, such as sorting a view. */
export const UNCANCELLABLE: Yielding = { yieldToEventLoop: eventLoopYielder() };

/** Calls `work` for each range of `size` positions up to `length`, and yields between them. */
export async function inChunks(
  length: number,
  context: Yielding,
  work: (from: number, to: number) => void,
  size = CHUNK.numbers
): Promise<void> {
  for (let from = 0; from < length; from += size) {
    if (from > 0) await context.yieldToEventLoop();
    work(from, Math.min(from + size, length));
  }
}

/** Calls `work` for each position up to `length`, and stays open to Cancel. */
export function forEachIndex(length: number, context: Yielding, work: (index: number) => void): Promise<void> {
  const chunk = (from: number, to: number): void => {
    for (let index = from; index < to; index++) work(index);
  };
  return inChunks(length, context, chunk, CHUNK.values);
}

/** Maps rows, names the row in a failure, and stays open to Cancel. */
export async function mapRows<From, To>(
  rows: readonly From[],
  context: Yielding,
  map: (row: From, index: number) => To
): Promise<To[]> {
  const mapped: To[] = [];
  const chunk = (from: number, to: number): void =>
    within(
      (cause) => message('at.row', { row: mapped.length + 1, cause }),
      () => {
        for (let index = from; index < to; index++) mapped.push(map(rows[index], index));
      }
    );
  await inChunks(rows.length, context, chunk, CHUNK.values);
  return mapped;
}
