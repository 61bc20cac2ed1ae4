import type { WorkspaceId } from '$lib/services/workspaces/workspace-info';
import { engine } from '../engine.svelte';
import { canChooseFolders, chooseFolder, isAllowed } from '../common/folder-access';

export async function pickFolder(workspace: WorkspaceId, savedExport: string): Promise<void> {
  const folder = canChooseFolders() && (await chooseFolder());
  if (folder) await engine.call('setExportFolder', workspace, savedExport, folder);
}

/** Asks for what an export lacks, a folder or leave to write there. It must follow a click. */
export async function readyFolder(workspace: WorkspaceId, savedExport: string | undefined): Promise<void> {
  const listed = (await engine.call('listExports', workspace)).find(({ saved }) => saved.id === savedExport);
  if (listed)
    await (listed.folder ? isAllowed(listed.folder, 'readwrite', 'request') : pickFolder(workspace, listed.saved.id));
}
