import * as z from 'zod';
import { formulaSource, identifier } from '$lib/core/documents/schema';
import { cellBase, cellKind } from '../cell';

const TAKES = ['max', 'min', 'sum', 'count'] as const;

const assignmentSchema = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('set'), variable: identifier, value: formulaSource }),
  z.strictObject({ kind: z.literal('increment'), variable: identifier, by: formulaSource.default('1') }),
  z.strictObject({
    kind: z.literal('refresh'),
    variable: identifier,
    table: identifier,
    take: z.enum(TAKES),
    field: identifier.optional(),
    where: formulaSource.optional()
  })
]);

export type Assignment = z.output<typeof assignmentSchema>;

/** Changes variables and parameters, by its list and then by its formula's `attr("X", value)`: all of them, or none. */
export const set = cellKind({
  schema: z.strictObject({
    ...cellBase,
    kind: z.literal('set'),
    changes: z.array(assignmentSchema).default([]),
    formula: formulaSource.default('')
  }),
  effect: 'pure'
});

export type SetCell = z.output<typeof set.schema>;
