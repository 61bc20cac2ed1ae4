import * as z from 'zod';
import { because, fieldName, identifier, numberBetween } from '$lib/core/documents/schema';
import { SCALAR_TYPES } from '$lib/core/values/value';
import { CELL_SECONDS, MAX_SECONDS } from '$lib/sandbox/sandbox';
import { cellKind, readingCellBase } from '../cell';

const schema = z
  .strictObject({
    ...readingCellBase,
    kind: z.literal('script'),
    code: z.string().optional(),
    use: identifier.optional(),
    columns: z.record(fieldName, z.enum(SCALAR_TYPES)).default({}),
    replace: z.boolean().optional(),
    skipUnknown: z.boolean().optional(),
    timeout: numberBetween(0.001, MAX_SECONDS).default(CELL_SECONDS)
  })
  .refine(({ code, use }) => (code === undefined) !== (use === undefined), because('script.codeOrUse'));

/** A procedure in full JavaScript. It is someone's code, so the editor runs it only when asked. */
export const script = cellKind({
  schema,
  effect: 'reads',
  takes: 'optional',
  gives: 'rows'
});

export type ScriptCell = z.output<typeof script.schema>;
