import type { RowId } from '$lib/model/table';
import type { Value } from '$lib/model/value';
import { rowsNamed, sharesOrigin } from './matching';
import type { Column } from './protocol';
import { rowOfKey, type StoredTables } from './wire';

/** The global ids of the rows that a column's references name, by the key that each travels as. */
export function referentsOf({ referents = [] }: Pick<Column, 'referents'>): (key: Value[]) => string[] {
  if (referents.length === 0) return () => [];
  const byKey = new Map(referents.map(([key, globalIds]) => [JSON.stringify(key), globalIds]));
  return (key) => byKey.get(JSON.stringify(key)) ?? [];
}

/**
 * The live row that a reference names. Its global ids decide, since a key can pass from one row to another. The key
 * finds a row that was made apart, but never another row of the same maker.
 */
export function referredRow(tables: StoredTables, to: string, key: Value[], globalIds: string[]): RowId | undefined {
  const table = tables.table(to);
  const known = rowsNamed(table, globalIds).find((id) => table.row(id));
  if (known !== undefined) return known;
  const holder = rowOfKey(tables, to, key);
  return holder === undefined || sharesOrigin(table, holder, globalIds) ? undefined : holder;
}
