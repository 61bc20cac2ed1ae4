import * as z from 'zod';
import { cellBase, cellKind } from '../cell';

/**
 * A file that the user gives to each run. A notebook cannot name a path, so it cannot read one unasked.
 * `sample` is made-up text, so it stands in for a missing file only in a sample workspace.
 */
export const file = cellKind({
  schema: z.strictObject({
    ...cellBase,
    kind: z.literal('file'),
    encoding: z.string().optional(),
    sample: z.string().optional()
  }),
  effect: 'reads',
  gives: 'content'
});

export type FileCell = z.output<typeof file.schema>;
