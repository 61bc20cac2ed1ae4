import {
  openCellRows,
  openTable,
  withBrowsedTable,
  type OpenSource,
  type RowSource
} from '$lib/services/tables/row-source';
import { binder, scopedBinder, sessionOf } from './binding';
import { workspaceOf } from './workspaces';

export async function openSource(source: RowSource): Promise<OpenSource> {
  return 'table' in source
    ? openTable(await workspaceOf(source.workspace), source.table, source.timeZone)
    : openCellRows(await sessionOf(source.cell), source.cell.cell, source.side);
}

export const withRows = binder(openSource);

/** For services that ask the sheet to `load` what they read, so that a large table is not fetched whole. */
export const withBrowsedRows = scopedBinder<RowSource, OpenSource>(async (source, work) =>
  'table' in source
    ? withBrowsedTable(await workspaceOf(source.workspace), source, work)
    : work(await openSource(source))
);
