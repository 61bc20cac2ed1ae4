import * as z from 'zod';
import { message } from '$lib/messages/message';
import { fail } from '$lib/model/error';
import { cellBase, cellKind } from '../cell';

/** A file that the user gives to each run. A notebook cannot name a path, so it cannot read one unasked. */
export const file = cellKind({
  schema: z.strictObject({ ...cellBase, kind: z.literal('file'), encoding: z.string().optional() }),
  effect: 'reads',
  gives: 'content',
  prepare: ({ id, encoding }) => ({
    uses: [],
    run(context) {
      const { name, bytes } = context.file ?? fail('file.missing', { id });
      return { output: { bytes, encoding }, summary: message('log.file', { name, size: bytes.length }) };
    }
  })
});
