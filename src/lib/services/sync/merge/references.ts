import type { RowId } from '$lib/core/types/table';
import type { Value } from '$lib/core/values/value';
import { replicaOfGlobalId } from '$lib/store/pages/row-meta';
import { rowsNamed, sharesOrigin } from './matching';
import type { WireColumn } from '../protocol/protocol';
import { rowOfKey, type StoredTables } from '../protocol/wire';

/** The global ids of the rows that a column's references name, by the key that each travels as. */
export function referentsOf({ referents = [] }: Pick<WireColumn, 'referents'>): (key: Value[]) => string[] {
  if (referents.length === 0) return () => [];
  const byKey = new Map(referents.map(([key, globalIds]) => [JSON.stringify(key), globalIds]));
  return (key) => byKey.get(JSON.stringify(key)) ?? [];
}

/** Gives the live row of a table that a reference names. */
export type Finder = (to: string, key: Value[]) => RowId | undefined;

/**
 * Global ids decide, since a key can pass from one row to another. The key finds a row that was made apart, but not
 * another row from the same replica elsewhere: that one has yet to give the key up.
 */
export function finderOf(tables: StoredTables, column: WireColumn, replica: string, own: string): Finder {
  const referents = referentsOf(column);
  const find: Finder = (to, key) => {
    const [table, globalIds] = [tables.table(to), referents(key)];
    const known = rowsNamed(table, globalIds).find((id) => table.row(id));
    if (known !== undefined) return known;
    const holder = rowOfKey(tables, to, key);
    const foreign = globalIds.filter((each) => replicaOfGlobalId(each) !== replica);
    return holder === undefined || sharesOrigin(table, holder, foreign) ? undefined : holder;
  };
  // While a batch is written to the table `own`, the rows of other tables stay where they are.
  const found = new Map<string, RowId | undefined>();
  return (to, key) => {
    const text = JSON.stringify(key);
    if (to === own || !found.has(text)) found.set(text, find(to, key));
    return found.get(text);
  };
}
