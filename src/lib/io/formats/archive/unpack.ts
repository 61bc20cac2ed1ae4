import { excerpt } from '$lib/messages/message';
import { fail, LoadbookError } from '$lib/core/error';
import { checkSize, HEAD_BYTES, headOf, joined, SMALL_FILE_BYTES, StreamedBytes } from '../bytes';
import type { Bytes, ReadContext } from '../bytes';
import { isGzip } from '../signatures';
import { entryKey, zipEntries, type ZipEntry } from '../zip';
import { gunzipped } from './gzip';

type Chunks = (context: ReadContext) => AsyncIterable<Uint8Array>;

/** Folders, and what macOS and Windows add unasked. */
const NO_FILE = /\/$|^__macosx\/|(^|\/)(\.ds_store|thumbs\.db|desktop\.ini)$/;

// Readers know a document again by its bytes, so an archive must give the same ones for as long as they are in use.
const known = new WeakMap<Bytes, Pick<WeakRef<Bytes>, 'deref'>>();

/** The content of an archive of one file, checked against its checksum. A zip that is a workbook is its own content. */
export async function unpack(archive: Bytes, context: ReadContext): Promise<Bytes> {
  const content = known.get(archive)?.deref() ?? (await contentOf(archive, context));
  // A run keeps its replies, and must not keep them unpacked too.
  known.set(archive, content instanceof StreamedBytes ? { deref: () => content } : new WeakRef(content));
  return content;
}

/** The files that a person sees in a zip. */
export function filesAmong(entries: readonly ZipEntry[]): ZipEntry[] {
  return entries.filter(({ name }) => !NO_FILE.test(entryKey(name)));
}

async function contentOf(archive: Bytes, context: ReadContext): Promise<Bytes> {
  if (isGzip(headOf(archive))) return measuredBytes((context) => gunzipped(archive, context), context);
  try {
    const files = filesAmong(await zipEntries(archive));
    const names = files.map(({ name }) => name);
    if (files.length > 1 && names.some((name) => /^(_rels\/\.rels|mimetype)$/.test(entryKey(name)))) return archive;
    if (files.length === 0) fail('archive.empty');
    if (files.length > 1) fail('archive.severalFiles', { count: files.length, names: excerpt(names.join(', '), 200) });
    return await measuredBytes((context) => files[0].chunks(context), context);
  } catch (error) {
    const isDamaged = error instanceof LoadbookError && /^xlsx\.(damaged|checksum)$/.test(error.reason.code);
    if (isDamaged) fail('archive.damaged');
    throw error;
  }
}

/** Makes one pass, which checks the content and measures it. Small content is kept, and large is unpacked for each use. */
export async function measuredBytes(chunks: Chunks, context: ReadContext): Promise<Bytes> {
  const kept: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of chunks(context)) {
    if (length <= SMALL_FILE_BYTES) kept.push(chunk);
    checkSize((length += chunk.length));
  }
  const start = joined(kept);
  return length === start.length ? start : new StreamedBytes(length, start.slice(0, HEAD_BYTES), chunks);
}
