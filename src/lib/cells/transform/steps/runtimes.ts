import * as aggregate from './aggregate/run';
import * as check from './check/run';
import * as distinct from './distinct/run';
import * as drop from './drop/run';
import * as fill from './fill/run';
import * as filter from './filter/run';
import * as formula from './formula/run';
import * as join from './join/run';
import * as keep from './keep/run';
import * as lookup from './lookup/run';
import * as pivot from './pivot/run';
import * as rename from './rename/run';
import * as sort from './sort/run';
import * as union from './union/run';
import * as unpivot from './unpivot/run';
import type { Step, StepOf } from './index';
import type { PreparedStep, StepRuntime, StepScope } from './step';

const RUNTIMES: { [Kind in Step['kind']]: StepRuntime<StepOf<Kind>> } = {
  aggregate,
  check,
  distinct,
  drop,
  fill,
  filter,
  formula,
  join,
  keep,
  lookup,
  pivot,
  rename,
  sort,
  union,
  unpivot
};

export function prepareStep(step: Step, scope: StepScope): PreparedStep {
  const runtime: StepRuntime<Step> = RUNTIMES[step.kind];
  return runtime.prepare(step, scope);
}
