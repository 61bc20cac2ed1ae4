import * as z from 'zod';
import { formulaSource, identifier, numberBetween } from '$lib/core/documents/schema';
import { cellBase, cellKind } from '../cell';

const MAX_SECONDS = 31 * 86_400;

/** Waits for some seconds, until a moment, or until another writer changes a table. */
export const wait = cellKind({
  schema: z.strictObject({
    ...cellBase,
    kind: z.literal('wait'),
    seconds: numberBetween(0, MAX_SECONDS).optional(),
    until: formulaSource.optional(),
    table: identifier.optional(),
    timeout: numberBetween(0, MAX_SECONDS).optional()
  }),
  effect: 'reads'
});

export type WaitCell = z.output<typeof wait.schema>;
