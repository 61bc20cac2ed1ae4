import type { SavedExport } from '$lib/core/views/export';
import type { FormLayout } from '$lib/core/types/form-layout';
import { viewAfter } from '$lib/core/types/id-change';
import { sameData } from '$lib/core/same-data';
import { SYSTEM_TYPES } from '$lib/core/types/system-types';
import type { SavedView } from '$lib/core/views/view';
import type { Consequences } from './consequences';
import { columnsKept, EXPORTS } from '$lib/store/repositories/export-columns';
import { systemFormsKey } from '$lib/store/repositories/forms';
import { renamingOf } from './type-change';
import { idChangesKey, idChangesOf, viewsOf } from '$lib/store/repositories/views';

/** Saved views and exports follow the attributes' ids, and the change is recorded for the views that are not saved. */
export async function followInViews(consequences: Consequences): Promise<void> {
  const { workspace } = consequences;
  const kept = await columnsKept(workspace);
  for (const [key, saved] of kept) consequences.records.set(key, saved);
  const exports = (await workspace.list<SavedExport>(EXPORTS)).map((saved) => kept.get(EXPORTS + saved.id) ?? saved);

  for (const { id: table } of workspace.types.tables) {
    const [renames, removed] = [consequences.renamesOf(table), consequences.removedFrom(table)];
    if (renames.size + removed.length === 0) continue;
    const change = { renamed: [...renames], removed };
    consequences.records.set(idChangesKey(table), [...(await idChangesOf(workspace, table)), change]);
    const rename = (name: string): string => renames.get(name) ?? name;
    const stays = (name: string): boolean => !removed.includes(name);
    const follow = <Saved extends SavedView | SavedExport>(
      kind: 'view' | 'export',
      key: string,
      saved: Saved
    ): void => {
      const { id, name, view } = saved;
      const left = viewAfter(view, { renamed: [], removed });
      const chosen = 'chosen' in saved ? saved.chosen?.filter(stays) : undefined;
      const after = { ...saved, view: viewAfter(view, change), chosen: chosen?.map(rename) };
      const isRenamed = !sameData([left, chosen], [after.view, after.chosen]);
      consequences.rewrite(key + id, saved, after, isRenamed ? { kind, id, name } : undefined);
    };
    for (const saved of await workspace.list<SavedView>(viewsOf(table))) follow('view', viewsOf(table), saved);
    for (const saved of exports) if (saved.table === table) follow('export', EXPORTS, saved);
  }
}

/** The tables and charts on a system type's forms, which are stored apart from the types. */
export async function followInSystemForms(consequences: Consequences): Promise<void> {
  const { workspace, change } = consequences;
  for (const { id } of SYSTEM_TYPES) {
    const forms = await workspace.read<FormLayout[]>(systemFormsKey(id));
    const { attributes, label: name } = workspace.types.get(id);
    const after = renamingOf(workspace, change).type({ id, forms }, attributes).forms;
    consequences.rewrite(systemFormsKey(id), forms, after, { kind: 'type', id, name });
  }
}
