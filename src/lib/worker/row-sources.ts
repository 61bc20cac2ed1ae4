import { openCellRows, openTable, type OpenSource, type RowSource } from '$lib/services/tables/row-source';
import { binder, sessionOf } from './binding';
import { workspaceOf } from './workspaces';

export async function openSource(source: RowSource): Promise<OpenSource> {
  return 'table' in source
    ? openTable(await workspaceOf(source.workspace), source.table, source.timeZone)
    : openCellRows(await sessionOf(source.cell), source.cell.cell, source.side);
}

export const withRows = binder(openSource);
