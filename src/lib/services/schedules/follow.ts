import { readDraft } from '$lib/notebook/draft';
import { mistakesIn } from '$lib/notebook/mistakes';
import { entries, texts } from '$lib/core/documents/rewrite';
import { sameData } from '$lib/core/same-data';
import { bundled } from '../notebooks/bundle';
import type { Consequences } from '../types/consequences';
import { followInBundle, sourcesAfter } from '../types/follow-notebooks';
import { NOTEBOOKS } from '$lib/store/repositories/notebooks';
import { renamingOf } from '../types/type-change';
import { parameterFormulas } from './parameters';
import { SCHEDULES } from '$lib/store/repositories/schedules';
import { listSchedules } from '$lib/store/repositories/schedules';
import { latestVersion, putVersion, type Version } from '$lib/store/repositories/versions';

/**
 * A version never changes, so a rename publishes the latest one again with the new ids and nothing else of the draft.
 * Its schedules follow, and are planned against the old types and the new.
 */
export async function followInSchedules(consequences: Consequences): Promise<void> {
  const { workspace, after, rekeyed } = consequences;
  const schedules = await listSchedules(workspace);
  const renaming = renamingOf(workspace, consequences.change);
  const now = workspace.now();
  for (const notebook of await NOTEBOOKS.ids(workspace)) {
    const latest = await latestVersion(workspace, notebook);
    if (!latest) continue;
    const followed = consequences.renames.size > 0 ? followInBundle(consequences, latest.source) : undefined;
    const { source = latest.source, obstacles = [], renames } = followed ?? {};
    const [was, will] = [latest.source, source].map((text) => readDraft(text).notebook);
    const republished = source !== latest.source;
    if (republished) {
      // Where the draft says the same, it must not seem to have edits that await publishing.
      const sources = sourcesAfter(consequences);
      const draft = await bundled(sources, (await sources.notebookText(notebook))!);
      const version: Version = {
        number: latest.number + 1,
        publishedAt: now,
        source: sameData(readDraft(draft).notebook, will) ? draft : source
      };
      consequences.writes.push((group) => putVersion(group, notebook, version));
    }

    for (const schedule of schedules.filter((each) => each.notebook === notebook)) {
      const user = { kind: 'schedule', id: schedule.id, name: schedule.name } as const;
      const parameters = entries(
        texts((name) => renames?.get(name) ?? name),
        texts((formula) => renaming.followed(formula))
      )(schedule.parameters);
      consequences.rewrite(SCHEDULES, schedule.id, schedule, { ...schedule, parameters });
      if (republished || !sameData(parameters, schedule.parameters)) consequences.followed.push(user);
      const [before, then] = [
        await mistakesIn(was, workspace, now, {
          ownStart: true,
          check: (plan) => parameterFormulas(plan, schedule.parameters)
        }),
        await mistakesIn(will, after, now, {
          ownStart: true,
          rekeyed,
          check: (plan) => parameterFormulas(plan, parameters)
        })
      ];
      consequences.compare(user, before, then, obstacles);
    }
  }
}
