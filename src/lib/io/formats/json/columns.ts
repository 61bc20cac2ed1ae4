import type { JsonNode } from './node';

/** The member that names the values in the arrays of the lists beside it, as in `{"columns": […], "data": [[…]]}`. */
export const COLUMNS = /^(columns|column_?names|fields)$/i;
/** A longer list is data. */
export const MAX_COLUMN_NAMES = 2000;

/** Undefined unless each item is a name, or an object with a `name`. */
export function listedNames(items: readonly JsonNode[]): string[] | undefined {
  const names = items.map((item) =>
    item.kind === 'object' ? item.children!.find(({ name }) => name === 'name') : item
  );
  return names.length > 0 && names.every((node) => node?.kind === 'text') ? names.map((node) => node!.text) : undefined;
}

/** Names the values in the rows that an object has had before its columns. */
export function nameValues(holder: JsonNode, columns: readonly string[]): void {
  for (const row of holder.children!) {
    if (row.kind !== 'array' || !row.item) continue;
    // The items of an array among the values stand in its place, each under its position.
    const positions = new Set([...row.children!.map(({ name }) => name), ...(row.emptyArrays ?? [])]);
    if (positions.size !== columns.length) row.isRagged = true;
    for (const value of row.children!) value.heading = columns[Number(value.name)];
  }
}
