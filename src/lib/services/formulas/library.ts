import { formulaMistake, supposing } from '$lib/validation/type-formulas';
import { compileFormula } from '$lib/formula/formula';
import { checkOpenFormula } from '$lib/formula/open-formula';
import { message, type Message } from '$lib/messages/message';
import { fail, inField, LoadbookError } from '$lib/core/error';
import type { Library } from '$lib/core/types/library';
import { sameData } from '$lib/core/same-data';
import type { Tables } from '$lib/core/types/table';
import type { TypeDefinition } from '$lib/core/types/type-definition';
import { BY_HAND } from '$lib/store/format';
import { designedForms } from '$lib/store/repositories/forms';
import { listUses, Uses, type ItemKind, type Use } from '../types/uses';
import { VARIABLES } from '$lib/store/repositories/variables';
import type { Workspace } from '$lib/store/workspace';
import { Writer } from '$lib/store/commits/writer';

export type LibraryItem<Kind extends ItemKind = ItemKind> = Library[`${Kind}s`][number];

/** Stores an item in place of `was`, or as a new one. With no `item`, it deletes `was`. */
export function saveLibraryItem(
  workspace: Workspace,
  kind: ItemKind,
  item?: LibraryItem,
  was?: LibraryItem
): Promise<void> {
  return new Writer(workspace, BY_HAND).once(async (group) => {
    const list: LibraryItem[] = workspace.library[`${kind}s`];
    const stored = list.find(({ id }) => id === was?.id);
    if (was && !sameData(stored, was)) fail('library.stale', { id: was.id });
    const others = list.filter((each) => each !== stored);
    if (item && others.some(({ id }) => id === item.id)) fail('library.taken', { id: item.id });
    if (was && was.id !== item?.id) {
      const uses = (await Uses.of(workspace)).ofItem(kind, was.id);
      if (uses.length > 0) fail('uses.prevent', { id: was.id, uses: listUses(uses) });
    }

    const library = { ...workspace.library, [`${kind}s`]: item ? [...others, item] : others };
    const tables = supposing(workspace, { library });
    if (item) checkItem(tables, item);
    const broken = await newMistakes(workspace, tables);
    if (broken.length > 0) fail('library.breaks', { uses: listUses(broken), cause: broken[0].cause });
    if (kind === 'variable' && was && was.id !== item?.id) VARIABLES.put(group, was.id, null);
    group.defineLibrary(library);
  });
}

/**
 * The types and library items whose formulas compile in the workspace, and would not in `tables`. Every mistake of
 * the `edited` type counts.
 */
export async function newMistakes(
  workspace: Workspace,
  tables: Tables,
  edited?: TypeDefinition
): Promise<(Use & { cause: Message })[]> {
  const found: (Use & { cause: Message })[] = [];
  for (const { id, label } of tables.types.all) {
    const forms =
      id === edited?.id ? edited.forms : (tables.types.definition(id).forms ?? (await designedForms(workspace, id)));
    const cause = formulaMistake(tables, id, forms ?? []);
    if (cause && (id === edited?.id || !formulaMistake(workspace, id, await designedForms(workspace, id))))
      found.push({ kind: 'type', id, name: label, cause });
  }
  // A type's edit only warns of the library formulas that it breaks, since the two cannot be changed at once.
  return edited ? found : [...found, ...newItemMistakes(workspace, tables)];
}

/** The library's formulas and variables that compile in the workspace, and would not in `tables`. */
export function newItemMistakes(workspace: Workspace, tables: Tables): (Use & { cause: Message })[] {
  const found: (Use & { cause: Message })[] = [];
  for (const kind of ['formula', 'variable'] as const) {
    for (const item of tables.library[`${kind}s`]) {
      const cause = itemMistake(tables, item);
      const was = workspace.library[`${kind}s`].find(({ id }) => id === item.id) ?? item;
      if (cause && !itemMistake(workspace, was))
        found.push({
          kind,
          id: item.id,
          name: item.name ?? item.id,
          cause: message('at.field', { field: item.id, cause })
        });
    }
  }
  return found;
}

function checkItem(tables: Tables, item: LibraryItem): void {
  const scope = { tables, timeZone: 'UTC', now: () => 0 };
  if ('formula' in item) {
    if (item.base === undefined) return checkOpenFormula(item.formula, scope);
    const { attributes } = tables.types.get(item.base);
    compileFormula(item.formula, { ...scope, fields: attributes, attributes });
  } else if ('type' in item && item.default !== undefined) {
    const source = item.default;
    inField('default', () => checkOpenFormula(source, scope));
  }
}

function itemMistake(tables: Tables, item: LibraryItem): Message | undefined {
  try {
    checkItem(tables, item);
  } catch (error) {
    if (error instanceof LoadbookError) return error.reason;
    throw error;
  }
}
