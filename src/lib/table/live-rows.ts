import type { TableReader } from '$lib/core/types/table';
import { attributeIndex } from '$lib/core/types/object-type';
import { Batch } from './batch';

/** A reader that keeps its rows by column, as the store's do. */
export interface BatchReader extends TableReader {
  /** Ascending. The array is shared, and must not be changed. */
  liveIds(): Uint32Array;
  batch(attributes?: readonly string[]): Batch;
}

/** A table's rows in the order in which they were added, with these attributes or all, and the id of each. */
export function liveRows(reader: TableReader, attributes?: readonly string[]): { ids: Uint32Array; batch: Batch } {
  if (keepsColumns(reader)) return { ids: reader.liveIds(), batch: reader.batch(attributes) };
  const ids = Uint32Array.from(reader.ids());
  const columns = reader.type.attributes.map(({ name, type, to }) => ({ name, type, to }));
  const rows = Array.from(ids, (id) => reader.row(id)!);
  const batch = Batch.fromRows(columns, rows);
  return { ids, batch: attributes ? batch.select(attributes.map((name) => attributeIndex(reader.type, name))) : batch };
}

const keepsColumns = (reader: TableReader): reader is BatchReader => 'batch' in reader;
