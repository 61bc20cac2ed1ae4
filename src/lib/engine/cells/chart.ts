import * as z from 'zod';
import { cellBase, cellKind } from '../cell';

export const chart = cellKind({
  schema: z.strictObject({ ...cellBase, kind: z.literal('chart') }),
  effect: 'pure',
  prepare: () => ({ uses: [], run: () => ({}) })
});
