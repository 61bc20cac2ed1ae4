import * as z from 'zod';
import { formulaSource, identifier } from '$lib/core/documents/schema';
import { cellBase, cellKind } from '../cell';

/** Runs another notebook as a part of this run. A parameter that is not given takes its default. */
export const call = cellKind({
  schema: z.strictObject({
    ...cellBase,
    kind: z.literal('call'),
    notebook: identifier,
    params: z.record(identifier, formulaSource).default({})
  }),
  effect: 'writes'
});

export type CallCell = z.output<typeof call.schema>;
