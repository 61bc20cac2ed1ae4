import * as z from 'zod';
import { countBetween, formulaSource, identifier } from '$lib/core/documents/schema';
import { cellKind, readingCellBase } from '../cell';

const schema = z.strictObject({
  ...readingCellBase,
  kind: z.literal('each'),
  body: identifier,
  days: z.strictObject({ from: formulaSource, to: formulaSource }).optional(),
  /** The name of the day, or what the names of a row's fields begin with. */
  as: identifier.optional(),
  parallel: countBetween(1, 32).default(1),
  collect: identifier.optional()
});

/** Runs its body for each row or day. Its output is then the rows that it collected, else those that it went through. */
export const each = cellKind({
  schema,
  effect: 'pure',
  takes: 'rows',
  gives: 'rows',
  ignoresInput: ({ days }) => days !== undefined
});

export type EachCell = z.output<typeof each.schema>;
