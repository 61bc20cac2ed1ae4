import { compileCondition } from '$lib/formula/formula';
import { inField } from '$lib/core/error';
import { isUnknown } from '$lib/core/values/unknown';
import { ignoredErrorTest, type PreparedStep, type StepScope } from '../step';
import type { FilterStep } from './spec';

export function prepare({ where }: FilterStep, scope: StepScope): PreparedStep {
  const condition = inField('where', () => compileCondition(where, scope));
  const hidesError = ignoredErrorTest(condition, scope.fields);
  return {
    columns: scope.fields,
    uses: [condition],
    run: (_, { each, lose, doubt, parameters, lenient }) =>
      each(
        (row) => {
          const holds = condition.evaluateMarked(row, parameters);
          if (holds === true || (lenient && (isUnknown(holds) || hidesError(row)))) return row;
          if (isUnknown(holds) && holds.kind !== 'doubtful' && condition.evaluate(row, parameters) === true) {
            doubt(holds);
            return row;
          }
          if (isUnknown(holds)) lose(holds);
          else if (hidesError(row)) lose();
          return undefined;
        },
        (row) => (lenient ? row : undefined)
      )
  };
}
