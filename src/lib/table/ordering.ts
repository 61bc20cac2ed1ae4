import type { Yielding } from '$lib/core/event-loop';
import { shownValue, type Tables } from '$lib/core/types/table';
import { isNumeric, type Typed, type Value } from '$lib/core/values/value';
import { collationOf, type Collation } from './collation';
import { map } from './map';
import type { Vector } from './vector';

/** Values to order rows by. The collation orders those of a dictionary; all others go by their numbers. */
export interface Ordering {
  vector: Vector;
  collation: Collation;
  descending?: boolean;
}

/** The order that people expect of a column: a reference goes by its key, not by its row id. */
export async function orderingOf(column: Typed, vector: Vector, tables: Tables, context: Yielding): Promise<Ordering> {
  const { to } = column;
  return {
    vector: to ? await map(vector, { type: 'text' }, (id) => shownValue(tables, to, id), context) : vector,
    collation: shownCollation(column, tables)
  };
}

/** The same order, for values one at a time. */
export function compareBy(column: Typed, tables: Tables): (a: Value, b: Value) => number {
  const { compare } = shownCollation(column, tables);
  const { to } = column;
  return to ? (a, b) => (a === b ? 0 : compare(shownValue(tables, to, a), shownValue(tables, to, b))) : compare;
}

/** Whether the column refers to a table whose main key is one number. */
export function hasNumericKey({ to }: Typed, { types }: Pick<Tables, 'types'>): boolean {
  const key = to && types.has(to) ? types.mainKey(to) : [];
  return key.length === 1 && isNumeric(key[0]);
}

function shownCollation(column: Typed, tables: Tables): Collation {
  return collationOf({ type: column.type, numericKey: hasNumericKey(column, tables) });
}
