import * as z from 'zod';
import { compileCondition } from '$lib/formula/formula';
import { inField } from '$lib/core/error';
import { formulaSource } from '$lib/core/documents/schema';
import { isUnknown } from '$lib/core/values/unknown';
import { ignoredErrorTest, rowStepBase, stepKind } from './step';

/** A condition sees an unknown value as null. Unless it asks whether that is empty, its verdict on the row is in doubt. */
export const filter = stepKind({
  schema: z.strictObject({ ...rowStepBase, kind: z.literal('filter'), where: formulaSource }),
  prepare({ where }, scope) {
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
});
