import { message } from '$lib/messages/message';
import { within } from './error';
import { nextTask } from './time/next-task';
import type { CellContext } from '$lib/cells/cell';

const BATCH = 1000;
const BREATHE_EVERY_MS = 25;

/** Gives a function that lets Cancel, timers and the page in, if long work has kept them out. */
export function breather(): (signal: AbortSignal) => Promise<void> {
  let breathedAt = performance.now();
  let listening = false;
  return async (signal) => {
    // Work that waits for replies lets others in anyway. This timer learns of that, and saves it the pause.
    if (!listening) {
      listening = true;
      setTimeout(() => ([listening, breathedAt] = [false, performance.now()]), BREATHE_EVERY_MS / 2);
    }
    if (performance.now() - breathedAt > BREATHE_EVERY_MS) {
      await nextTask();
      breathedAt = performance.now();
    }
    signal.throwIfAborted();
  };
}

type Breathing = Pick<CellContext, 'breathe'>;

/** Walks over a long list, and stays open to Cancel. */
export async function forEach<T>(
  list: Iterable<T>,
  context: Breathing,
  work: (entry: T, index: number) => void
): Promise<void> {
  let index = 0;
  for (const entry of list) {
    if (index % BATCH === BATCH - 1) await context.breathe();
    work(entry, index++);
  }
}

/** Maps rows, names the row in a failure, and stays open to Cancel. */
export async function mapRows<From, To>(
  rows: readonly From[],
  context: Breathing,
  map: (row: From, index: number) => To
): Promise<To[]> {
  const mapped: To[] = [];
  for (let index = 0; index < rows.length;) {
    if (index > 0) await context.breathe();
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
