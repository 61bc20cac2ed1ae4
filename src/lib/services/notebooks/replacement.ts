import { gained, mistakesIn, rekeyedBy } from '$lib/notebook/mistakes';
import type { Notebook } from '$lib/notebook/notebook';
import { supposing } from '$lib/validation/type-formulas';
import { plannedDraft, supposedSources } from './bundle';
import type { Trouble } from '../types/consequences';
import { calledNotebooks, mergedWith, NOTEBOOKS } from '$lib/store/repositories/notebooks';
import type { Workspace } from '$lib/store/workspace';

/** The other notebooks that would gain a mistake if a file's types, library items and notebooks replaced the workspace's. */
export async function brokenByReplacing(workspace: Workspace, notebook: Notebook, source: string): Promise<Trouble[]> {
  const brought = [...calledNotebooks(notebook), { notebook, source }];
  const texts = new Map(brought.map((each) => [each.notebook.id, each.source]));
  const after = supposing(
    workspace,
    mergedWith(
      workspace,
      brought.map((each) => each.notebook),
      true
    )
  );
  const sources = supposedSources(workspace, after, texts);
  const [now, rekeyed] = [workspace.now(), rekeyedBy(workspace.types, after.types)];
  const broken: Trouble[] = [];
  for (const { id, source: text } of await NOTEBOOKS.list(workspace)) {
    if (texts.has(id)) continue;
    const [was, will] = [await plannedDraft(workspace, text), await plannedDraft(sources, text)];
    const causes = gained(await mistakesIn(was, workspace, now), await mistakesIn(will, after, now, { rekeyed }));
    if (causes.length > 0) broken.push({ kind: 'notebook', id, name: was.name || id, causes });
  }
  return broken;
}
