import * as z from 'zod';
import { cellBase, cellKind } from '../cell';

export const call = cellKind({
  schema: z.strictObject({ ...cellBase, kind: z.literal('call') }),
  effect: 'writes',
  prepare: () => ({ uses: [], run: () => ({}) })
});
