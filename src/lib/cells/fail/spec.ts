import * as z from 'zod';
import { label } from '$lib/core/documents/schema';
import { cellBase, cellKind } from '../cell';

/** Ends the notebook as failed. `{{NAME}}` in its message is anything that `attr` can read there. */
export const failCell = cellKind({
  schema: z.strictObject({ ...cellBase, kind: z.literal('fail'), message: label.optional() }),
  effect: 'pure'
});

export type FailCell = z.output<typeof failCell.schema>;
