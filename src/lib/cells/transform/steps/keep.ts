import * as z from 'zod';
import { fieldName } from '$lib/core/documents/schema';
import { pick, positionsOf, stepBase, stepKind, withUniqueNames } from './step';

/** Keeps only these fields, in this order. */
export const keep = stepKind({
  schema: z.strictObject({ ...stepBase, kind: z.literal('keep'), fields: z.array(fieldName).min(1) }),
  prepare(step, { fields }) {
    const kept = positionsOf(fields, step.fields);
    return {
      columns: withUniqueNames(pick(fields, kept)),
      uses: [],
      run: (_, context) => context.each((row) => pick(row, kept))
    };
  }
});
