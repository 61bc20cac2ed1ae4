import * as z from 'zod';
import { compileCondition } from '$lib/formula/formula';
import { inField } from '$lib/model/error';
import { formulaSource } from '$lib/model/schema';
import { plain } from '../gaps';
import { rowStepBase, stepKind } from './step';

export const filter = stepKind({
  schema: z.strictObject({ ...rowStepBase, kind: z.literal('filter'), where: formulaSource }),
  prepare({ where }, scope) {
    const condition = inField('where', () => compileCondition(where, scope));
    return {
      columns: scope.fields,
      uses: [condition],
      run: (_, { each, parameters }) =>
        each((row) => (condition.evaluate(plain(row), parameters) === true ? row : undefined))
    };
  }
});
