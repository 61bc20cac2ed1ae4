import { attributeIndex, type ObjectType } from '$lib/model/object-type';
import { shownValue, type Tables } from '$lib/model/table';
import { comparator, type Column, type Row, type Value } from '$lib/model/value';
import { pageOf, slotOf, valuesAt } from './page';
import type { Workspace } from './workspace';

/** A table as of one commit, in its type's order, with references as their keys. */
export interface Listing {
  type: ObjectType;
  count: number;
  rows(from?: number, to?: number): Generator<Row>;
}

const listings = new WeakMap<object, { version: string; listing: Listing }>();

export async function listTable(workspace: Workspace, id: string): Promise<Listing> {
  workspace.types.table(id);
  await workspace.open([id]);
  const table = workspace.table(id);
  const { type, pages } = table;
  const version = [...workspace.types.withReferenced([id])].map((each) => workspace.table(each).revision).join();
  const known = listings.get(table);
  if (known?.version === version && known.listing.type === type) return known.listing;

  const show = type.attributes.map((attribute) => presenter(workspace, attribute));
  const ids = table.ids();
  const orders = type.order.map((name) => {
    const at = attributeIndex(type, name);
    const values: Value[] = new Array<Value>(table.head.lastId + 1).fill(null);
    for (const id of ids) values[id] = show[at](pages[pageOf(id)].values[name]?.[slotOf(id)] ?? null);
    return { values, compare: comparator(type.attributes[at]) };
  });
  ids.sort((a, b) => {
    for (const { values, compare } of orders) if (values[a] !== values[b]) return compare(values[a], values[b]);
    return a - b;
  });
  const listing: Listing = {
    type,
    count: ids.length,
    *rows(from, to) {
      for (const id of ids.slice(from, to))
        yield valuesAt(pages[pageOf(id)], slotOf(id), type).map((value, at) => show[at](value));
    }
  };
  listings.set(table, { version, listing });
  return listing;
}

/** A cell's rows with references as their keys. */
export function shownRows(tables: Tables, columns: readonly Column[], rows: readonly Row[]): Row[] {
  const show = columns.map((column) => presenter(tables, column));
  return rows.map((row) => row.map((value, at) => show[at](value)));
}

function presenter(tables: Tables, { to }: Column): (value: Value) => Value {
  if (!to) return (value) => value;
  const keys = new Map<Value, Value>();
  return (id) => keys.get(id) ?? keys.set(id, shownValue(tables, to, id)).get(id) ?? null;
}
