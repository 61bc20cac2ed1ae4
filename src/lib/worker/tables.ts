import type { Entries } from '$lib/engine/form';
import { RowRules, type Violation } from '$lib/engine/row-rules';
import { writeCsv, type CsvDialect } from '$lib/formats/csv';
import type { ObjectType } from '$lib/model/object-type';
import type { Row } from '$lib/model/value';
import { listTable } from '$lib/store/listing';
import { addRow } from '$lib/store/rows';
import { formOf, type Form } from './forms';
import { shortened } from './previews';
import type { WorkspaceId } from './protocol';
import { workspaceOf } from './workspaces';

export interface TableWindow {
  type: ObjectType;
  count: number;
  from: number;
  rows: Row[];
}

/** A row entered by hand belongs to no notebook, so its "today" is the user's own. */
const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();

export async function tableWindow(id: WorkspaceId, table: string, from: number, size: number): Promise<TableWindow> {
  const { type, count, rows } = await listTable(await workspaceOf(id), table);
  return { type, count, from, rows: [...rows(from, from + size)].map(shortened) };
}

export async function rowForm(id: WorkspaceId, table: string): Promise<Form> {
  const workspace = await workspaceOf(id);
  return formOf(
    workspace,
    new RowRules(workspace.types.table(table), { tables: workspace, timeZone, now: () => workspace.now() })
  );
}

export async function enterRow(id: WorkspaceId, table: string, entries: Entries): Promise<Violation[]> {
  return addRow(await workspaceOf(id), table, entries, timeZone);
}

/** The whole table as of one commit. */
export async function exportTable(id: WorkspaceId, table: string, dialect: CsvDialect): Promise<File> {
  const workspace = await workspaceOf(id);
  const { type, rows } = await listTable(workspace, table);
  const parts = Array.from(writeCsv(type.attributes, rows(), dialect), (chunk) => new Blob([chunk]));
  return new File(parts, `${workspace.head.sample ? 'SAMPLE-' : ''}${table}.csv`, { type: 'text/csv' });
}

export const tablesApi = { tableWindow, rowForm, enterRow, exportTable };
