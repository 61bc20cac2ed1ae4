import { readRun } from '$lib/store/runs';
import type { Workspace } from '$lib/store/workspace';
import { scheduledRunKey, type Schedule, type ScheduledRun } from './schedule';

export interface Trigger {
  seen: Schedule['seen'];
  chain: string[];
}

/**
 * Whether a watched table has changes to answer. Those of a run that this schedule led to do not count, directly or
 * through other schedules, and each answer lengthens the chain, so triggers always come to an end.
 * A load that is still under way is waited for, so that it is answered once and whole.
 */
export async function tableTrigger(
  workspace: Workspace,
  { id, seen }: Schedule,
  table: string
): Promise<Trigger | undefined> {
  if (!workspace.types.has(table) || (workspace.head.tables[table] ?? 0) <= seen.revision) return undefined;
  await workspace.open([table]);
  const { revision, sequence } = workspace.head;
  const { pages, head } = workspace.table(table);
  const writers = new Set<string>();
  pages.forEach(({ meta }, index) => {
    if (head.pages[index] <= seen.revision) return;
    meta.sequence.forEach((written, slot) => written > seen.sequence && writers.add(meta.writer[slot]));
  });

  let shortest: string[] | undefined;
  for (const writer of writers) {
    const chain = (await workspace.read<ScheduledRun>(scheduledRunKey(writer)))?.chain ?? [];
    if (chain.includes(id)) continue;
    if ((await readRun(workspace, writer))?.status === 'running') return undefined;
    if (!shortest || chain.length < shortest.length) shortest = chain;
  }
  return shortest && { seen: { revision, sequence }, chain: [...shortest, id] };
}
