import * as z from 'zod';
import { because } from '$lib/core/documents/schema';
import { callKeys, hasFixedOrigin } from '../calls/keys';
import { cellBase, cellKind } from '../cell';
import { pagingSchema } from './paging/schema';

export const REPLY_FORMATS = ['xml', 'json', 'other'] as const;

const schema = z.strictObject({
  ...cellBase,
  kind: z.literal('request'),
  url: z.string().refine(hasFixedOrigin, because('request.badAddress')),
  ...callKeys,
  replyFormat: z.enum(REPLY_FORMATS).optional(),
  encoding: z.string().optional(),
  redirectsToResult: z.boolean().optional(),
  assumeWhole: z.boolean().optional(),
  paging: pagingSchema.optional()
});

/** Calls a service. A reply that should be XML or JSON is judged here, because only this cell can ask again. */
export const request = cellKind({
  schema,
  effect: 'reads',
  gives: 'content'
});

export type RequestCell = z.output<typeof request.schema>;
