import { gained, mistakesIn, rekeyedBy } from '$lib/notebook/mistakes';
import type { Notebook } from '$lib/notebook/notebook';
import { supposing } from '$lib/validation/type-formulas';
import { plannedDraft, type BundleSources } from './bundle';
import type { Trouble } from '../types/consequences';
import { KEYS } from '$lib/store/format';
import { calledNotebooks, mergedWith, type StoredNotebook } from '$lib/store/repositories/notebooks';
import type { Workspace } from '$lib/store/workspace';

/** The other notebooks that would gain a mistake if a file's types, library items and notebooks replaced the workspace's. */
export async function brokenByReplacing(workspace: Workspace, notebook: Notebook, source: string): Promise<Trouble[]> {
  const brought = [...calledNotebooks(notebook), { notebook, source }];
  const records = new Map(brought.map((each) => [KEYS.notebook(each.notebook.id), { source: each.source }]));
  const after = supposing(
    workspace,
    mergedWith(
      workspace,
      brought.map((each) => each.notebook),
      true
    )
  );
  const shelves: BundleSources = {
    ...after,
    read: async <T>(key: string) => (records.get(key) as T) ?? workspace.read<T>(key)
  };
  const [now, rekeyed] = [workspace.now(), rekeyedBy(workspace.types, after.types)];
  const broken: Trouble[] = [];
  for (const { id, source: text } of await workspace.list<StoredNotebook>(KEYS.notebooks)) {
    if (records.has(KEYS.notebook(id))) continue;
    const [was, will] = [await plannedDraft(workspace, text), await plannedDraft(shelves, text)];
    const causes = gained(await mistakesIn(was, workspace, now), await mistakesIn(will, after, now, { rekeyed }));
    if (causes.length > 0) broken.push({ kind: 'notebook', id, name: was.name || id, causes });
  }
  return broken;
}
