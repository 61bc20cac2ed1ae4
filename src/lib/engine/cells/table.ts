import * as z from 'zod';
import { cellBase, cellKind } from '../cell';

export const table = cellKind({
  schema: z.strictObject({ ...cellBase, kind: z.literal('table') }),
  effect: 'pure',
  prepare: () => ({ uses: [], run: () => ({}) })
});
