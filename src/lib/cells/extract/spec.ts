import * as z from 'zod';
import { fieldName } from '$lib/core/documents/schema';
import { cellKind, readingCellBase } from '../cell';
import { extractOptions } from './options';
import { rejectsOption } from '../rejects-option';

/** Turns a reply, a file, or the documents that a field holds as text into typed rows. */
export const extract = cellKind({
  schema: z.strictObject({
    ...readingCellBase,
    kind: z.literal('extract'),
    ...extractOptions,
    keep: z.array(fieldName).optional(),
    requireRows: z.boolean().optional(),
    allowEmpty: z.boolean().optional(),
    ignoreErrors: z.boolean().optional(),
    rejects: rejectsOption
  }),
  effect: 'pure',
  takes: 'any',
  gives: 'rows'
});

export type ExtractCell = z.output<typeof extract.schema>;
