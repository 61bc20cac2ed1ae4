import { keyText, shownValue, type Tables } from '$lib/core/types/table';
import { plain, type MarkedRow } from '$lib/core/values/unknown';
import { comparator, type Typed, type Value } from '$lib/core/values/value';
import { pick, type Item, type StepContext } from './step';

export function keyAt(row: MarkedRow, positions: readonly number[]): string {
  return keyText(plain(pick(row, positions)));
}

/** The items that agree at these positions, in the order of each group's first. Empty values agree with each other. */
export async function groupsOf(
  items: readonly Item[],
  positions: readonly number[],
  context: StepContext
): Promise<Map<string, Item[]>> {
  const groups = new Map<string, Item[]>();
  await context.visit(items, (item) => {
    const key = keyAt(item.values, positions);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  });
  return groups;
}

/** The order that people expect: a reference goes by its key, not by its row id. */
export function orderOf(column: Typed, tables: Tables): (a: Value, b: Value) => number {
  const compare = comparator(column);
  const { to } = column;
  return to ? (a, b) => (a === b ? 0 : compare(shownValue(tables, to, a), shownValue(tables, to, b))) : compare;
}
