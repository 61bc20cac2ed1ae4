import * as z from 'zod';
import { fieldName } from '$lib/model/schema';
import { columnIndex } from '$lib/model/value';
import { stepKind } from './step';

export const drop = stepKind({
  schema: z.strictObject({ kind: z.literal('drop'), fields: z.array(fieldName).min(1) }),
  prepare(step, { fields }) {
    const dropped = new Set(step.fields.map((name) => columnIndex(fields, name)));
    const isKept = (_: unknown, index: number): boolean => !dropped.has(index);
    return { columns: fields.filter(isKept), uses: [], apply: (row) => row.filter(isKept) };
  }
});
