import type { LogEntry, RejectedRows, RunRecord } from '$lib/runtime/run/record';
import { KEYS } from '../format';
import type { Workspace } from '../workspace';

export const ALL_REJECTED = 'rejected/';
/** Under it, each commit of a run has a list of `StoredRejected`. */
export const rejectedPrefix = (run: string): string => `${ALL_REJECTED}${run}/`;

/** `continued` marks further rows of the turn before it. */
export type StoredRejected = RejectedRows & { continued?: true };

export async function readRun(workspace: Workspace, id: string): Promise<RunRecord | undefined> {
  // Asked first: a run lets go only after its last commit, so one that has just ended is not taken for dead.
  const alive = await workspace.storage.isClaimed(id);
  const run = await workspace.read<RunRecord>(KEYS.run(id));
  return run?.status === 'running' && !alive ? { ...run, status: 'interrupted' } : run;
}

export async function latestRun(workspace: Workspace, notebook: string): Promise<RunRecord | undefined> {
  const id = await workspace.read<string>(KEYS.latestRun(notebook));
  return id === undefined ? undefined : readRun(workspace, id);
}

export async function readLog(workspace: Workspace, run: string): Promise<LogEntry[]> {
  return (await workspace.list<LogEntry[]>(KEYS.log(run))).flat();
}
