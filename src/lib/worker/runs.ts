import { releaseProxy, type Remote } from 'comlink';
import type { Stepping } from '$lib/runtime/stepping/stepper';
import type { NotebookRef } from '$lib/services/editor/preview-sessions';
import { startRun, type RunMode, type RunView } from '$lib/services/editor/runs';
import type { WorkspaceId } from '$lib/services/workspaces/workspace-info';
import { sessionOf } from './binding';
import { hostOf, type PageSettings } from './host';
import { Cancellable } from './jobs';

export type RunRequest = NotebookRef & PageSettings;

/** What each notebook has under way in this tab. */
const underWay = new Cancellable();
const nameOf = ({ workspace, notebook }: NotebookRef): string => `${workspace}/${notebook}`;

export const runsApi = {
  /** `onProgress` is a Comlink proxy, and is released when the run has ended. */
  startRun: (request: RunRequest, mode: RunMode, stepping: Stepping, onProgress: (view: RunView) => void) =>
    underWay
      .run(nameOf(request), async (signal) => {
        const session = await sessionOf(request);
        const host = hostOf(session.workspace, request.connection);
        return startRun(session, mode, { host, language: request.language, signal, stepping, onProgress });
      })
      .finally(() => (onProgress as Remote<typeof onProgress>)[releaseProxy]()),

  /** Asks a cell that reads, such as a request, for a fresh answer. No run is recorded. */
  askCell: (request: RunRequest, cell: string) =>
    underWay.run(nameOf(request), async (signal) => {
      const session = await sessionOf(request);
      await session.ask(cell, hostOf(session.workspace, request.connection), signal);
    }),

  cancelRun: (workspace: WorkspaceId, notebook: string) => underWay.cancel(nameOf({ workspace, notebook }))
};
