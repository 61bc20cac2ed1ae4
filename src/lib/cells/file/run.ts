import { message } from '$lib/messages/message';
import { fail } from '$lib/core/error';
import type { PreparedCell } from '../cell';
import { filesContent, copyWarnings, summaryOf } from './file-content';
import type { FileCell } from './spec';

export function prepare({ id, encoding, sample }: FileCell): PreparedCell {
  return {
    uses: [],
    run({ files, host, warn }) {
      if (!files && host.sample && sample !== undefined) {
        const bytes = new TextEncoder().encode(sample);
        const summary = message('log.file', { name: message('fileForm.sample'), size: bytes.length });
        return { type: 'output', output: { bytes, encoding: 'utf-8', files: [{ name: 'sample' }] }, summary };
      }
      if (!files) fail('file.missing', { id });
      for (const warning of copyWarnings(files)) warn(warning);
      return { type: 'output', output: { ...filesContent(files), encoding }, summary: summaryOf(files) };
    }
  };
}
