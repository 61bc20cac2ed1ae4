import { BY_HAND, FORMAT } from '$lib/store/format';
import type { Workspace } from '$lib/store/workspace';
import { Writer } from '$lib/store/commits/writer';
import { isBackedUp, type BackupTrailer, type BackupHeader, type BackupProgress } from './backup-file';

const LAST_BACKUP = 'backup';
const RECORDS_AT_ONCE = 50;

/** Sends the workspace, as of one commit, to `sink`. Writers wait meanwhile. */
export async function writeBackup(
  workspace: Workspace,
  name: string,
  sink: WritableStream<Uint8Array>,
  { signal, onProgress }: BackupProgress = {}
): Promise<void> {
  const { storage } = workspace;
  const release = await storage.lockWrites();
  try {
    await workspace.open([]);
    const keys = (await storage.keys('')).filter(isBackedUp);
    const encoder = new TextEncoder();
    const line = (value: BackupHeader | BackupTrailer): Uint8Array<ArrayBuffer> =>
      encoder.encode(`${JSON.stringify(value)}\n`);
    let done = 0;
    const lines = new ReadableStream<Uint8Array<ArrayBuffer>>({
      start: (stream) => stream.enqueue(line({ loadbook: 'backup', format: FORMAT, name, madeAt: workspace.now() })),
      async pull(stream) {
        const batch = keys.slice(done, (done += RECORDS_AT_ONCE));
        const values = await storage.read(batch);
        stream.enqueue(encoder.encode(batch.map((key, at) => `[${JSON.stringify(key)},${values[at]}]\n`).join('')));
        onProgress?.(Math.min(1, done / keys.length));
        if (done < keys.length) return;
        stream.enqueue(line({ records: keys.length }));
        stream.close();
      }
    });
    await lines.pipeThrough(new CompressionStream('gzip')).pipeTo(sink, { signal });
  } finally {
    release();
  }
}

/** To be called once the file is safe. A full disk, which is when a backup is most wanted, does not fail it. */
export async function noteBackup(workspace: Workspace): Promise<void> {
  await new Writer(workspace, BY_HAND).once((group) => group.put(LAST_BACKUP, workspace.now())).catch(() => undefined);
}

export function lastBackup(workspace: Workspace): Promise<number | undefined> {
  return workspace.read<number>(LAST_BACKUP);
}
