import * as z from 'zod';
import { countBetween } from '$lib/core/documents/schema';

export const DEFAULT_MAX_PAGES = 1000;

const path = z.string().min(1);
const param = z.string().min(1);
const start = countBetween(0, Number.MAX_SAFE_INTEGER);
const nextOptional = z.boolean().optional();
const numbered = { first: start.optional(), firstSure: z.boolean().optional(), endsWith404: z.boolean().optional() };
const common = {
  items: path.optional(),
  itemsOptional: z.boolean().optional(),
  endValues: z.array(z.string()).optional(),
  distinct: z.boolean().optional(),
  more: path.optional(),
  total: path.optional(),
  maxPages: countBetween(1, 100_000).default(DEFAULT_MAX_PAGES)
};

export const pagingSchema = z.discriminatedUnion('by', [
  z.strictObject({
    by: z.literal('page'),
    param: param.default('page'),
    ...numbered,
    pages: path.optional(),
    ...common
  }),
  z.strictObject({
    by: z.literal('offset'),
    param: param.default('offset'),
    sizeParam: param.optional(),
    ...numbered,
    ...common
  }),
  z.strictObject({ by: z.literal('cursor'), param: param.default('cursor'), next: path, nextOptional, ...common }),
  z.strictObject({ by: z.literal('link'), next: path.optional(), nextOptional, ...common })
]);

export type Paging = z.output<typeof pagingSchema>;
export type Numbered = Extract<Paging, { by: 'page' | 'offset' }>;
