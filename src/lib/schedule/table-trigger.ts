import { BY_SYNC } from '$lib/store/commit-group';
import { readRun } from '$lib/store/runs';
import type { Workspace } from '$lib/store/workspace';
import { linkOf, readCauses } from '$lib/sync/causes';
import { scheduledRunKey, type Schedule, type ScheduledRun } from './schedule';

export interface Trigger {
  seen: Schedule['seen'];
  chain: string[];
}

/**
 * Whether a watched table has changes to answer. Those of a run that this schedule led to do not count, directly or
 * through other schedules and domains, and each answer lengthens the chain, so triggers always come to an end.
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
  const synced: number[] = [];
  pages.forEach(({ meta }, index) => {
    if (head.pages[index] <= seen.revision) return;
    meta.sequence.forEach((written, slot) => {
      if (written <= seen.sequence) return;
      if (meta.writer[slot] === BY_SYNC) synced.push(written);
      else writers.add(meta.writer[slot]);
    });
  });

  const ledTo = (chain: string[]): boolean => chain.includes(id) || chain.includes(linkOf(workspace, id));
  const causeOf = await readCauses(workspace, table, seen.sequence);
  const chains = [...new Set(synced.map(causeOf))].map((chain = []) => chain).filter((chain) => !ledTo(chain));
  for (const writer of writers) {
    const chain = (await workspace.read<ScheduledRun>(scheduledRunKey(writer)))?.chain ?? [];
    if (ledTo(chain)) continue;
    if ((await readRun(workspace, writer))?.status === 'running') return undefined;
    chains.push(chain);
  }
  const shortest = chains.sort((a, b) => a.length - b.length).at(0);
  return shortest && { seen: { revision, sequence }, chain: [...shortest, id] };
}
