import * as z from 'zod';
import { because, countBetween, formulaSource, numberBetween } from '$lib/core/documents/schema';
import type { Written } from './names';

/** How many bad rows may be set aside, and which. With both limits, the lower one holds. */
export const rejectsOption = z
  .strictObject({
    count: countBetween(0, 100_000_000).optional(),
    percent: numberBetween(0, 100).optional(),
    when: formulaSource.optional()
  })
  .refine(({ count, percent }) => count !== undefined || percent !== undefined, because('rejects.noLimit'))
  .optional();

export type RejectsOption = z.output<typeof rejectsOption>;

/** A cell or a step as it is written, made to set every bad row aside, unless it ignores errors. */
export function rejectingAll(written: Written): Written {
  return written.ignoreErrors ? written : { ...written, rejects: { percent: '100' } };
}
