import { forEachIndex, UNCANCELLABLE } from '$lib/core/event-loop';

/** Whoever waits for long work reads its progress here, and cancels it here. It then fails with `job.cancelled`. */
export interface JobProgress {
  done: number;
  total: number;
  cancelled?: boolean;
}

/** Visits every position, and yields between chunks. */
export function eachPosition(positions: Uint32Array, visit: (position: number, index: number) => void): Promise<void> {
  return forEachIndex(positions.length, UNCANCELLABLE, (index) => visit(positions[index], index));
}
