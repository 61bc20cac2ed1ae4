import * as z from 'zod';
import { formulaSource, identifier } from '$lib/core/documents/schema';
import { cellKind, readingCellBase } from '../cell';
import { rejectsOption } from '../rejects-option';
import { SAVE_MODES } from '../option-lists';

/** Writes rows to a table by its key: all of them, or none. It has no output, so the next cell gets the same rows. */
export const save = cellKind({
  schema: z.strictObject({
    ...readingCellBase,
    kind: z.literal('save'),
    table: identifier,
    mode: z.enum(SAVE_MODES).default('upsert'),
    key: z.array(identifier).min(1).optional(),
    map: z.record(identifier, formulaSource),
    where: formulaSource.optional(),
    allowEmpty: z.boolean().optional(),
    skipUnknown: z.boolean().optional(),
    rejects: rejectsOption,
    dry: z.boolean().optional()
  }),
  effect: 'writes',
  takes: 'rows'
});

export type SaveCell = z.output<typeof save.schema>;
