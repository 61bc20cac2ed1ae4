import { message, type Message } from '$lib/messages/message';
import { fail } from '$lib/core/error';
import { timeText } from '$lib/core/time/zone-text';
import type { CommitGroup } from '$lib/store/commits/commit-group';
import { undoerOf } from '$lib/store/format';
import { amend, claimRejected, reopenedWithout } from '$lib/store/repositories/rejected';
import { checkpointDeletion, definitionOf, findRuns } from '$lib/store/repositories/run-list';
import type { Release } from '$lib/store/backends/storage';
import { supersedeRejected } from '../runs/superseded-rows';
import { changesOf, planUndo } from './plan';
import { undoScope } from './scope';
import { undoVariables } from '$lib/store/repositories/variables';
import type { Workspace } from '$lib/store/workspace';
import { Writer } from '$lib/store/commits/writer';
import { RUNS, tryClaimRun } from '$lib/store/repositories/runs';
import { markUndone } from '$lib/store/repositories/changes';

/** Something besides rows and variables that goes back with some runs. */
export interface Reverting {
  /** What the preview says of it. */
  says: Message[];
  apply(group: CommitGroup): void;
}

export type Reverter = (workspace: Workspace, runs: readonly string[]) => Promise<Reverting>;

/**
 * Takes a run and its replays back in one commit, which is a new write. It is refused while a later run has built on
 * them, unless `along` names that one to be undone too. The runs stay in the history, and cannot be resumed.
 */
export async function undoRun(
  workspace: Workspace,
  id: string,
  reverter?: Reverter,
  along: readonly string[] = []
): Promise<void> {
  const releases: Release[] = [await claimRejected(workspace)];
  try {
    const reopened = await new Writer(workspace, undoerOf(id)).once(async (group) => {
      const { load, later } = await undoScope(workspace, id);
      const inTheWay = later.findLast((run) => !along.includes(run));
      if (inTheWay) fail('undo.inTheWay', { run: await runName(workspace, inTheWay) });
      const runs = [...load, ...later];
      // With a run's claim held, it is not running and nobody can resume it.
      for (const run of runs) {
        const release = await tryClaimRun(workspace, run);
        if (!release && run !== id) fail('undo.otherRunning', { run: await runName(workspace, run) });
        releases.push(release ?? fail('undo.running'));
      }
      const plan = await planUndo(workspace, runs);
      const other = await reverter?.(workspace, runs);
      const records = await Promise.all(runs.map((run) => RUNS.read(workspace, run)));
      const deleteCheckpoints = await checkpointDeletion(workspace, runs);
      const reopened = await reopenedWithout(workspace, runs);
      // All that can fail comes before the first change to the group.
      await undoVariables(workspace, runs, group);
      await amend(group, reopened);
      for (const run of runs) markUndone(group, run);
      for (const [table, undo] of plan) group.apply(changesOf(workspace.table(table), undo));
      other?.apply(group);
      for (const run of records) if (run) RUNS.put(group, run.id, { ...run, undoneAt: workspace.now() });
      deleteCheckpoints(group);
      return reopened;
    });
    if (reopened.size > 0) await supersedeRejected(workspace, await allRuns(workspace));
  } finally {
    for (const release of releases) release();
  }
}

async function allRuns(workspace: Workspace): Promise<string[]> {
  const runs: string[] = [];
  for await (const { id } of findRuns(workspace)) runs.push(id);
  return runs.reverse();
}

/** A run by its notebook and the second of its start, in that notebook's zone. */
export async function runName(workspace: Workspace, id: string): Promise<Message> {
  const run = await RUNS.read(workspace, id);
  if (!run) return message('undo.prunedRun');
  const { name = run.notebook, timeZone } = await definitionOf(workspace, run);
  return message('undo.run', {
    name,
    time: timeText(`${new Date(run.startedAt).toISOString().slice(0, 19)}Z`, timeZone)
  });
}
