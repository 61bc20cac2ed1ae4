import { parseNotebook } from '$lib/engine/notebook';
import { FIRST_NOTEBOOK } from '$lib/examples';
import { openDexieStorage } from '$lib/store/dexie-storage';
import { KEYS } from '$lib/store/format';
import { storeNotebook } from '$lib/store/notebooks';
import { Workspace } from '$lib/store/workspace';
import { systemClock } from '$lib/transport/clock';
import { COMMITS_CHANNEL, type WorkspaceId } from './protocol';

const opened = new Map<WorkspaceId, Promise<Workspace>>();
const commits = new BroadcastChannel(COMMITS_CHANNEL);

/** The workspace, up to date with every tab's commits. It is made on first use. */
export async function workspaceOf(id: WorkspaceId): Promise<Workspace> {
  const opening = opened.get(id) ?? open(id);
  opened.set(id, opening);
  const workspace = await opening.catch((error) => {
    opened.delete(id);
    throw error;
  });
  await workspace.open([]);
  return workspace;
}

async function open(id: WorkspaceId): Promise<Workspace> {
  const storage = await openDexieStorage(`loadbook/${id}`, navigator.locks);
  const workspace = await Workspace.open(storage, {
    sample: id === 'sample',
    now: systemClock.now,
    onCommit: () => commits.postMessage(id)
  });
  if ((await workspace.list(KEYS.notebooks)).length === 0) {
    await storeNotebook(workspace, parseNotebook(FIRST_NOTEBOOK), FIRST_NOTEBOOK, 'add');
  }
  return workspace;
}

export const workspacesApi = {};
