import { inField } from '$lib/core/error';
import { Batch } from '$lib/table/batch';
import { checkBudget, MemoryMeter } from '$lib/table/budget';
import { concat } from '$lib/table/concat';
import type { Vector } from '$lib/table/vector';
import { constantVector } from '$lib/table/vector-builder';
import { sharedColumn, type PreparedStep, type StepScope } from '../step';
import type { UnionStep } from './spec';

export function prepare(step: UnionStep, scope: StepScope): PreparedStep {
  const theirs = inField('with', () => scope.columnsOf(step.with));
  const byName = new Map(scope.fields.map((column) => [column.name, column]));
  for (const column of theirs) byName.set(column.name, sharedColumn(byName.get(column.name) ?? column, column));
  const columns = [...byName.values()];

  return {
    columns,
    uses: [],
    async run(input, context) {
      const sides = [input, context.rowsOf(step.with).rows];
      const length = sides[0].length + sides[1].length;
      checkBudget(length * columns.length * Int32Array.BYTES_PER_ELEMENT);
      const meter = new MemoryMeter();
      const vectors: Vector[] = [];
      for (const column of columns) {
        const parts = sides.map(
          (side) =>
            side.vectors[side.columns.findIndex(({ name }) => name === column.name)] ??
            constantVector(column, null, side.length)
        );
        vectors.push(await concat(column, parts, context, meter));
      }
      return { rows: new Batch(columns, vectors, length) };
    }
  };
}
