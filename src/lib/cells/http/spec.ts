import * as z from 'zod';
import { countBetween, fieldName } from '$lib/core/documents/schema';
import { callKeys, httpAddress } from '../calls/keys';
import { cellKind, readingCellBase } from '../cell';

const schema = z.strictObject({
  ...readingCellBase,
  kind: z.literal('http'),
  url: httpAddress,
  ...z.object(callKeys).omit({ bodyFormat: true }).shape,
  format: z.enum(['json', 'xml', 'csv']).optional(),
  fields: z.array(fieldName).min(1).optional(),
  element: z.string().default('row'),
  batch: countBetween(1, 100_000).default(100)
});

/** Sends its input to a service, a batch at a time and in order. */
export const http = cellKind({
  schema,
  effect: 'writes',
  takes: 'rows'
});

export type HttpCell = z.output<typeof http.schema>;
