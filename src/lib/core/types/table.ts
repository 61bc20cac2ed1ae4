import { message, type Message } from '$lib/messages/message';
import type { Library } from './library';
import type { ObjectType, TypeCatalog } from './object-type';
import type { Column, Row, Value, Values } from '../values/value';

export type RowId = number;

/** The live rows of one table. A row's values come in the order of its type's attributes. */
export interface TableReader {
  readonly type: ObjectType;
  row(id: RowId): Row | undefined;
  /** In the order in which the rows were added. */
  ids(): RowId[];
  /** The rows whose attributes hold exactly these values. */
  find(attributes: readonly string[], values: Row): readonly RowId[];
}

/** A workspace's tables. Reading is synchronous, so a table is opened first. */
export interface Tables {
  readonly types: TypeCatalog;
  readonly library: Library;
  /** Loads these tables and those that they refer to, as last committed. */
  open(ids: Iterable<string>): Promise<void>;
  table(id: string): TableReader;
}

export type RowIds = readonly RowId[] | Uint32Array;

/** Rows that are made only when asked for, as a batch's are. */
export interface RowList {
  readonly length: number;
  row(index: number): Row;
}

/** An update of a deleted row brings it back. An undo gives the `stamps` that its values had. */
export interface RowUpdate {
  id: RowId;
  row: Row;
  stamps?: Record<string, string>;
}

/** Whole rows to write to one table, already checked. A save gives lists, which need no object for each row. */
export interface TableChanges {
  table: string;
  inserts: readonly Row[] | RowList;
  updates: readonly RowUpdate[] | (RowList & { ids: RowIds });
  /** A deleted row keeps its id and values, unseen. */
  deletes?: RowIds;
  /** The rows that a load gave just as they are stored. */
  unchanged?: RowIds;
  /** The stored rows that a load gave too, but left alone because it only adds. */
  skipped?: RowIds;
  /** The attributes that a load gave values for. */
  attributes?: readonly string[];
}

export function insertAt({ inserts }: TableChanges, index: number): Row {
  return 'row' in inserts ? inserts.row(index) : inserts[index];
}

export function updateAt({ updates }: TableChanges, index: number): RowUpdate {
  return 'row' in updates ? { id: updates.ids[index], row: updates.row(index) } : updates[index];
}

export function updatedIds({ updates }: TableChanges): RowIds {
  return 'row' in updates ? updates.ids : updates.map(({ id }) => id);
}

/** Where each row given to a save went. They add up to the rows in, but for the stored rows that a replace deletes. */
export interface SaveCounts {
  new: number;
  changed: number;
  unchanged: number;
  duplicate: number;
  skipped?: number;
  rejected?: number;
  deleted?: number;
}

/** The counts in words. Those that few saves have are named only where there are any. */
export function describeCounts({ skipped, rejected, deleted, ...usual }: SaveCounts): Message {
  const rare = [
    ['skipped', skipped],
    ['rejected', rejected],
    ['deleted', deleted]
  ] as const;
  return rare.reduce(
    (before, [name, count]) => (count ? message(`counts.${name}`, { before, count }) : before),
    message('log.saved', usual)
  );
}

/** A text that two lists of values of the same types share only when they are equal. */
export function keyText(values: Row): string {
  return JSON.stringify(values);
}

/** A reference as people see it: its target's main key, such as `USD`. */
export function referenceText(tables: Tables, table: string, id: RowId): string {
  const target = tables.table(table);
  const row = target.row(id);
  return row ? describeKey(tables, target.type, target.type.keys[0], row) : `#${id}`;
}

/** Whether the text of a reference to this table holds a datetime. */
export function hasTimeInKey(types: TypeCatalog, table: string): boolean {
  return (
    types.has(table) &&
    types.mainKey(table).some(({ type, to }) => (to ? hasTimeInKey(types, to) : type === 'datetime'))
  );
}

export function describeKey(tables: Tables, type: ObjectType, key: readonly string[], row: Row): string {
  return key
    .map((name) => {
      const index = type.attributes.findIndex((attribute) => attribute.name === name);
      return shownValue(tables, type.attributes[index].to, row[index]);
    })
    .join(' / ');
}

/** The value itself or, for a reference to the table `to`, its key. */
export function shownValue(tables: Tables, to: string | undefined, value: Value): Value {
  return to && value !== null ? referenceText(tables, to, value as RowId) : value;
}

/** A few rows with references as their keys. */
export function shownRows(tables: Tables, columns: readonly Column[], rows: readonly Row[]): Row[] {
  return rows.map((row) => columns.map(({ to }, at) => shownValue(tables, to, row[at])));
}

/** The values that these columns have, with references as their keys. */
export function shownValues(tables: Tables, columns: readonly Column[], values: Values): Values {
  const present = columns.filter(({ name }) => name in values);
  return Object.fromEntries(present.map(({ name, to }) => [name, shownValue(tables, to, values[name])]));
}
