import { forEachIndex, type Yielding } from '$lib/core/event-loop';

/** The positions up to `length` that pass the test, ascending. */
export async function filter(length: number, test: (row: number) => boolean, context: Yielding): Promise<Int32Array> {
  const passed = new Int32Array(length);
  let count = 0;
  await forEachIndex(length, context, (row) => {
    if (test(row)) passed[count++] = row;
  });
  return count === length ? passed : passed.slice(0, count);
}
