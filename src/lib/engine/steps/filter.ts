import * as z from 'zod';
import { compileCondition } from '$lib/formula/formula';
import { formulaSource } from '$lib/model/schema';
import { stepKind } from './step';

export const filter = stepKind({
  schema: z.strictObject({ kind: z.literal('filter'), where: formulaSource }),
  prepare({ where }, scope) {
    const condition = compileCondition(where, scope);
    return {
      columns: scope.fields,
      uses: [condition],
      apply: (row, parameters) => (condition.evaluate(row, parameters) === true ? row : undefined)
    };
  }
});
