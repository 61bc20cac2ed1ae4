import { existsSync } from 'node:fs';
import { message } from '$lib/messages/message';
import { fail } from '$lib/core/error';
import type { Storage } from '$lib/store/backends/storage';
import { needsUpgrade } from '$lib/store/format';
import { openSqliteStorage } from '$lib/store/backends/sqlite-storage';
import { DamagedTableError } from '$lib/store/pages/page';
import { Workspace } from '$lib/store/workspace';
import { systemClock } from '$lib/core/time/clock';
import { tell } from './terminal';
import { storedHead } from '$lib/store/repositories/head';

export const WORKSPACE_OPTION = { workspace: { type: 'string' } } as const;

/** Makes the workspace, unless it is there. */
export async function ensureWorkspaceFile(path: string): Promise<void> {
  const storage = await openSqliteStorage(path);
  await openWorkspace(storage).finally(() => storage.close());
}

/** Gives `work` the workspace that `--workspace` names. A file of an older format is upgraded. */
export function withWorkspaceFile<T>(path: string | undefined, work: (workspace: Workspace) => Promise<T>): Promise<T> {
  return withStoredFile(path, async (storage) => work(await openWorkspace(storage)));
}

/** For `work` that writes nothing. A file of an older format stays as it is, and is read through a copy in memory. */
export function readWorkspaceFile<T>(path: string | undefined, work: (workspace: Workspace) => Promise<T>): Promise<T> {
  return withStoredFile(path, async (storage, isOld) => {
    if (!isOld) return work(await openWorkspace(storage));
    const { copyRecords } = await import('$lib/store/upgrade/upgrade');
    const copy = await openSqliteStorage();
    try {
      await copyRecords(storage, copy);
      return await work(await openWorkspace(copy));
    } finally {
      copy.close();
    }
  });
}

/** Gives `work` the file's records. It must exist: a mistyped path would look like an empty workspace. */
export async function withStoredFile<T>(
  path: string | undefined,
  work: (storage: Storage, isOld: boolean) => Promise<T>
): Promise<T> {
  if (path === undefined) fail('cli.needsWorkspace');
  if (!existsSync(path)) fail('cli.noWorkspace', { path });
  const storage = await openSqliteStorage(path);
  try {
    const head = (await storedHead(storage)) ?? fail('cli.noWorkspace', { path });
    if (head.sample) tell(message('cli.sample'));
    return await work(storage, needsUpgrade(head));
  } catch (error) {
    // This wording names the file, and the command that restores it.
    if (error instanceof DamagedTableError) fail('store.damaged', { name: path });
    throw error;
  } finally {
    storage.close();
  }
}

export const openWorkspace = (storage: Storage): Promise<Workspace> =>
  Workspace.open(storage, { sample: false, now: systemClock.now });
