import { inChunks, type Yielding } from '$lib/core/event-loop';
import type { Typed } from '$lib/core/values/value';
import type { Batch } from './batch';
import { checkBudget } from './budget';
import type { Vector } from './vector';
import { VectorBuilder, vectorOf } from './vector-builder';

export interface Unpivoted {
  /** For each row of the result, the row that it came from. */
  rows: Int32Array;
  names: Vector;
  values: Vector;
}

export interface UnpivotOptions {
  /** The type that holds the values of all the columns. */
  typed: Typed;
  /** Whether a null or unknown value makes a row. */
  keepsNull(vector: Vector, row: number): boolean;
  /** What the other columns take for each row of the result, which counts against the budget. */
  rowBytes: number;
}

/** A row number, a name's code, a number and a null flag. */
const OWN_ROW_BYTES = 17;

/** Turns each value of the batch into a row with its column's name, row by row. */
export async function unpivot(
  batch: Batch,
  { typed, keepsNull, rowBytes }: UnpivotOptions,
  context: Yielding
): Promise<Unpivoted> {
  const { vectors } = batch;
  const visit = (work: (row: number, column: number) => void): Promise<void> =>
    inChunks(batch.length * vectors.length, context, (from, to) => {
      for (let at = from; at < to; at++) {
        const row = Math.floor(at / vectors.length);
        const column = at - row * vectors.length;
        if (!vectors[column].isNull(row) || keepsNull(vectors[column], row)) work(row, column);
      }
    });

  let count = 0;
  await visit(() => count++);
  checkBudget(count * (rowBytes + OWN_ROW_BYTES));
  const [rows, columns, values] = [new Int32Array(count), new Int32Array(count), new VectorBuilder(typed, count)];
  await visit((row, column) => {
    rows[values.length] = row;
    columns[values.length] = column;
    values.appendFrom(vectors[column], row);
  });
  const names = batch.columns.map(({ name }) => name);
  return { rows, names: vectorOf({ type: 'text' }, names).take(columns), values: values.finish() };
}
