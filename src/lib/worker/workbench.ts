import type { Previewed } from '$lib/engine/preview';
import type { Runner } from '$lib/engine/runner';
import { Bench } from '$lib/store/bench';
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

/** The run that a bench's notebook has under way in this tab. */
export const liveRuns = new WeakMap<Bench, Runner>();

export async function benchOf(id: WorkspaceId, notebook: string): Promise<Bench> {
  const workspace = await workspaceOf(id);
  const key = `${id}/${notebook}`;
  if (benches.get(key)?.workspace !== workspace) benches.set(key, new Bench(workspace, notebook));
  return benches.get(key)!;
}

export function closeBench(id: WorkspaceId, notebook: string): void {
  benches.delete(`${id}/${notebook}`);
}

/** A cell with its whole input and output, as the editor shows it: during a run, that run's. */
export async function benchCell(ref: Omit<CellRef, 'revision'>): Promise<Previewed> {
  const bench = await benchOf(ref.workspace, ref.notebook);
  const previewed = await bench.cell(ref.cell);
  const traces = liveRuns.get(bench)?.traces;
  const live = traces?.get(ref.cell);
  if (!live) return { ...previewed, trace: bench.failureOf(previewed)?.trace ?? previewed.trace };
  const input = previewed.source && traces?.get(previewed.source.draft.id)?.output;
  return { ...previewed, trace: live, input, parameters: live.parameters ?? previewed.parameters, plan: undefined };
}
