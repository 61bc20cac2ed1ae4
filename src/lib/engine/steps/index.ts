import * as z from 'zod';
import type { Scope } from '$lib/formula/term';
import { drop } from './drop';
import { filter } from './filter';
import { formula } from './formula';
import { lookup } from './lookup';
import { rename } from './rename';
import type { PreparedStep, StepKind } from './step';

export const STEP_KINDS = { formula, lookup, filter, drop, rename };

type Schema = (typeof STEP_KINDS)[keyof typeof STEP_KINDS]['schema'];

export const stepSchema = z.discriminatedUnion(
  'kind',
  Object.values(STEP_KINDS).map(({ schema }) => schema) as [Schema, ...Schema[]]
);

export type Step = z.output<typeof stepSchema>;

export function prepareStep(step: Step, scope: Scope): PreparedStep {
  const kind: StepKind<z.ZodType<Step>> = STEP_KINDS[step.kind];
  return kind.prepare(step, scope);
}
