import * as z from 'zod';
import { fieldName } from '$lib/core/documents/schema';
import { keep } from './keep';
import { positionsOf, stepBase, stepKind } from './step';

export const drop = stepKind({
  schema: z.strictObject({ ...stepBase, kind: z.literal('drop'), fields: z.array(fieldName).min(1) }),
  prepare(step, scope) {
    const dropped = positionsOf(scope.fields, step.fields);
    const fields = scope.fields.filter((_, at) => !dropped.includes(at)).map(({ name }) => name);
    return keep.prepare({ kind: 'keep', fields }, scope);
  }
});
