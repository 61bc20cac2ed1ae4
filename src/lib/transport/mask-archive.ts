import { Gunzip, gzipSync, zipSync } from 'fflate';
import { checkSize } from '$lib/formats/content';
import { entryKey, feed, zipFiles } from '$lib/formats/zip';
import { fail, LoadbookError } from '$lib/model/error';
import { isPacked, type Masker } from './mask';

type Bytes = Uint8Array<ArrayBuffer>;

const MAX_NESTING = 3;
/** A fixed time, so that two equal replies stay equal. */
const MTIME = new Date(2000, 0, 1);
const BREAK = 0x0a;
const TOKEN = /<(\/?)(?:[\w.-]+:)?([\w.-]*)([^>]*)>?|[^<]+/g;
/** The elements that end a value. Any others within one only format its text. */
const VALUE_ENDS = new Set(['si', 'is', 'c', 'v', 'f', 'text', 'rPh']);

const bytewise = new TextDecoder('latin1');

/** Masks the files in a zip, a workbook or a gzip. It is packed anew only if a secret was in it. */
export function maskArchive(masker: Masker, archive: Bytes): Bytes {
  let unpacked = 0;
  const count = (bytes: Uint8Array): void => checkSize((unpacked += bytes.length));

  const mask = (bytes: Bytes, depth: number, inWorkbook?: string): Bytes => {
    if (!isPacked(bytes)) {
      if (inWorkbook === undefined) return masker.bytes(bytes);
      const masked = masker.bytes(bytes, { unmistakable: true });
      return inWorkbook.endsWith('.xml') ? maskValues(masker, masked) : masked;
    }
    if (depth === MAX_NESTING) fail('secret.unreadableArchive');
    // Names and comments lie outside the packed data.
    let changed = masker.bytes(bytes, { unmistakable: true }) !== bytes;
    const inner = (data: Bytes, part?: string): Bytes => {
      const masked = mask(data, depth + 1, part);
      changed ||= masked !== data;
      return masked;
    };
    if (bytes[0] === 0x1f) {
      const data = inner(gunzip(bytes, count));
      return changed ? (gzipSync(data, { mtime: MTIME }) as Bytes) : bytes;
    }
    const listed = zipFiles(bytes);
    if (listed.length === 0) fail('secret.unreadableArchive');
    const isWorkbook = listed.some(([name]) => entryKey(name) === '_rels/.rels');
    const files = listed.map(([name, read]) => {
      const data = read() as Bytes;
      count(data);
      return [masker.text(name, { unmistakable: true }), inner(data, isWorkbook ? entryKey(name) : undefined)] as const;
    });
    return changed ? (zipSync(Object.fromEntries(files), { mtime: MTIME }) as Bytes) : bytes;
  };

  try {
    return mask(archive, 0);
  } catch (error) {
    if (error instanceof LoadbookError && error.reason.code === 'bytes.tooLarge') throw error;
    return fail('secret.unreadableArchive');
  }
}

function gunzip(bytes: Bytes, count: (chunk: Uint8Array) => void): Bytes {
  const chunks: Uint8Array[] = [];
  const stream = new Gunzip((chunk) => (count(chunk), void chunks.push(chunk)));
  feed(stream, bytes);
  const whole = new Uint8Array(chunks.reduce((size, { length }) => size + length, 0));
  chunks.reduce((offset, chunk) => (whole.set(chunk, offset), offset + chunk.length), 0);
  return whole;
}

/**
 * Masks a workbook's part as its cells are read. A secret may be split over runs of formatted text, and a short one
 * may equal a row's number or a string's index, which must stay.
 */
function maskValues(masker: Masker, part: Bytes): Bytes {
  const text = bytewise.decode(part);
  const values = new Uint8Array(part.length);
  const eachPiece = (visit: (start: number, end: number, at: number) => void): number => {
    let [at, isIndex] = [0, false];
    for (const { index, 0: token, 1: closing, 2: name, 3: attributes } of text.matchAll(TOKEN)) {
      if (name === 'c') isIndex = !closing && /\st=["']s["']/.test(attributes);
      if (name === undefined && !isIndex) {
        visit(index, index + token.length, at);
        at += token.length;
      } else if (VALUE_ENDS.has(name)) values[at++] = BREAK;
    }
    return at;
  };
  const length = eachPiece((start, end, at) => values.set(part.subarray(start, end), at));
  const plain = values.subarray(0, length);
  const masked = masker.bytes(plain);
  if (masked === plain) return part;
  const result = part.slice();
  eachPiece((start, end, at) => result.set(masked.subarray(at, at + end - start), start));
  return result;
}
