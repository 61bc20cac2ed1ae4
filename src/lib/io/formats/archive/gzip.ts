import { fail } from '$lib/core/error';
import { CHUNK_BYTES, chunksOf, type Bytes, type ReadContext } from '../bytes';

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
