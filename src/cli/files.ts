import { createHash } from 'node:crypto';
import { createReadStream, openAsBlob } from 'node:fs';
import { access, constants, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import type { GivenFile } from '$lib/cells/cell';
import {
  checkLoadedSize,
  checkSize,
  chunksOf,
  openFile,
  SMALL_FILE_BYTES,
  UNATTENDED,
  type Bytes
} from '$lib/io/formats/bytes';
import { fail, inField, LoadbookError } from '$lib/core/error';
import { codeOf } from '../server/connection';

/** What `--file` hands to a cell. */
export async function givenFile(path: string): Promise<GivenFile> {
  const bytes = await openPath(path);
  const hash = createHash('sha256');
  for await (const chunk of chunksOf(bytes, UNATTENDED)) hash.update(chunk);
  return { name: basename(path), bytes, hash: hash.digest('hex') };
}

/** A large file stays on disk. A pipe cannot be read twice, so it is read into memory. */
async function openPath(path: string): Promise<Bytes> {
  const stats = await stat(path).catch(() => undefined);
  if (!stats?.isFile() || stats.size <= SMALL_FILE_BYTES) return readBytes(path);
  inField(path, () => checkSize(stats.size));
  await access(path, constants.R_OK).catch((error) => fail('cli.cannotRead', { path, detail: codeOf(error) }));
  return openFile(path, await openAsBlob(path));
}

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
