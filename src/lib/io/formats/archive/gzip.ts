import { fail } from '$lib/core/error';
import { CHUNK_BYTES, checkSize, chunksOf, readRange, type Bytes, type ReadContext } from '../bytes';

/** Deflate expands at most this many times. */
const MAX_RATIO = 1032;

/** One pass over a gzip's content. The platform's own stream is used because fflate's does not compare checksums. */
export async function* gunzipped(archive: Bytes, context: ReadContext): AsyncGenerator<Uint8Array> {
  const { readable, writable } = new DecompressionStream('gzip');
  const [reader, writer] = [readable.getReader(), writable.getWriter()];
  let failure: unknown;
  const feed = async (): Promise<void> => {
    const ignore = (): boolean => false;
    for await (const chunk of chunksOf(archive, context))
      if ((await writer.write(chunk as Uint8Array<ArrayBuffer>).catch(ignore)) === false) return;
    await writer.close().catch(ignore);
  };
  // The stream's own errors reach the reader. Those of the file, and Cancel, are handed over to it.
  const feeding = feed().catch((error) => writer.abort((failure = error)).catch(() => {}));
  try {
    for (;;) {
      const { done, value } = await reader
        .read()
        .catch(() => (failure ? Promise.reject(failure) : fail('archive.damaged')));
      if (done) return await feeding;
      for (let at = 0; at < value.length; at += CHUNK_BYTES) {
        await context.yieldToEventLoop();
        yield value.subarray(at, at + CHUNK_BYTES);
      }
    }
  } finally {
    await reader.cancel().catch(() => {});
  }
}

/** A gzip ends with the size of its content, which lets most that are too large be refused unread. */
export async function checkStatedSize(archive: Bytes): Promise<void> {
  const tail = await readRange(archive, Math.max(0, archive.length - 4));
  const size = tail.reduceRight((sum, byte) => sum * 256 + byte, 0);
  // One that is cut off ends with any bytes. They rarely come to a size that only the densest packing can reach.
  if (size <= archive.length * MAX_RATIO && size > archive.length * MAX_RATIO * 0.9) checkSize(size);
}
