import { FUNCTION_GROUPS } from '$lib/formula/functions';
import { tryFormula, type FormulaPlace, type Trial } from '$lib/formula/place';
import type { Label } from '$lib/messages/message';
import { PERIODS } from '$lib/core/time/calendar';
import { validated } from '$lib/core/documents/validated';
import { libraryFormula, libraryScript, variableDefinition, type Library } from '$lib/core/types/library';
import type { Attribute } from '$lib/core/types/object-type';
import { saveLibraryItem, type LibraryItem } from '$lib/services/notebooks/library';
import { Uses, type ItemKind, type Use } from '$lib/services/types/uses';
import { keysOf } from './forms';
import type { WorkspaceId } from './protocol';
import { workspaceOf } from './workspaces';

export type { FormulaPlace };

export type GroupName = keyof typeof FUNCTION_GROUPS;

/** What any formula of a workspace can name, wherever it stands. */
export interface Vocabulary {
  functions: { name: string; parameters: string; group: GroupName }[];
  /** The tables that have a main key. */
  tables: { id: string; label: Label; key: Attribute[] }[];
  formulas: Library['formulas'];
  periods: readonly string[];
}

const SCHEMAS = { formula: libraryFormula, variable: variableDefinition, script: libraryScript };

async function formulaTrial(id: WorkspaceId, source: string, place: FormulaPlace): Promise<Trial> {
  const workspace = await workspaceOf(id);
  return tryFormula(source, place, workspace, () => workspace.now());
}

async function formulaVocabulary(id: WorkspaceId): Promise<Vocabulary> {
  const { types, library } = await workspaceOf(id);
  return {
    functions: Object.entries(FUNCTION_GROUPS).flatMap(([group, functions]) =>
      Object.entries(functions).map(([name, { parameters }]) => ({ name, parameters, group: group as GroupName }))
    ),
    tables: types.tables.flatMap(({ id, label, keys }) =>
      keys.length > 0 ? { id, label, key: types.mainKey(id) } : []
    ),
    formulas: library.formulas,
    periods: PERIODS
  };
}

async function mainKeys(id: WorkspaceId, table: string): Promise<string[]> {
  const workspace = await workspaceOf(id);
  await workspace.open([table]);
  return keysOf(workspace, table);
}

export interface LibraryEntry {
  kind: ItemKind;
  item: LibraryItem;
  uses: Use[];
}

async function libraryEntries(id: WorkspaceId): Promise<LibraryEntry[]> {
  const workspace = await workspaceOf(id);
  const uses = await Uses.of(workspace);
  return (Object.keys(SCHEMAS) as ItemKind[]).flatMap((kind) =>
    workspace.library[`${kind}s`].map((item) => ({ kind, item, uses: uses.ofItem(kind, item.id) }))
  );
}

/** With no `item`, it deletes `was`. Gives the item as it is stored. */
async function storeLibraryItem(
  id: WorkspaceId,
  kind: ItemKind,
  item?: LibraryItem,
  was?: LibraryItem
): Promise<LibraryItem | undefined> {
  const checked = item && validated<LibraryItem>(item, SCHEMAS[kind]);
  await saveLibraryItem(await workspaceOf(id), kind, checked, was);
  return checked;
}

export const formulasApi = { formulaTrial, formulaVocabulary, mainKeys, libraryEntries, storeLibraryItem };
