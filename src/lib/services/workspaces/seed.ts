import { FIRST_NOTEBOOKS } from '$lib/examples/first';
import { parseNotebook } from '$lib/notebook/notebook';
import type { Storage } from '$lib/store/backends/storage';
import { NOTEBOOKS, storeNotebook } from '$lib/store/repositories/notebooks';
import type { WorkspaceOptions } from '$lib/store/committed';
import { Workspace } from '$lib/store/workspace';

/** Makes a workspace with the notebooks that a first visit shows. One that has any notebook stays as it is. */
export async function seedWorkspace(storage: Storage, options: WorkspaceOptions): Promise<void> {
  const workspace = await Workspace.open(storage, options);
  if ((await NOTEBOOKS.ids(workspace)).length > 0) return;
  for (const source of FIRST_NOTEBOOKS) await storeNotebook(workspace, parseNotebook(source), source, 'add');
}
