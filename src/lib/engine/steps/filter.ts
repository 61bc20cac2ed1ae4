import * as z from 'zod';
import { compileCondition } from '$lib/formula/formula';
import { inField } from '$lib/model/error';
import { formulaSource } from '$lib/model/schema';
import { plain } from '../gaps';
import { positionsOf, rowStepBase, stepKind } from './step';

export const filter = stepKind({
  schema: z.strictObject({ ...rowStepBase, kind: z.literal('filter'), where: formulaSource }),
  prepare({ where }, scope) {
    const condition = inField('where', () => compileCondition(where, scope));
    const read = positionsOf(scope.fields, [...condition.fields]);
    return {
      columns: scope.fields,
      uses: [condition],
      run: (_, { each, lose, parameters }) =>
        each((row) => {
          if (condition.evaluate(plain(row), parameters) === true) return row;
          if (read.some((at) => row[at] === undefined)) lose();
          return undefined;
        })
    };
  }
});
