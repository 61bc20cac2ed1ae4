import { inRow } from '$lib/model/error';
import type { CellContext } from './cell';

const BATCH = 1000;

/** Maps rows, names the row in a failure, and stays open to Cancel. */
export async function mapRows<From, To>(
  rows: readonly From[],
  context: Pick<CellContext, 'breathe'>,
  map: (row: From, index: number) => To
): Promise<To[]> {
  const mapped: To[] = [];
  for (let index = 0; index < rows.length; index++) {
    if (index % BATCH === BATCH - 1) await context.breathe();
    mapped.push(inRow(index, () => map(rows[index], index)));
  }
  return mapped;
}
