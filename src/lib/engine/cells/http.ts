import * as z from 'zod';
import { cellBase, cellKind } from '../cell';

export const http = cellKind({
  schema: z.strictObject({ ...cellBase, kind: z.literal('http') }),
  effect: 'writes',
  prepare: () => ({ uses: [], run: () => ({}) })
});
