import { PreviewSession } from './preview-session';
import type { WorkspaceId } from '../workspaces/workspace-info';
import type { Workspace } from '$lib/store/workspace';

export interface NotebookRef {
  workspace: WorkspaceId;
  notebook: string;
}

/** Names a cell of a notebook that is open in the editor. `revision` changes whenever its preview may have. */
export interface CellRef extends NotebookRef {
  cell: string;
  revision: string;
}

const sessions = new WeakMap<Workspace, Map<string, PreviewSession>>();

/** A notebook has one session in an open workspace, made at its first use. */
export function previewSessionOf(workspace: Workspace, notebook: string): PreviewSession {
  const open = sessions.get(workspace) ?? new Map<string, PreviewSession>();
  sessions.set(workspace, open);
  if (!open.has(notebook)) open.set(notebook, new PreviewSession(workspace, notebook));
  return open.get(notebook)!;
}

export function closePreviewSession(workspace: Workspace, notebook: string): void {
  sessions.get(workspace)?.delete(notebook);
}
