import { excerpt, type Message } from '$lib/messages/message';
import type { TypeCatalog } from '$lib/core/types/object-type';
import type { RowId } from '$lib/core/types/table';
import type { ScalarType, Value } from '$lib/core/values/value';
import type { Draft } from '$lib/store/commits/draft';
import type { Table } from '$lib/store/pages/table';

/** A reference travels as the values of its target's main key, with any reference in that key spelt out in turn. */
export type WireValue = Value | Value[];

/** A row between domains. Its values are those of the columns that its message names. A deletion has none. */
export interface WireRow {
  /** Its id in the sender's table. */
  id: RowId;
  globalIds: string[];
  deleted: boolean;
  stamp: string;
  fieldStamps: Record<string, string> | null;
  values: WireValue[];
  /** Why the rule's mapping gave no value for it. */
  failure?: Message;
  /**
   * The row is outside the sender's selection, and has no values: it was deleted, or may have been brought back. That
   * holds only for a row that the rule has carried: `shared` says that the way back did.
   */
  outside?: 'shared' | 'unknown';
  /** The schedules whose runs led to its last write. */
  chain?: string[];
}

export const hasValues = ({ deleted, outside }: WireRow): boolean => !deleted && !outside;

export const MAX_CHAIN = 100;

export interface StoredTables {
  readonly types: TypeCatalog;
  table(id: string): Table | Draft;
}

export const shown = (value: WireValue): Value => (Array.isArray(value) ? value.join(' / ') : value);

/** What people know a row by: its main key or, with none, its first values. */
export function labelOf(
  key: readonly string[] | undefined,
  columns: readonly { name: string }[],
  values: readonly WireValue[]
): string {
  const parts = key?.map((name) => values[columns.findIndex((column) => column.name === name)]) ?? values.slice(0, 3);
  return excerpt(parts.map((value) => shown(value ?? null) ?? '—').join(' / '));
}

/** The types of the values that a reference to this table travels as. */
export function keyTypes(types: TypeCatalog, table: string): ScalarType[] {
  return types.mainKey(table).flatMap(({ type, to }) => (to ? keyTypes(types, to) : (type as ScalarType)));
}

/** A stored value as it travels. `to` is its table, if it is a reference. */
export function toWire(tables: StoredTables, to: string | undefined, value: Value): WireValue {
  if (!to || value === null) return value;
  const target = tables.table(to);
  const { values } = target.stored(value as RowId);
  const { attributes, keys } = target.type;
  return keys[0].flatMap((name) => {
    const at = attributes.findIndex((attribute) => attribute.name === name);
    return toWire(tables, attributes[at].to, values[at]);
  });
}

/** The live row that has a travelling key. */
export function rowOfKey(tables: StoredTables, to: string, key: Value[]): RowId | undefined {
  const rest = [...key];
  const find = (id: string): RowId | undefined => {
    const values = tables.types.mainKey(id).map((part) => (part.to ? find(part.to) : rest.shift()) ?? null);
    const table = tables.table(id);
    return table.find(table.type.keys[0], values)[0];
  };
  return find(to);
}
