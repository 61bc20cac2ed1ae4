import * as keep from '../keep/run';
import { positionsOf, type PreparedStep, type StepScope } from '../step';
import type { DropStep } from './spec';

export function prepare(step: DropStep, scope: StepScope): PreparedStep {
  const dropped = positionsOf(scope.fields, step.fields);
  const fields = scope.fields.filter((_, at) => !dropped.includes(at)).map(({ name }) => name);
  return keep.prepare({ kind: 'keep', fields }, scope);
}
