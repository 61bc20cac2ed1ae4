import { StorageError } from '$lib/core/error';
import { withRunWriter, type RunIdentity, type RunWriter } from '$lib/store/commits/run-writer';
import { hasRejected } from '$lib/store/repositories/rejected';
import type { Workspace } from '$lib/store/workspace';

/** Gives `work` the store of a run, and then settles the waiting rejected rows that the run has loaded again. */
export function withRunStore<T>(
  workspace: Workspace,
  identity: RunIdentity,
  work: (store: RunWriter) => Promise<T>
): Promise<T> {
  return withRunWriter(workspace, identity, async (store) => {
    const result = await work(store);
    await supersedeEarlier(workspace, identity.runId);
    return result;
  });
}

/** Most workspaces have no rejected rows, and never fetch this code. If it cannot be had or cannot write, the rows go on waiting. */
async function supersedeEarlier(workspace: Workspace, run: string): Promise<void> {
  try {
    if (!(await hasRejected(workspace))) return;
    const fetched = await import('./superseded-rows').catch(() => undefined);
    await fetched?.supersedeRejected(workspace, [run]);
  } catch (error) {
    if (!(error instanceof StorageError)) throw error;
  }
}
