import { fail } from '$lib/core/error';

const MB = 2 ** 20;

/** The most bytes that the rows of one cell or step may take in memory. The manual states it under "Limits". */
export const MEMORY_BUDGET = 1024 * MB;

/** Refuses a result of this size. Call it before the result is allocated. */
export function checkBudget(bytes: number): void {
  if (bytes > MEMORY_BUDGET) fail('table.overBudget', { limit: MEMORY_BUDGET / MB });
}

/** Counts the bytes of a result that grows bit by bit. The builders of one batch share one. */
export class MemoryMeter {
  #bytes = 0;

  add(bytes: number): void {
    checkBudget((this.#bytes += bytes));
  }
}
