import type { Transform } from 'node:stream';
import { createBrotliDecompress, createGunzip, createInflate, createInflateRaw } from 'node:zlib';
import { MAX_LOADED_MEGABYTES, MAX_MEGABYTES } from '$lib/io/formats/bytes';
import { CallError } from '$lib/io/http/transport';
import type { Lease } from './memory-budget';

export const ACCEPTED_ENCODINGS = 'gzip, br';

/**
 * A reply's bytes, unpacked and within the size limit. Fetch is not used for this, because it takes compressed data
 * that stops short for the whole of it, and half of a CSV file is still a CSV file.
 */
export async function unpackedBody(
  body: AsyncIterable<Buffer>,
  encodings: string | undefined,
  origin: string,
  lease?: Lease
): Promise<Uint8Array<ArrayBuffer>> {
  let bytes = await collected(body, origin, lease);
  for (const encoding of encodings?.toLowerCase().split(',').reverse() ?? []) {
    const unpacker = bytes.length > 0 && unpackerOf(encoding.trim(), bytes);
    if (!unpacker) break;
    bytes = await collected(unpacker.end(bytes), origin, lease);
  }
  return bytes;
}

/**
 * A stream's bytes, within the size limit. Reading pauses while the lease waits for room. A server, which has one for each
 * call, shares its memory between users, and so has a lower limit than the command.
 */
export async function collected(
  stream: AsyncIterable<Buffer>,
  origin: string,
  lease?: Lease
): Promise<Uint8Array<ArrayBuffer>> {
  const megabytes = lease ? MAX_LOADED_MEGABYTES : MAX_MEGABYTES;
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    if ((size += chunk.length) > megabytes * 2 ** 20) throw new CallError('tooLarge', origin, String(megabytes));
    await lease?.grow(chunk.length);
    chunks.push(chunk);
  }
  const bytes = new Uint8Array(size);
  chunks.reduce((offset, chunk) => (bytes.set(chunk, offset), offset + chunk.length), 0);
  return bytes;
}

/** Whether `unpackedBody` would notice that such a body stops short. */
export function hasContentEncoding(encodings = ''): boolean {
  return /\b(gzip|deflate|br)\b/i.test(encodings);
}

function unpackerOf(encoding: string, bytes: Uint8Array): Transform | undefined {
  if (encoding === 'gzip' || encoding === 'x-gzip') return createGunzip();
  // Some servers leave out the zlib header, whose low four bits are 8.
  if (encoding === 'deflate') return (bytes[0] & 0x0f) === 8 ? createInflate() : createInflateRaw();
  return encoding === 'br' ? createBrotliDecompress() : undefined;
}
