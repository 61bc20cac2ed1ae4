import type { SavedExport } from '$lib/core/views/export';
import { viewAfter } from '$lib/core/types/id-change';
import { sameData } from '$lib/core/same-data';
import { SYSTEM_TYPES } from '$lib/core/types/system-types';
import type { SavedView } from '$lib/core/views/view';
import type { Consequences } from './consequences';
import { columnsKept, EXPORTS } from '$lib/store/repositories/exports';
import { SYSTEM_FORMS } from '$lib/store/repositories/forms';
import { renamingOf } from './type-change';
import { ID_CHANGES, idChangesOf, viewsOf } from '$lib/store/repositories/views';
import type { Repository } from '$lib/store/repositories/repository';

/** Saved views and exports follow the attributes' ids, and the change is recorded for the views that are not saved. */
export async function followInViews(consequences: Consequences): Promise<void> {
  const { workspace } = consequences;
  const kept = await columnsKept(workspace);
  for (const saved of kept) consequences.writes.push((group) => EXPORTS.put(group, saved.id, saved));
  const exports = (await EXPORTS.list(workspace)).map((saved) => kept.find(({ id }) => id === saved.id) ?? saved);

  for (const { id: table } of workspace.types.tables) {
    const [renames, removed] = [consequences.renamesOf(table), consequences.removedFrom(table)];
    if (renames.size + removed.length === 0) continue;
    const change = { renamed: [...renames], removed };
    const earlier = await idChangesOf(workspace, table);
    consequences.rewrite(ID_CHANGES, table, earlier, [...earlier, change]);
    const rename = (name: string): string => renames.get(name) ?? name;
    const stays = (name: string): boolean => !removed.includes(name);
    const follow = <Saved extends SavedView | SavedExport>(
      kind: 'view' | 'export',
      records: Repository<Saved>,
      saved: Saved
    ): void => {
      const { id, name, view } = saved;
      const left = viewAfter(view, { renamed: [], removed });
      const chosen = 'chosen' in saved ? saved.chosen?.filter(stays) : undefined;
      const after = { ...saved, view: viewAfter(view, change), chosen: chosen?.map(rename) };
      const isRenamed = !sameData([left, chosen], [after.view, after.chosen]);
      consequences.rewrite(records, id, saved, after, isRenamed ? { kind, id, name } : undefined);
    };
    for (const saved of await viewsOf(table).list(workspace)) follow('view', viewsOf(table), saved);
    for (const saved of exports) if (saved.table === table) follow('export', EXPORTS, saved);
  }
}

/** The tables and charts on a system type's forms, which are stored apart from the types. */
export async function followInSystemForms(consequences: Consequences): Promise<void> {
  const { workspace, change } = consequences;
  for (const { id } of SYSTEM_TYPES) {
    const forms = await SYSTEM_FORMS.read(workspace, id);
    if (!forms) continue;
    const { attributes, label: name } = workspace.types.get(id);
    const after = renamingOf(workspace, change).type({ id, forms }, attributes).forms!;
    consequences.rewrite(SYSTEM_FORMS, id, forms, after, { kind: 'type', id, name });
  }
}
