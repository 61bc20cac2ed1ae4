import { columnIndex } from '$lib/core/values/value';
import { Batch } from '$lib/table/batch';
import { withUniqueNames, type PreparedStep, type StepScope } from '../step';
import type { RenameStep } from './spec';

export function prepare(step: RenameStep, { fields }: StepScope): PreparedStep {
  const names = new Map(Object.entries(step.fields).map(([old, name]) => [columnIndex(fields, old), name]));
  const columns = fields.map((column, index) => ({ ...column, name: names.get(index) ?? column.name }));
  return {
    columns: withUniqueNames(columns),
    uses: [],
    run: ({ vectors, length }) => ({ rows: new Batch(columns, vectors, length) })
  };
}
