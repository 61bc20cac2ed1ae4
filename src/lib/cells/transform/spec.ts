import * as z from 'zod';
import { cellKind, readingCellBase } from '../cell';
import { stepSchema } from './steps';

/** Passes rows through a list of steps. A failure names the row by its place in the cell's input. */
export const transform = cellKind({
  schema: z.strictObject({ ...readingCellBase, kind: z.literal('transform'), steps: z.array(stepSchema) }),
  effect: 'pure',
  takes: 'rows',
  gives: 'rows',
  alsoReads: ({ steps }) => steps.flatMap((step) => ('with' in step ? step.with : []))
});

export type TransformCell = z.output<typeof transform.schema>;
