import { message } from '$lib/messages/message';
import { fail } from '$lib/core/error';
import type { PreparedCell } from '../cell';
import type { FileCell } from './spec';

export function prepare({ id, encoding, sample }: FileCell): PreparedCell {
  return {
    uses: [],
    run({ file, host }) {
      if (!file && host.sample && sample !== undefined) {
        const bytes = new TextEncoder().encode(sample);
        const summary = message('log.file', { name: message('fileForm.sample'), size: bytes.length });
        return { type: 'output', output: { bytes, encoding: 'utf-8' }, summary };
      }
      const { name, bytes } = file ?? fail('file.missing', { id });
      return {
        type: 'output',
        output: { bytes, encoding },
        summary: message('log.file', { name, size: bytes.length })
      };
    }
  };
}
