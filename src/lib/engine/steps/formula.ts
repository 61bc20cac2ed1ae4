import * as z from 'zod';
import { compileFormula } from '$lib/formula/formula';
import { fieldName, formulaSource } from '$lib/model/schema';
import { fillField, stepKind } from './step';

export const formula = stepKind({
  schema: z.strictObject({ kind: z.literal('formula'), field: fieldName, value: formulaSource }),
  prepare({ field, value }, scope) {
    const compiled = compileFormula(value, scope);
    return { ...fillField(scope.fields, field, compiled, compiled.evaluate), uses: [compiled] };
  }
});
