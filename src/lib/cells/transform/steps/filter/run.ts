import { compileCondition } from '$lib/formula/formula';
import { inField } from '$lib/core/error';
import { IGNORED, isUnknown } from '$lib/core/values/unknown';
import { filter } from '$lib/table/filter';
import { rowReader } from '$lib/table/row-reader';
import { ignoredErrorTest, rowsAt, type PreparedStep, type StepScope } from '../step';
import type { FilterStep } from './spec';

export function prepare({ where }: FilterStep, scope: StepScope): PreparedStep {
  const condition = inField('where', () => compileCondition(where, scope));
  const hidesError = ignoredErrorTest(condition, scope.fields);
  return {
    columns: scope.fields,
    uses: [condition],
    async run(input, context) {
      const { lose, doubt, parameters, lenient = false } = context;
      const read = rowReader(input, [condition]);
      const test = (at: number): boolean => {
        const row = read(at);
        const holds = condition.evaluateMarked(row, parameters);
        if (holds === true || (lenient && (isUnknown(holds) || hidesError(row)))) return true;
        if (isUnknown(holds) && holds.kind !== 'doubtful' && condition.evaluate(row, parameters) === true) {
          doubt(holds);
          return true;
        }
        if (isUnknown(holds)) lose(holds);
        else if (hidesError(row)) lose();
        return false;
      };
      const passes = context.forRow(test, (ignored) => {
        if (ignored && !lenient) lose(IGNORED);
        return lenient;
      });
      return rowsAt(input, await filter(input.length, passes, context), context);
    }
  };
}
