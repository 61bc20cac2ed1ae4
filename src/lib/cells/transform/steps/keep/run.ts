import { pick, positionsOf, withUniqueNames, type PreparedStep, type StepScope } from '../step';
import type { KeepStep } from './spec';

export function prepare(step: KeepStep, { fields }: StepScope): PreparedStep {
  const kept = positionsOf(fields, step.fields);
  return {
    columns: withUniqueNames(pick(fields, kept)),
    uses: [],
    run: (_, context) => context.each((row) => pick(row, kept))
  };
}
