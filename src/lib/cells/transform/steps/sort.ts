import * as z from 'zod';
import { fieldName } from '$lib/core/documents/schema';
import type { Tables } from '$lib/core/types/table';
import { plainValue, type MarkedRow } from '$lib/core/values/unknown';
import { columnIndex, type Column } from '$lib/core/values/value';
import { orderOf } from './groups';
import { stepBase, stepKind } from './step';

const criterion = z.preprocess(
  (value) => (typeof value === 'string' ? { field: value } : value),
  z.strictObject({ field: fieldName, descending: z.boolean().optional() })
);

export const sort = stepKind({
  schema: z.strictObject({ ...stepBase, kind: z.literal('sort'), by: z.array(criterion).min(1) }),
  prepare({ by }, { fields, tables }) {
    for (const { field } of by) columnIndex(fields, field);
    return { columns: fields, uses: [], run: (items) => sortedBy(items, ({ values }) => values, by, fields, tables) };
  }
});

/** Entries that tie keep their order, and empty values are the least. Each distinct value is ranked once, for speed. */
export function sortedBy<T>(
  entries: readonly T[],
  rowOf: (entry: T) => MarkedRow,
  by: readonly z.output<typeof criterion>[],
  columns: readonly Column[],
  tables: Tables
): T[] {
  const ranks = by.map(({ field, descending }) => {
    const at = columnIndex(columns, field);
    const values = entries.map((entry) => plainValue(rowOf(entry)[at]));
    const ordered = [...new Set(values)].sort(orderOf(columns[at], tables));
    const rankOf = new Map(ordered.map((value, rank) => [value, descending ? -rank : rank]));
    return values.map((value) => rankOf.get(value)!);
  });
  const compare = (a: number, b: number): number => {
    for (const rank of ranks) if (rank[a] !== rank[b]) return rank[a] - rank[b];
    return 0;
  };
  return [...entries.keys()].sort(compare).map((index) => entries[index]);
}
