import * as z from 'zod';
import { formulaSource, identifier } from '$lib/core/documents/schema';
import { cellBase, cellKind } from '../cell';

/** Goes to the first case that holds, else on to the cell's `next`. */
export const branch = cellKind({
  schema: z.strictObject({
    ...cellBase,
    kind: z.literal('branch'),
    cases: z.array(z.strictObject({ when: formulaSource, next: identifier })).min(1)
  }),
  effect: 'pure'
});

export type BranchCell = z.output<typeof branch.schema>;
