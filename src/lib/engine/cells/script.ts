import * as z from 'zod';
import { cellBase, cellKind } from '../cell';

export const script = cellKind({
  schema: z.strictObject({ ...cellBase, kind: z.literal('script') }),
  effect: 'reads',
  prepare: () => ({ uses: [], run: () => ({}) })
});
