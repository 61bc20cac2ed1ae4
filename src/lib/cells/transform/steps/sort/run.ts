import type { Tables } from '$lib/core/types/table';
import { plainValue, type MarkedRow } from '$lib/core/values/unknown';
import { columnIndex, type Column } from '$lib/core/values/value';
import { orderOf } from '../groups';
import type { PreparedStep, StepScope } from '../step';
import type { SortStep } from './spec';

export function prepare({ by }: SortStep, { fields, tables }: StepScope): PreparedStep {
  for (const { field } of by) columnIndex(fields, field);
  return { columns: fields, uses: [], run: (items) => sortedBy(items, ({ values }) => values, by, fields, tables) };
}

/** Entries that tie keep their order, and empty values are the least. Each distinct value is ranked once, for speed. */
export function sortedBy<T>(
  entries: readonly T[],
  rowOf: (entry: T) => MarkedRow,
  by: Readonly<SortStep['by']>,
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
