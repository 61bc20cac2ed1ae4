import type { WorkspaceId } from '$lib/worker/protocol';

export const links = {
  workspace: (workspace: WorkspaceId) => `#/${workspace}`,
  notebook: (workspace: WorkspaceId, id: string) => `#/${workspace}/notebooks/${encodeURIComponent(id)}`,
  table: (workspace: WorkspaceId, id: string) => `#/${workspace}/tables/${encodeURIComponent(id)}`,
  connection: (workspace: WorkspaceId) => `#/${workspace}/connection`
};
