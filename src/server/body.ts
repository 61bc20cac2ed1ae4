import { promisify } from 'node:util';
import { brotliDecompress, gunzip, inflate, inflateRaw } from 'node:zlib';
import { MAX_BYTES, MAX_MEGABYTES } from '$lib/formats/content';
import { CallError } from '$lib/transport/transport';
import { codeOf } from './connection';

export const ACCEPTED_ENCODINGS = 'gzip, br';

/**
 * A reply's bytes, unpacked and within the size limit. Fetch is not used for this, because it takes compressed data
 * that stops short for the whole of it, and half of a CSV file is still a CSV file.
 */
export async function unpackedBody(
  body: AsyncIterable<Buffer>,
  encodings: string | undefined,
  origin: string
): Promise<Uint8Array<ArrayBuffer>> {
  const tooLarge = (): CallError => new CallError('tooLarge', origin, String(MAX_MEGABYTES));
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of body) {
    if ((size += chunk.length) > MAX_BYTES) throw tooLarge();
    chunks.push(chunk);
  }
  let bytes: Buffer = Buffer.concat(chunks);
  for (const encoding of encodings?.toLowerCase().split(',').reverse() ?? []) {
    const unpack = unpackerOf(encoding.trim(), bytes);
    if (!unpack || size === 0) break;
    bytes = await promisify(unpack)(bytes, { maxOutputLength: MAX_BYTES }).catch((error) => {
      throw codeOf(error) === 'ERR_BUFFER_TOO_LARGE' ? tooLarge() : error;
    });
  }
  return new Uint8Array(bytes);
}

/** Whether `unpackedBody` would notice that such a body stops short. */
export function isPacked(encodings = ''): boolean {
  return /\b(gzip|deflate|br)\b/i.test(encodings);
}

function unpackerOf(encoding: string, bytes: Buffer): typeof gunzip | undefined {
  if (encoding === 'gzip' || encoding === 'x-gzip') return gunzip;
  // Some servers leave out the zlib header, whose low four bits are 8.
  if (encoding === 'deflate') return (bytes[0] & 0x0f) === 8 ? inflate : inflateRaw;
  return encoding === 'br' ? brotliDecompress : undefined;
}
