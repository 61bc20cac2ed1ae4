import * as z from 'zod';
import { fail } from '$lib/model/error';
import { fieldName } from '$lib/model/schema';
import { columnIndex } from '$lib/model/value';
import { stepKind } from './step';

/** Maps old names to new ones, all at once, so two fields can swap theirs. */
export const rename = stepKind({
  schema: z.strictObject({ kind: z.literal('rename'), fields: z.record(fieldName, fieldName) }),
  prepare(step, { fields }) {
    const names = new Map(Object.entries(step.fields).map(([old, name]) => [columnIndex(fields, old), name]));
    const columns = fields.map((column, index) => ({ ...column, name: names.get(index) ?? column.name }));
    columns.forEach(({ name }, index) => columnIndex(columns, name) === index || fail('rename.taken', { name }));
    return { columns, uses: [], apply: (row) => row };
  }
});
