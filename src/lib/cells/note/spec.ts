import * as z from 'zod';
import { label } from '$lib/core/documents/schema';
import { cellBase, cellKind } from '../cell';

/** Markdown for the reader. Control and data pass it by. */
export const note = cellKind({
  schema: z.strictObject({ ...cellBase, kind: z.literal('note'), text: label }),
  effect: 'pure'
});

export type NoteCell = z.output<typeof note.schema>;
