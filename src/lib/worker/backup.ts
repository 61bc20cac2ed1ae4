import { BACKUP_EXTENSION, type BackupProgress } from '$lib/services/backup/backup-file';
import { restoreBackup } from '$lib/services/backup/restore';
import { lastBackup, noteBackup, writeBackup } from '$lib/services/backup/write-backup';
import { systemClock } from '$lib/core/time/clock';
import type { WorkspaceId } from '$lib/services/workspaces/workspace-info';
import { freeWorkspaceName } from '$lib/services/workspaces/names';
import { addWorkspace, usedWorkspaces, workspaceOf } from './workspaces';

/** The backup or restore under way in this tab. */
let job: { controller: AbortController; share: number } | undefined;

/** `name` is the workspace's, as the user reads it, and `day` is the user's today. Undefined if it was cancelled. */
async function backUp(id: WorkspaceId, name: string, day: string): Promise<File | undefined> {
  const workspace = await workspaceOf(id);
  return asJob(async (progress) => {
    const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
    // A Blob may be kept on disk by the browser, where an array of chunks could not.
    const [blob] = await Promise.all([new Response(readable).blob(), writeBackup(workspace, name, writable, progress)]);
    await noteBackup(workspace);
    const stem = `${workspace.head.sample ? 'SAMPLE-' : ''}${name.replace(/[^\p{L}\p{N}]+/gu, '-')}-${day}`;
    return new File([blob], stem + BACKUP_EXTENSION, { type: 'application/gzip' });
  });
}

/** Gives the new workspace's id. */
function restoreWorkspace(file: File): Promise<WorkspaceId | undefined> {
  return asJob(({ signal, onProgress }) =>
    addWorkspace(async (storage) => {
      let read = 0;
      const counter = new TransformStream<Uint8Array<ArrayBuffer>, Uint8Array<ArrayBuffer>>({
        transform(chunk, stream) {
          // In small pieces, since each is inflated whole.
          for (let at = 0; at < chunk.length; at += 65_536) stream.enqueue(chunk.subarray(at, at + 65_536));
          onProgress((read += chunk.length) / file.size);
        }
      });
      const { heading, workspace } = await restoreBackup(
        file.stream().pipeThrough(counter),
        storage,
        systemClock.now,
        signal
      );
      return { name: freeWorkspaceName(heading.name, await usedWorkspaces()), sample: workspace.head.sample };
    })
  );
}

async function asJob<T>(work: (progress: Required<BackupProgress>) => Promise<T>): Promise<T | undefined> {
  const own = (job = { controller: new AbortController(), share: 0 });
  try {
    return await work({ signal: own.controller.signal, onProgress: (share) => (own.share = share) });
  } catch (error) {
    if (!own.controller.signal.aborted) throw error;
    return undefined;
  }
}

export const backupApi = {
  backUp,
  restoreWorkspace,
  backupProgress: (): number => job?.share ?? 0,
  cancelBackup: (): void => job?.controller.abort(),
  lastBackup: async (id: WorkspaceId): Promise<number | undefined> => lastBackup(await workspaceOf(id))
};
