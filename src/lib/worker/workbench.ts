import type { Previewed } from '$lib/runtime/preview/preview';
import { Bench } from '$lib/services/notebooks/preview-session';
import type { WorkspaceId } from './protocol';
import { workspaceOf } from './workspaces';

/** Names a cell of a notebook that is open in this tab. `revision` changes whenever its preview may have. */
export interface CellRef {
  workspace: WorkspaceId;
  notebook: string;
  cell: string;
  revision: string;
}

const benches = new Map<string, Bench>();

export async function benchOf(id: WorkspaceId, notebook: string): Promise<Bench> {
  const workspace = await workspaceOf(id);
  const key = `${id}/${notebook}`;
  if (benches.get(key)?.workspace !== workspace) benches.set(key, new Bench(workspace, notebook));
  return benches.get(key)!;
}

export function closeBench(id: WorkspaceId, notebook: string): void {
  benches.delete(`${id}/${notebook}`);
}

export async function benchCell(ref: Omit<CellRef, 'revision'>): Promise<Previewed> {
  return (await benchOf(ref.workspace, ref.notebook)).shown(ref.cell);
}
