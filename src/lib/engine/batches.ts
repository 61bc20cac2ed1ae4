import { inRow } from '$lib/model/error';
import type { CellContext } from './cell';

const BATCH = 1000;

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
  await forEach(rows, context, (row, index) => mapped.push(inRow(index, () => map(row, index))));
  return mapped;
}
