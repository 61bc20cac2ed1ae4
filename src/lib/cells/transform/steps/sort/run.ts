import { columnIndex } from '$lib/core/values/value';
import { sortBy } from '$lib/table/sort';
import { rowsAt, type PreparedStep, type StepScope } from '../step';
import type { SortStep } from './spec';

export function prepare(step: SortStep, { fields, tables }: StepScope): PreparedStep {
  const by = step.by.map(({ field, descending }) => ({ column: columnIndex(fields, field), descending }));
  return {
    columns: fields,
    uses: [],
    run: async (input, context) => rowsAt(input, await sortBy(input, by, tables, context), context)
  };
}
