import { shownColumns, type ViewColumn } from '$lib/table/view/columns';
import { rowsAt, select, type Selection } from '$lib/table/view/query';
import { columnOf, type Heading } from '$lib/table/view/sheet';
import { summarize, type ColumnSummary } from '$lib/table/view/summary';
import { whyIncomplete } from '$lib/table/view/unknowns';
import { writeClipboard } from '$lib/io/formats/clipboard/write';
import { fail } from '$lib/core/error';
import type { IdChange } from '$lib/core/types/id-change';
import type { RowId } from '$lib/core/types/table';
import type { Row } from '$lib/core/values/value';
import type { SavedView, View } from '$lib/core/views/view';
import { randomId } from '$lib/store/format';
import { loadedAt } from '$lib/store/pages/listing';
import { idChangesOf, listViews, storeView, type ListedView } from '$lib/store/repositories/views';
import { shortened } from './previews';
import type { WorkspaceId } from './protocol';
import { rowEditsApi } from './row-edits';
import { openSource, type RowSource } from './row-source';
import { workspaceOf } from './workspaces';

const MAX_COPIED_CELLS = 500_000;

/** Some rows of a view, and what is known of all of it. */
export interface ViewWindow {
  /** Those that are shown, which `rows` have. */
  columns: ViewColumn[];
  /** With the hidden ones. */
  all: ViewColumn[];
  /** Of the view, and of its source. */
  count: number;
  total: number;
  from: number;
  rows: Row[];
  /** For each row: whether its `warn` field is true and, in a stored table with no pivot, its id. */
  marked: boolean[];
  ids: RowId[];
}

/** Each end is exclusive. */
export interface CellRange {
  rows: [from: number, to: number];
  columns: [from: number, to: number];
}

async function selectionOf(source: RowSource, view: View): Promise<Selection & { total: number }> {
  const { sheet, calendar } = await openSource(source);
  return { ...(await select(sheet, view, calendar)), total: sheet.positions.length };
}

async function viewWindow(source: RowSource, view: View, from: number, to: number, warn?: string): Promise<ViewWindow> {
  const { sheet, columns: all, positions, total } = await selectionOf(source, view);
  const columns = shownColumns(all);
  const part = positions.subarray(from, to);
  const warning = warn === undefined ? undefined : columnOf(sheet, warn).read;
  return {
    columns,
    all,
    count: positions.length,
    total,
    from,
    rows: Array.from(rowsAt(sheet, columns, part), shortened),
    marked: Array.from(part, (position) => warning?.(position) === true),
    ids: Array.from(part, (position) => position + 1)
  };
}

async function sourceFields(source: RowSource): Promise<readonly Heading[]> {
  return (await openSource(source)).sheet.columns;
}

async function columnSummary(source: RowSource, view: View, field: string): Promise<ColumnSummary> {
  const { sheet: all, calendar } = await openSource(source);
  const { sheet, positions: chosen } = await select(all, view, calendar);
  const filters = view.pivot ? [] : view.filters;
  return summarize(
    sheet,
    chosen,
    field,
    whyIncomplete(sheet, { chosen, filters, fields: [field], totals: true }, calendar)
  );
}

async function copyCells(
  source: RowSource,
  view: View,
  range: CellRange,
  locale: string
): Promise<{ plain: string; html: string }> {
  const { sheet, columns: all, positions, timeZone } = await selectionOf(source, view);
  const [columns, part] = [shownColumns(all).slice(...range.columns), positions.subarray(...range.rows)];
  if (columns.length * part.length > MAX_COPIED_CELLS) fail('registry.tooManyCells', { limit: MAX_COPIED_CELLS });
  return writeClipboard(columns, rowsAt(sheet, columns, part), locale, timeZone);
}

async function tableLoadedAt(id: WorkspaceId, table: string): Promise<number | undefined> {
  return loadedAt(await workspaceOf(id), table);
}

async function savedViews(id: WorkspaceId, table: string): Promise<ListedView[]> {
  const workspace = await workspaceOf(id);
  return listViews(workspace, workspace.types.table(table).id);
}

async function idChanges(id: WorkspaceId, table: string): Promise<IdChange[]> {
  return idChangesOf(await workspaceOf(id), table);
}

/** Gives its id, which is new if it had none. */
async function saveView(
  id: WorkspaceId,
  table: string,
  saved: Omit<SavedView, 'id'> & { id?: string }
): Promise<string> {
  const view = { id: saved.id ?? randomId(), name: saved.name, view: saved.view };
  await storeView(await workspaceOf(id), table, view.id, view);
  return view.id;
}

async function deleteView(id: WorkspaceId, table: string, view: string): Promise<void> {
  await storeView(await workspaceOf(id), table, view, null);
}

export const tablesApi = {
  ...rowEditsApi,
  viewWindow,
  sourceFields,
  columnSummary,
  copyCells,
  tableLoadedAt,
  savedViews,
  idChanges,
  saveView,
  deleteView
};
