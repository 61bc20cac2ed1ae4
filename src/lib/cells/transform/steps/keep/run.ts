import { pick, positionsOf, withUniqueNames, type PreparedStep, type StepScope } from '../step';
import type { KeepStep } from './spec';

export function prepare(step: KeepStep, { fields }: StepScope): PreparedStep {
  const kept = positionsOf(fields, step.fields);
  return {
    columns: withUniqueNames(pick(fields, kept)),
    uses: [],
    run: (input) => ({ rows: input.select(kept) })
  };
}
