import * as z from 'zod';
import { cellBase, cellKind } from '../cell';

export const failCell = cellKind({
  schema: z.strictObject({ ...cellBase, kind: z.literal('fail') }),
  effect: 'pure',
  prepare: () => ({ uses: [], run: () => ({}) })
});
