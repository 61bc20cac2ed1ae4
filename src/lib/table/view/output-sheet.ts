import { hasTimeInKey, shownValue, type Tables } from '$lib/core/types/table';
import type { Column, Value } from '$lib/core/values/value';
import type { Batch } from '../batch';
import type { RowGaps } from '../gaps';
import { hasNumericKey } from '../ordering';
import { allRows } from '../take';
import type { ColumnReader, Heading, Sheet } from './sheet';

/** A cell's output as a sheet. The tables that it refers to must be open. */
export function outputSheet(tables: Tables, { rows, gaps }: { rows: Batch; gaps?: RowGaps }): Sheet {
  const { columns, vectors } = rows;
  return {
    columns: columns.map((column) => headingOf(tables, column)),
    order: [],
    positions: new Uint32Array(allRows(rows.length).buffer),
    readers: vectors.map((vector, at) => presented(tables, columns[at], (position) => vector.get(position))),
    gaps,
    vectors
  };
}

export function headingOf(tables: Tables, heading: Heading): Heading {
  if (heading.to && hasTimeInKey(tables.types, heading.to)) return { ...heading, timeInKey: true };
  return hasNumericKey(heading, tables) ? { ...heading, numericKey: true } : heading;
}

/** Reads a reference as its key. */
export function presented(tables: Tables, { to }: Column, read: ColumnReader): ColumnReader {
  if (!to) return read;
  const keys: Value[] = [];
  return (position) => {
    const id = read(position) as number | null;
    return id === null ? null : (keys[id] ??= shownValue(tables, to, id));
  };
}
