import * as z from 'zod';
import { aggregate } from './aggregate';
import { check } from './check';
import { distinct } from './distinct';
import { drop } from './drop';
import { fill } from './fill';
import { filter } from './filter';
import { formula } from './formula';
import { join } from './join';
import { keep } from './keep';
import { lookup } from './lookup';
import { pivot } from './pivot';
import { rename } from './rename';
import { sort } from './sort';
import type { StepKind } from './step';
import { union } from './union';
import { unpivot } from './unpivot';

export const STEP_KINDS = {
  formula,
  lookup,
  keep,
  drop,
  rename,
  filter,
  check,
  sort,
  distinct,
  join,
  union,
  aggregate,
  pivot,
  unpivot,
  fill
};

type Schema = (typeof STEP_KINDS)[keyof typeof STEP_KINDS]['schema'];

export const stepSchema = z.discriminatedUnion(
  'kind',
  Object.values(STEP_KINDS).map(({ schema }) => schema) as [Schema, ...Schema[]]
);

export type Step = z.output<typeof stepSchema>;

export function kindOfStep(step: Step): StepKind<z.ZodType<Step>> {
  return STEP_KINDS[step.kind];
}
