import { nextTask } from '$lib/core/time/next-task';

const TURN_MS = 30;
const BATCH = 8192;

/** Whoever waits for long work reads its progress here, and cancels it here. It then fails with `job.cancelled`. */
export interface JobProgress {
  done: number;
  total: number;
  cancelled?: boolean;
}

let turnBegan = 0;

/** Lets the thread's other calls in, if long work has kept them waiting. */
export async function giveWay(): Promise<void> {
  if (performance.now() - turnBegan < TURN_MS) return;
  await nextTask();
  turnBegan = performance.now();
}

/** Visits every position, and gives way between batches. */
export async function eachPosition(
  positions: Uint32Array,
  visit: (position: number, index: number) => void
): Promise<void> {
  for (let from = 0; from < positions.length; from += BATCH) {
    if (from > 0) await giveWay();
    const to = Math.min(from + BATCH, positions.length);
    for (let index = from; index < to; index++) visit(positions[index], index);
  }
}
