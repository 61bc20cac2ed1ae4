import type { Notebook } from '$lib/engine/notebook';
import { Plan } from '$lib/engine/plan';
import { RowRules } from '$lib/engine/row-rules';
import { fail } from '$lib/model/error';
import type { ObjectType, TypeCatalog } from '$lib/model/object-type';
import { sameType } from '$lib/model/value';
import { BY_HAND, KEYS } from './format';
import type { Workspace } from './workspace';
import { Writer } from './writer';

/** A notebook is stored as its file's text, comments and all. */
export interface StoredNotebook {
  id: string;
  source: string;
}

/**
 * Stores a notebook with its types. `add` refuses to change a type that the workspace has, and gives false if the
 * notebook's id is taken. `update` replaces both, unless stored rows would no longer fit their type.
 */
export function storeNotebook(
  workspace: Workspace,
  notebook: Notebook,
  source: string,
  mode: 'add' | 'update'
): Promise<boolean> {
  return new Writer(workspace, BY_HAND).once(async (group) => {
    const { id } = notebook;
    if (mode === 'add' && (await workspace.read(KEYS.notebook(id)))) return false;
    const before = workspace.types;
    const after = before.with(notebook.types);
    for (const { id } of before.own) {
      const [old, next] = [before.get(id), after.get(id)];
      if (mode === 'add' && meaning(old) !== meaning(next)) fail('objectType.differs', { id });
      if (workspace.head.tables[id] && !keepsRows(old, next)) fail('objectType.hasRows', { id });
    }
    const types = mode === 'add' ? after.with(before.own) : after;
    checkUsable(notebook, types, workspace);
    group.defineTypes(types.own);
    group.put(KEYS.notebook(id), { id, source } satisfies StoredNotebook);
    return true;
  });
}

export async function readNotebook(workspace: Workspace, id: string): Promise<StoredNotebook> {
  return (await workspace.read<StoredNotebook>(KEYS.notebook(id))) ?? fail('notebook.notFound', { id });
}

/** A mistake in a cell can be shown in its place, but one in a type would leave nothing to show. */
function checkUsable(notebook: Notebook, types: TypeCatalog, workspace: Workspace): void {
  const tables = {
    types,
    library: workspace.library,
    open: workspace.open.bind(workspace),
    table: workspace.table.bind(workspace)
  };
  const { scope } = new Plan(notebook, tables, () => workspace.now()).startRules;
  for (const { id } of types.own) new RowRules(types.get(id), scope);
}

/** A type without its wording. */
export function meaning(type: ObjectType): string {
  return JSON.stringify(type, (key, value: unknown) => (key === 'label' || key === 'message' ? undefined : value));
}

function keepsRows(old: ObjectType, next: ObjectType): boolean {
  const keeps = old.attributes.every((was) => next.attributes.some((is) => is.name === was.name && sameType(is, was)));
  const demandsNoMore = next.attributes.every(
    (is) => !is.required || old.attributes.some((was) => was.name === is.name && was.required)
  );
  return keeps && demandsNoMore && old.starts === next.starts && JSON.stringify(old.keys) === JSON.stringify(next.keys);
}
