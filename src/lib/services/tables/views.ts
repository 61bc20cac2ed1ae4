import { shownColumns, type ViewColumn } from '$lib/table/view/columns';
import { select, selectUpTo } from '$lib/table/view/query';
import type { Heading } from '$lib/table/view/dataset';
import { shownSlices } from '$lib/table/view/slices';
import { summarize, type ColumnSummary } from '$lib/table/view/summary';
import { whyIncomplete } from '$lib/table/view/unknowns';
import { writeClipboard } from '$lib/io/formats/clipboard/write';
import { fail } from '$lib/core/error';
import type { RowId } from '$lib/core/types/table';
import type { Row } from '$lib/core/values/value';
import type { SavedView, View } from '$lib/core/views/view';
import { randomId } from '$lib/store/format';
import { listViews, storeView, type ListedView } from '$lib/store/repositories/views';
import { shortened } from '../editor/cell-preview';
import type { OpenSource } from './row-source';
import type { Workspace } from '$lib/store/workspace';
import { chartData } from '$lib/table/view/chart';
import type { ChartData } from '$lib/table/view/chart-data';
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

export async function viewWindow(
  source: OpenSource,
  view: View,
  from: number,
  to: number,
  warn?: string
): Promise<ViewWindow> {
  const { dataset, columns: all, positions, count } = await selectUpTo(source.dataset, view, source.calendar, to);
  const [columns, { ids }] = [shownColumns(all), dataset];
  const part = positions.subarray(from, to);
  const warnings = warn === undefined ? undefined : (await dataset.fetch([warn], part))(part);
  return {
    columns,
    all,
    count,
    total: source.dataset.length,
    from,
    rows: [...(await shownSlices(dataset, columns, part))].flatMap((slice) => slice.toRows().map(shortened)),
    marked: Array.from(part, (_, at) => warnings?.get(at, 0) === true),
    ids: ids ? Array.from(part, (position) => ids[position]) : []
  };
}

export function sourceFields({ dataset }: OpenSource): readonly Heading[] {
  return dataset.columns;
}

export async function columnSummary(
  { dataset, calendar }: OpenSource,
  view: View,
  field: string
): Promise<ColumnSummary> {
  // A summary needs no order, and sorting a table by a text key takes longer than all the rest.
  const selection = await select(view.pivot ? dataset : { ...dataset, order: [] }, { ...view, sort: [] }, calendar);
  const filters = view.pivot ? [] : view.filters;
  const reliance = { chosen: selection.positions, filters, fields: [field], totals: true };
  return summarize(selection, field, await whyIncomplete(selection.dataset, reliance, calendar));
}

export async function copyCells(
  source: OpenSource,
  view: View,
  range: CellRange,
  locale: string
): Promise<{ plain: string; html: string }> {
  const { dataset, columns: all, positions, timeZone } = await select(source.dataset, view, source.calendar);
  const [columns, part] = [shownColumns(all).slice(...range.columns), positions.subarray(...range.rows)];
  if (columns.length * part.length > MAX_COPIED_CELLS) fail('registry.tooManyCells', { limit: MAX_COPIED_CELLS });
  return writeClipboard(columns, await shownSlices(dataset, columns, part), locale, timeZone);
}

export async function chartPoints({ dataset, calendar }: OpenSource, spec: ChartSpec): Promise<ChartData | null> {
  return (await chartData(dataset, spec, calendar)) ?? null;
}

export async function savedViews(workspace: Workspace, table: string): Promise<ListedView[]> {
  return listViews(workspace, workspace.types.table(table).id);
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
