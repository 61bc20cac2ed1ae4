import type { GivenFile } from '$lib/cells/cell';
import { hashOf } from '$lib/cells/file/hash';
import type { RunRecord } from '$lib/runtime/run/record';
import { findRuns } from '$lib/store/repositories/run-list';
import type { Workspace } from '$lib/store/workspace';
import { yielding } from './run-files';

/** The run that loaded a file, and what the file was called then. */
export interface EarlierLoad {
  run: string;
  time: number;
  name: string;
}

/** For each file, the latest run of any notebook that loaded the same content, among the runs that are still kept. */
export async function earlierLoads(
  workspace: Workspace,
  files: readonly GivenFile[]
): Promise<(EarlierLoad | undefined)[]> {
  const loads = new Map<string, EarlierLoad>();
  const sizes = new Set<number>();
  for await (const run of findRuns(workspace)) {
    if (!run.files || !hasLoaded(run)) continue;
    for (const { cell, name, size, hash } of run.files) {
      // A run of one save begins with the rows that the editor read from the files.
      const wasRead = run.cells[cell]?.times || run.from !== undefined;
      if (!wasRead || loads.has(hash)) continue;
      loads.set(hash, { run: run.id, time: run.startedAt, name });
      sizes.add(size);
    }
  }
  // A large file takes long to hash, and is seldom the size of another.
  const [found, context] = [[] as (EarlierLoad | undefined)[], yielding()];
  for (const file of files)
    found.push(sizes.has(file.bytes.length) ? loads.get(await hashOf(file, context)) : undefined);
  return found;
}

/** One that only showed rows has loaded nothing, and one that stopped may have left any of its files out. */
function hasLoaded({ status, undoneAt, cells, calledOutside }: RunRecord): boolean {
  const hasWritten = calledOutside || Object.values(cells).some(({ saved }) => saved);
  return status === 'succeeded' && undoneAt === undefined && hasWritten;
}
