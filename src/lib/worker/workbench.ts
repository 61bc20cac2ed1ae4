import type { Previewed } from '$lib/runtime/preview/preview';
import { PreviewSession } from '$lib/services/notebooks/preview-session';
import type { WorkspaceId } from './protocol';
import { workspaceOf } from './workspaces';

/** Names a cell of a notebook that is open in this tab. `revision` changes whenever its preview may have. */
export interface CellRef {
  workspace: WorkspaceId;
  notebook: string;
  cell: string;
  revision: string;
}

const benches = new Map<string, PreviewSession>();

export async function previewSessionOf(id: WorkspaceId, notebook: string): Promise<PreviewSession> {
  const workspace = await workspaceOf(id);
  const key = `${id}/${notebook}`;
  if (benches.get(key)?.workspace !== workspace) benches.set(key, new PreviewSession(workspace, notebook));
  return benches.get(key)!;
}

export function closePreviewSession(id: WorkspaceId, notebook: string): void {
  benches.delete(`${id}/${notebook}`);
}

export async function previewedCell(ref: Omit<CellRef, 'revision'>): Promise<Previewed> {
  return (await previewSessionOf(ref.workspace, ref.notebook)).shown(ref.cell);
}
