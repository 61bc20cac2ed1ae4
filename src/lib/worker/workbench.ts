import type { Previewed } from '$lib/engine/preview';
import { fail } from '$lib/model/error';
import type { WorkspaceId } from './protocol';

/** Names a cell of a notebook that is open in this tab. `revision` changes whenever its preview may have. */
export interface CellRef {
  workspace: WorkspaceId;
  notebook: string;
  cell: string;
  revision: string;
}

export const benches = new Map<string, Map<string, Previewed>>();

/** A cell with its whole input and output, as the editor shows it. */
export async function benchCell({ workspace, notebook, cell }: CellRef): Promise<Previewed> {
  return benches.get(`${workspace}/${notebook}`)?.get(cell) ?? fail('editor.cellGone');
}
