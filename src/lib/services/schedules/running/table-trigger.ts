import { parseNotebook } from '$lib/notebook/notebook';
import type { Value } from '$lib/core/values/value';
import { BY_SYNC } from '$lib/store/commits/commit-group';
import { readRun } from '$lib/store/repositories/runs';
import type { Workspace } from '$lib/store/workspace';
import { linkOf, readCauses } from '../../sync/inbox/causes';
import { dayAttribute, rangeOf } from '../days';
import { SCHEDULED_RUNS, type DayRange, type Schedule } from '$lib/store/repositories/schedules';
import { latestVersion } from '$lib/store/repositories/versions';
import { changesAfter } from '$lib/store/repositories/changes';

export interface Trigger {
  seen: Schedule['seen'];
  chain: string[];
  /** The days of the rows that changed, before and after. */
  changed?: DayRange;
}

/**
 * Whether a watched table has changes to answer. Those of a run that this schedule led to do not count, directly or
 * through other schedules and domains, and each answer lengthens the chain, so triggers always come to an end.
 * A load that is still under way is waited for, so that it is answered once and whole.
 */
export async function tableTrigger(
  workspace: Workspace,
  { id, seen, notebook }: Schedule,
  table: string
): Promise<Trigger | undefined> {
  if (!workspace.types.has(table) || (workspace.head.tables[table] ?? 0) <= seen.revision) return undefined;
  await workspace.open([table]);
  const { revision, sequence } = workspace.head;
  const { pages, type } = workspace.table(table).snapshot;
  const dated = dayAttribute(type) ?? '';
  const days = new Set<Value | undefined>();
  const writers = new Set<string>();
  const synced: number[] = [];
  for (const page of pages) {
    if (page.sequence <= seen.sequence) continue;
    page.meta.sequence.data.forEach((written, slot) => {
      if (written <= seen.sequence) return;
      const writer = page.meta.writer.get(slot) as string;
      days.add(page.value(slot, dated));
      if (writer === BY_SYNC) synced.push(written);
      else writers.add(writer);
    });
  }

  const ledTo = (chain: string[]): boolean => chain.includes(id) || chain.includes(linkOf(workspace, id));
  const causeOf = await readCauses(workspace, table, seen.sequence);
  const chains = [...new Set(synced.map(causeOf))].map((chain = []) => chain).filter((chain) => !ledTo(chain));
  for (const writer of writers) {
    const chain = (await SCHEDULED_RUNS.read(workspace, writer))?.chain ?? [];
    if (ledTo(chain)) continue;
    if ((await readRun(workspace, writer))?.status === 'running') return undefined;
    chains.push(chain);
  }
  const shortest = chains.sort((a, b) => a.length - b.length).at(0);
  if (!shortest) return undefined;

  // A row that was moved to another day has changed the day that it left too.
  for (const writer of synced.length > 0 ? [...writers, BY_SYNC] : writers) {
    for await (const change of changesAfter(workspace, writer, seen.revision))
      if (change.table === table) for (const { before } of change.updated) days.add(before[dated]);
  }
  const changed = rangeOf(days, await zoneOf(workspace, notebook));
  return { seen: { revision, sequence }, chain: [...shortest, id], changed };
}

async function zoneOf(workspace: Workspace, notebook: string): Promise<string> {
  const version = await latestVersion(workspace, notebook);
  return version ? parseNotebook(version.source).timeZone : workspace.timeZone;
}
