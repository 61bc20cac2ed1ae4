import * as z from 'zod';
import { formulaSource, identifier } from '$lib/core/documents/schema';
import { cellBase, cellKind } from '../cell';

/** Gives a stored table's rows, in the table's order. The field `id`, there only if asked for, refers to the row. */
export const read = cellKind({
  schema: z.strictObject({
    ...cellBase,
    kind: z.literal('read'),
    table: identifier,
    where: formulaSource.optional(),
    fields: z.array(identifier).default([])
  }),
  effect: 'pure',
  gives: 'rows'
});

export type ReadCell = z.output<typeof read.schema>;
