import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { checkLoadedSize } from '$lib/io/formats/bytes';
import { fail, inField, LoadbookError } from '$lib/core/error';
import { codeOf } from '../server/connection';

/** A file's bytes. One past the size limit is refused unread, and a pipe as soon as it passes it. */
export async function readBytes(path: string): Promise<Uint8Array> {
  try {
    const { size } = await stat(path);
    inField(path, () => checkLoadedSize(size));
    const chunks: Buffer[] = [];
    let read = 0;
    for await (const chunk of createReadStream(path) as AsyncIterable<Buffer>) {
      inField(path, () => checkLoadedSize((read += chunk.length)));
      chunks.push(chunk);
    }
    return Buffer.concat(chunks);
  } catch (error) {
    if (error instanceof LoadbookError) throw error;
    return fail('cli.cannotRead', { path, detail: codeOf(error) });
  }
}
