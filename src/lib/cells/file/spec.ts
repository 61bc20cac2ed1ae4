import * as z from 'zod';
import { message } from '$lib/messages/message';
import { fail } from '$lib/core/error';
import { cellBase, cellKind } from '../cell';

/**
 * A file that the user gives to each run. A notebook cannot name a path, so it cannot read one unasked.
 * `sample` is made-up text, so it stands in for a missing file only in a sample workspace.
 */
export const file = cellKind({
  schema: z.strictObject({
    ...cellBase,
    kind: z.literal('file'),
    encoding: z.string().optional(),
    sample: z.string().optional()
  }),
  effect: 'reads',
  gives: 'content',
  prepare: ({ id, encoding, sample }) => ({
    uses: [],
    run({ file, host }) {
      if (!file && host.sample && sample !== undefined) {
        const bytes = new TextEncoder().encode(sample);
        const summary = message('log.file', { name: message('fileForm.sample'), size: bytes.length });
        return { output: { bytes, encoding: 'utf-8' }, summary };
      }
      const { name, bytes } = file ?? fail('file.missing', { id });
      return { output: { bytes, encoding }, summary: message('log.file', { name, size: bytes.length }) };
    }
  })
});
