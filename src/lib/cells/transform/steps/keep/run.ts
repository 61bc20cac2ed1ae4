import { Batch } from '$lib/table/batch';
import { pick, positionsOf, withUniqueNames, type PreparedStep, type StepScope } from '../step';
import type { KeepStep } from './spec';

export function prepare(step: KeepStep, { fields }: StepScope): PreparedStep {
  const kept = positionsOf(fields, step.fields);
  const columns = withUniqueNames(pick(fields, kept));
  return { columns, uses: [], run: (input) => ({ rows: new Batch(columns, pick(input.vectors, kept), input.length) }) };
}
