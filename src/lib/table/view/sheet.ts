import type { Label } from '$lib/messages/message';
import { columnIndex, type Column, type Row, type Value } from '$lib/core/values/value';
import type { Sort } from '$lib/core/views/view';
import type { RowGaps } from '../gaps';
import type { Vector } from '../vector';

export interface Heading extends Column {
  label?: Label;
  /** Whether a reference's keys are numbers, and so are ordered as numbers. */
  numericKey?: boolean;
  /** Whether a reference's keys hold a datetime, in its stored form. */
  timeInKey?: boolean;
}

export type ColumnReader = (position: number) => Value;

/** Rows that never change, read a column at a time, with references as their keys. */
export interface Sheet {
  columns: readonly Heading[];
  /** Where the rows are, ascending. In a stored table, a row's id is its position plus one. */
  positions: Uint32Array;
  /** The order of the rows when no other is asked for, and among those that tie. */
  order: readonly Sort[];
  readers: readonly ColumnReader[];
  /** The fields that tell the rows apart, where that is known. */
  key?: readonly string[];
  /** What a cell's rows lack. */
  gaps?: RowGaps;
  /** A cell's columns, which tell its unknown values. */
  vectors?: readonly Vector[];
  /** Fetches these fields of a stored table, for these rows or all. Only what is fetched can be read. */
  load?(fields: readonly string[], positions?: Uint32Array): Promise<void>;
}

export function sheetOfRows(columns: readonly Heading[], rows: readonly Row[]): Sheet {
  return {
    columns,
    order: [],
    positions: Uint32Array.from(rows.keys()),
    readers: columns.map((_, at) => (position) => rows[position][at])
  };
}

export function columnOf({ columns, readers }: Sheet, field: string): { heading: Heading; read: ColumnReader } {
  const at = columnIndex(columns, field);
  return { heading: columns[at], read: readers[at] };
}
