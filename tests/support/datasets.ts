import type { Tables } from '$lib/core/types/table';
import type { MarkedRow } from '$lib/core/values/unknown';
import type { Column, Row } from '$lib/core/values/value';
import { Batch } from '$lib/table/batch';
import { shownColumns } from '$lib/table/view/columns';
import { datasetOf, type Dataset, type Heading } from '$lib/table/view/dataset';
import type { Selection } from '$lib/table/view/query';
import { shownSlices } from '$lib/table/view/slices';

/** Rows that refer to no table. */
export function datasetOfRows(columns: readonly Heading[], rows: readonly MarkedRow[]): Dataset {
  return datasetOf({} as Tables, { rows: Batch.fromRows(columns, rows) });
}

/** The rows as a writer takes them, in two batches. */
export function batchesOf(columns: readonly Column[], rows: readonly Row[]): Batch[] {
  const shown = columns.map(({ name, type }): Column => ({ name, type: type === 'reference' ? 'text' : type }));
  return [rows.slice(0, 1), rows.slice(1)].map((part) => Batch.fromRows(shown, part));
}

export const rowsIn = (batches: Iterable<Batch>): Row[] => [...batches].flatMap((batch) => batch.toRows());

export async function selectedRows({ dataset, columns, positions }: Selection): Promise<Row[]> {
  return rowsIn(await shownSlices(dataset, shownColumns(columns), positions));
}
