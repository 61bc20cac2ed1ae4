import * as z from 'zod';
import { fieldName } from '$lib/core/documents/schema';
import { columnIndex } from '$lib/core/values/value';
import { stepBase, stepKind, withUniqueNames } from './step';

/** Maps old names to new ones, all at once, so two fields can swap theirs. */
export const rename = stepKind({
  schema: z.strictObject({ ...stepBase, kind: z.literal('rename'), fields: z.record(fieldName, fieldName) }),
  prepare(step, { fields }) {
    const names = new Map(Object.entries(step.fields).map(([old, name]) => [columnIndex(fields, old), name]));
    const columns = fields.map((column, index) => ({ ...column, name: names.get(index) ?? column.name }));
    return { columns: withUniqueNames(columns), uses: [], run: (items) => items };
  }
});
