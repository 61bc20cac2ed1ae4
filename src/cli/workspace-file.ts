import { existsSync } from 'node:fs';
import { message } from '$lib/messages/message';
import { fail } from '$lib/core/error';
import { KEYS } from '$lib/store/format';
import { openSqliteStorage } from '$lib/store/backends/sqlite-storage';
import { Workspace } from '$lib/store/workspace';
import { systemClock } from '$lib/core/time/clock';
import { tell } from './terminal';

export const WORKSPACE_OPTION = { workspace: { type: 'string' } } as const;

/** Makes the workspace, unless it is there. */
export async function ensureWorkspaceFile(path: string): Promise<void> {
  const storage = await openSqliteStorage(path);
  await Workspace.open(storage, { sample: false, now: systemClock.now }).finally(() => storage.close());
}

/** Gives `work` the workspace that `--workspace` names. It must exist: a mistyped path would look like an empty one. */
export async function withWorkspaceFile<T>(
  path: string | undefined,
  work: (workspace: Workspace) => Promise<T>
): Promise<T> {
  if (path === undefined) fail('cli.needsWorkspace');
  if (!existsSync(path)) fail('cli.noWorkspace', { path });
  const storage = await openSqliteStorage(path);
  try {
    if ((await storage.read([KEYS.head]))[0] === undefined) fail('cli.noWorkspace', { path });
    const workspace = await Workspace.open(storage, { sample: false, now: systemClock.now });
    if (workspace.head.sample) tell(message('cli.sample'));
    return await work(workspace);
  } finally {
    storage.close();
  }
}
