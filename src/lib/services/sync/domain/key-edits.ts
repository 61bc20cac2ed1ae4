import { fingerprint } from '$lib/core/digest';
import type { RowId } from '$lib/core/types/table';
import type { Table } from '$lib/store/pages/table';
import type { Workspace } from '$lib/store/workspace';

/** The rows of a table whose main key has been edited, each with that key, as of a sequence number. */
const known = new WeakMap<Table, { sequence: number; keys: Map<RowId, string> }>();

/**
 * For each reference of an open table, a fingerprint of the edits to the keys that it travels as. Such an edit changes
 * what a filter or a mapping sees in the rows that refer to it, though nothing is written to them.
 */
export async function keyEditsBehind(workspace: Workspace, table: string): Promise<Record<string, string>> {
  const references = workspace.table(table).type.attributes.flatMap(({ name, to }) => (to ? { name, to } : []));
  const entries = references.map(async ({ name, to }) => [name, await fingerprint(editedKeys(workspace, to))]);
  return Object.fromEntries(await Promise.all(entries)) as Record<string, string>;
}

/** With those of the tables that the key refers to. */
function editedKeys(workspace: Workspace, id: string): unknown[] {
  const table = workspace.table(id);
  const {
    attributes,
    keys: [key]
  } = table.type;
  const { sequence, keys } = known.get(table) ?? { sequence: 0, keys: new Map<RowId, string>() };
  for (const row of table.writtenAfter(sequence, Infinity).ids) {
    const { fieldStamps } = table.meta(row);
    if (fieldStamps && key.some((name) => fieldStamps[name]))
      keys.set(row, JSON.stringify(key.map((name) => table.value(row, name))));
  }
  known.set(table, { sequence: table.sequence, keys });
  const further = attributes.flatMap(({ name, to }) => (to && key.includes(name) ? editedKeys(workspace, to) : []));
  return [[...keys].sort(([a], [b]) => a - b), ...further];
}
