import { Writer } from '../commits/writer';
import { BY_HAND } from '../format';
import type { Workspace } from '../workspace';

const RETENTION = 'retention';

/** A run is pruned once it is older than `days`, or its notebook has `runs` later ones. */
export interface Retention {
  days: number;
  runs: number;
}

export async function readRetention(workspace: Workspace): Promise<Retention> {
  return (await workspace.read<Retention>(RETENTION)) ?? { days: 90, runs: 1000 };
}

export function writeRetention(workspace: Workspace, rule: Retention): Promise<void> {
  return new Writer(workspace, BY_HAND).once((group) => group.put(RETENTION, rule));
}
