import * as z from 'zod';
import { cellBase, cellKind } from '../cell';

export const each = cellKind({
  schema: z.strictObject({ ...cellBase, kind: z.literal('each') }),
  effect: 'pure',
  prepare: () => ({ uses: [], run: () => ({}) })
});
