import * as z from 'zod';
import { cellBase, cellKind } from '../cell';

export const read = cellKind({
  schema: z.strictObject({ ...cellBase, kind: z.literal('read') }),
  effect: 'pure',
  prepare: () => ({ uses: [], run: () => ({}) })
});
