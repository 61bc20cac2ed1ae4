import type { WorkspaceId } from '$lib/services/workspaces/workspace-info';
import { links } from '../links';

const lastShown = new Map<WorkspaceId, string>();

/** The address of the list of runs with these filters, which the way back from a run then leads to. */
export function showRunList(workspace: WorkspaceId, filters: Record<string, string>): string {
  const query = String(new URLSearchParams(Object.entries(filters).filter(([, value]) => value)));
  lastShown.set(workspace, links.runs(workspace) + (query && `?${query}`));
  return lastRunList(workspace);
}

export const lastRunList = (workspace: WorkspaceId): string => lastShown.get(workspace) ?? links.runs(workspace);
