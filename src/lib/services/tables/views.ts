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
import { shortened } from '../editor/cell-preview';
import type { OpenSource } from './row-source';
import type { Workspace } from '$lib/store/workspace';
import { chartData, type ChartData } from '$lib/table/view/chart';
import type { ChartSpec } from '$lib/core/types/widget';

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

async function selectionOf({ sheet, calendar }: OpenSource, view: View): Promise<Selection & { total: number }> {
  return { ...(await select(sheet, view, calendar)), total: sheet.positions.length };
}

export async function viewWindow(
  source: OpenSource,
  view: View,
  from: number,
  to: number,
  warn?: string
): Promise<ViewWindow> {
  const { sheet, columns: all, positions, total } = await selectionOf(source, view);
  const columns = shownColumns(all);
  const part = positions.subarray(from, to);
  await sheet.load?.([...columns.map(({ name }) => name), ...(warn === undefined ? [] : [warn])], part);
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

export function sourceFields({ sheet }: OpenSource): readonly Heading[] {
  return sheet.columns;
}

export async function columnSummary(source: OpenSource, view: View, field: string): Promise<ColumnSummary> {
  const { sheet: all, calendar } = source;
  const { sheet, positions: chosen } = await select(all, view, calendar);
  await sheet.load?.([field]);
  const filters = view.pivot ? [] : view.filters;
  return summarize(
    sheet,
    chosen,
    field,
    whyIncomplete(sheet, { chosen, filters, fields: [field], totals: true }, calendar)
  );
}

export async function copyCells(
  source: OpenSource,
  view: View,
  range: CellRange,
  locale: string
): Promise<{ plain: string; html: string }> {
  const { sheet, columns: all, positions, timeZone } = await selectionOf(source, view);
  const [columns, part] = [shownColumns(all).slice(...range.columns), positions.subarray(...range.rows)];
  if (columns.length * part.length > MAX_COPIED_CELLS) fail('registry.tooManyCells', { limit: MAX_COPIED_CELLS });
  return writeClipboard(columns, rowsAt(sheet, columns, part), locale, timeZone);
}

export async function chartPoints({ sheet, calendar }: OpenSource, spec: ChartSpec): Promise<ChartData | null> {
  return (await chartData(sheet, spec, calendar)) ?? null;
}

export async function tableLoadedAt(workspace: Workspace, table: string): Promise<number | undefined> {
  return loadedAt(workspace, table);
}

export async function savedViews(workspace: Workspace, table: string): Promise<ListedView[]> {
  return listViews(workspace, workspace.types.table(table).id);
}

export async function idChanges(workspace: Workspace, table: string): Promise<IdChange[]> {
  return idChangesOf(workspace, table);
}

/** Gives its id, which is new if it had none. */
export async function saveView(
  workspace: Workspace,
  table: string,
  saved: Omit<SavedView, 'id'> & { id?: string }
): Promise<string> {
  const view = { id: saved.id ?? randomId(), name: saved.name, view: saved.view };
  await storeView(workspace, table, view.id, view);
  return view.id;
}

export async function deleteView(workspace: Workspace, table: string, view: string): Promise<void> {
  await storeView(workspace, table, view, null);
}
