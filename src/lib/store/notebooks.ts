import { RowRules } from '$lib/engine/row-rules';
import type { Notebook } from '$lib/engine/notebook';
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
    const { id, timeZone } = notebook;
    if (mode === 'add' && (await workspace.read(KEYS.notebook(id)))) return false;
    const before = workspace.types;
    const after = before.with(notebook.types);
    for (const { id } of before.own) {
      const [old, next] = [before.get(id), after.get(id)];
      if (mode === 'add' && meaning(old) !== meaning(next)) fail('objectType.differs', { id });
      if (workspace.head.tables[id] && !keepsRows(old, next)) fail('objectType.hasRows', { id });
    }
    const types = mode === 'add' ? after.with(before.own) : after;
    checkFormulas(types, workspace, timeZone);
    group.defineTypes(types.own);
    group.put(KEYS.notebook(id), { id, source } satisfies StoredNotebook);
    return true;
  });
}

export async function readNotebook(workspace: Workspace, id: string): Promise<StoredNotebook> {
  return (await workspace.read<StoredNotebook>(KEYS.notebook(id))) ?? fail('notebook.notFound', { id });
}

function checkFormulas(types: TypeCatalog, workspace: Workspace, timeZone: string): void {
  const tables = { types, open: workspace.open.bind(workspace), table: workspace.table.bind(workspace) };
  for (const { id } of types.own) new RowRules(types.get(id), { tables, timeZone, now: () => workspace.now() });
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
