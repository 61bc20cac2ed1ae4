import { fail, LoadbookError } from '$lib/core/error';

export const MAX_MEGABYTES = 100;
export const MAX_BYTES = MAX_MEGABYTES * 1024 * 1024;
export const MAX_DEPTH = 100;

/** What came is a page, nothing, or the beginning of a document. Asking again may bring the document. */
export class IncompleteError extends LoadbookError {}

/** A reply's body or a file, with the encoding that its source names, if any. */
export interface Content {
  bytes: Uint8Array;
  encoding?: string;
  /** The bodies of a paged reply's later pages, in order and in the same encoding. */
  more?: Uint8Array[];
  /** Texts that an extract once cut out and set aside, by field name. It reads them again in place of the bytes. */
  cut?: { columns: string[]; rows: (string | null)[][] };
}

/** Each page as content of its own. A file, or a reply that was not paged, is one page. */
export function pagesOf({ bytes, encoding, more = [] }: Content): Content[] {
  return [bytes, ...more].map((page) => ({ bytes: page, encoding }));
}

export function checkSize(size: number): void {
  if (size > MAX_BYTES) fail('bytes.tooLarge', { limit: MAX_MEGABYTES });
}

export function charsetOf(contentType: string | undefined): string | undefined {
  return /;\s*charset="?([^";\s]+)/i.exec(contentType ?? '')?.[1];
}

const MARKS = { 'utf-8': [0xef, 0xbb, 0xbf], 'utf-16le': [0xff, 0xfe], 'utf-16be': [0xfe, 0xff] };

/** The encoding that a byte-order mark names. As in the Encoding Standard, it outranks any label. */
function markedEncoding(bytes: Uint8Array): string | undefined {
  return Object.entries(MARKS).find(([, mark]) => mark.every((byte, at) => bytes[at] === byte))?.[0];
}

/** Strict decoding. A character cut off at the very end is left out, for the format's reader to report, unless `whole`. */
export function decode(bytes: Uint8Array, label = 'utf-8', { whole = false } = {}): string {
  const marked = markedEncoding(bytes);
  const encoding = marked ?? label;
  try {
    const decoder = new TextDecoder(encoding, { fatal: true });
    const text = decoder.decode(bytes, { stream: true }) + (whole ? decoder.decode() : '');
    // A byte that a code page does not define is no error to the decoder, which gives a C1 control for it.
    if (decoder.encoding.startsWith('utf-') || !/[\x80-\x9f]/.test(text)) return text;
  } catch (error) {
    if (error instanceof RangeError) fail('bytes.unknownEncoding', { encoding });
  }
  return fail(marked ? 'bytes.againstMark' : 'bytes.wrongEncoding', { encoding });
}

/** The start of the bytes, to show to a person. It never fails: what does not fit becomes �. */
export function previewText(bytes: Uint8Array, length: number, encoding?: string): string {
  try {
    const decoder = new TextDecoder(markedEncoding(bytes) ?? encoding);
    return decoder.decode(bytes.subarray(0, length), { stream: true });
  } catch {
    return previewText(bytes, length);
  }
}
