import type { RunRecord } from '$lib/engine/run-record';
import type { Message } from '$lib/messages/message';
import { fail } from '$lib/model/error';
import type { CommitGroup } from './commit-group';
import { undoerOf } from './footprint';
import { KEYS } from './format';
import { checkpointKeys } from './run-list';
import { changesOf, planUndo } from './undo-plan';
import { undoVariables } from './variables';
import type { Workspace } from './workspace';
import { Writer } from './writer';

/** Something besides rows and variables that goes back with a run. */
export interface Reverting {
  /** What the preview says of it. */
  says: Message[];
  apply(group: CommitGroup): void;
}

export type Reverter = (workspace: Workspace, run: string) => Promise<Reverting>;

/** Takes a run back in one commit, which is a new write. The run stays in the history, and can no longer be resumed. */
export async function undoRun(workspace: Workspace, id: string, reverter?: Reverter): Promise<void> {
  // With the run's claim held, it is not running and nobody can resume it.
  const release = (await workspace.storage.tryClaim(id)) ?? fail('undo.running');
  try {
    await new Writer(workspace, undoerOf(id)).once(async (group) => {
      const run = (await workspace.read<RunRecord>(KEYS.run(id))) ?? fail('runs.notFound');
      if (run.undoneAt !== undefined) fail('undo.already');
      const plan = await planUndo(workspace, id);
      const other = await reverter?.(workspace, id);
      const checkpoint = await checkpointKeys(workspace, id);
      // All that can fail comes before the first change to the group.
      await undoVariables(workspace, id, group);
      for (const [table, undo] of plan) group.apply(changesOf(workspace.table(table), undo));
      other?.apply(group);
      group.put(KEYS.run(id), { ...run, undoneAt: workspace.now() } satisfies RunRecord);
      for (const key of checkpoint) group.put(key, null);
    });
  } finally {
    release();
  }
}
