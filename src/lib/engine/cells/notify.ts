import * as z from 'zod';
import { cellBase, cellKind } from '../cell';

export const notify = cellKind({
  schema: z.strictObject({ ...cellBase, kind: z.literal('notify') }),
  effect: 'writes',
  prepare: () => ({ uses: [], run: () => ({}) })
});
