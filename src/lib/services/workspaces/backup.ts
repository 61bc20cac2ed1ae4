import { systemClock } from '$lib/core/time/clock';
import { BACKUP_EXTENSION, type BackupProgress } from '$lib/store/backup/backup-file';
import { restoreBackup } from '$lib/store/backup/restore';
import { noteBackup, writeBackup } from '$lib/store/backup/write-backup';
import type { Storage } from '$lib/store/backends/storage';
import type { Workspace } from '$lib/store/workspace';

/** A compressed piece is inflated whole, so pieces are kept small. */
const PIECE_BYTES = 65_536;

/** `name` is the workspace's, as the user reads it, and `day` is the user's today. */
export async function backupFile(
  workspace: Workspace,
  name: string,
  day: string,
  progress?: BackupProgress
): Promise<File> {
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
  // A Blob may be kept on disk by the browser, where an array of chunks could not.
  const [blob] = await Promise.all([new Response(readable).blob(), writeBackup(workspace, name, writable, progress)]);
  await noteBackup(workspace);
  const stem = `${workspace.head.sample ? 'SAMPLE-' : ''}${name.replace(/[^\p{L}\p{N}]+/gu, '-')}-${day}`;
  return new File([blob], stem + BACKUP_EXTENSION, { type: 'application/gzip' });
}

/** Fills an empty storage from a backup. After a failure the caller discards the storage. */
export function restoreFile(
  file: Blob,
  storage: Storage,
  { signal, onProgress }: BackupProgress = {}
): ReturnType<typeof restoreBackup> {
  let read = 0;
  const pieces = new TransformStream<Uint8Array<ArrayBuffer>, Uint8Array<ArrayBuffer>>({
    transform(chunk, stream) {
      for (let at = 0; at < chunk.length; at += PIECE_BYTES) stream.enqueue(chunk.subarray(at, at + PIECE_BYTES));
      onProgress?.((read += chunk.length) / file.size);
    }
  });
  return restoreBackup(file.stream().pipeThrough(pieces), storage, systemClock.now, signal);
}
