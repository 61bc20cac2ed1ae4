import { headOf, type ReadContext } from '../bytes';
import type { Content } from '../content';
import { isArchive } from '../signatures';

/** The one file in a zip or a gzip. Other content, and a workbook, comes back as it is. */
export async function unpacked(content: Content, context: ReadContext): Promise<Content> {
  if (!isArchive(headOf(content.bytes))) return content;
  return { ...content, bytes: await (await import('./unpack')).unpack(content.bytes, context) };
}
