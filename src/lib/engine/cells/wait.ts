import * as z from 'zod';
import { cellBase, cellKind } from '../cell';

export const wait = cellKind({
  schema: z.strictObject({ ...cellBase, kind: z.literal('wait') }),
  effect: 'reads',
  prepare: () => ({ uses: [], run: () => ({}) })
});
