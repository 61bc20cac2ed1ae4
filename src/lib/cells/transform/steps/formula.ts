import * as z from 'zod';
import { compileFormula } from '$lib/formula/formula';
import { inField } from '$lib/core/error';
import { fieldName, formulaSource } from '$lib/core/documents/schema';
import { evaluator, fillField, rowStepBase, stepKind } from './step';

export const formula = stepKind({
  schema: z.strictObject({ ...rowStepBase, kind: z.literal('formula'), field: fieldName, value: formulaSource }),
  prepare({ field, value }, scope) {
    const compiled = inField('value', () => compileFormula(value, scope));
    const evaluate = evaluator(compiled, scope.fields);
    return {
      ...fillField(scope.fields, field, compiled, (row, { parameters }) => evaluate(row, parameters)),
      uses: [compiled]
    };
  }
});
