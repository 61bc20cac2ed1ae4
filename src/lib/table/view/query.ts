import type { Message } from '$lib/messages/message';
import { LoadbookError } from '$lib/core/error';
import type { Row } from '$lib/core/values/value';
import type { Filter, Pivot, View } from '$lib/core/views/view';
import { arranged, shownColumns, type ViewColumn } from './columns';
import { filterTests, searchTests, type Calendar } from './filtering';
import { pivoted, pivotType } from './pivot';
import { columnOf, type Heading, type Sheet } from './sheet';
import { sortedPositions } from './sorting';
import { eachPosition } from './turns';
import { whyIncomplete } from './unknowns';

/** How many orders, and how many selections, are kept for a sheet. One of a million rows takes 4 MB. */
const KEPT = 4;
const ROWS_READ_TOGETHER = 256;

/** What a view shows of a sheet. */
export interface Selection {
  /** The source or, under a pivot, its result. */
  sheet: Sheet;
  /** In the view's order, hidden ones too. */
  columns: ViewColumn[];
  positions: Uint32Array;
  /** The zone that the rows were chosen in, and are to be shown in. */
  timeZone: string;
}

export async function select(source: Sheet, view: View, calendar: Calendar): Promise<Selection> {
  const { filters = [], search = '', sort = [], pivot } = view;
  const searched = search ? shownColumns(arranged(source.columns, pivot ? {} : view)).map(({ name }) => name) : [];
  const pivotFields = pivot ? [...pivot.rows, pivot.columns, pivot.value] : [];
  await source.load?.([
    ...[...source.order, ...sort, ...filters].map(({ field }) => field),
    ...searched,
    ...pivotFields
  ]);
  const chosen = JSON.stringify([filters, search, searched, calendar]);
  const choose = (order: Uint32Array): Promise<Uint32Array> =>
    passing(source, order, [
      ...filterTests(source, filters, calendar),
      ...searchTests(source, search, searched, calendar)
    ]);

  const sheet = pivot
    ? await pivots.of(source, chosen + JSON.stringify(pivot), async () =>
        wholePivot(source, await choose(source.positions), filters, pivot, calendar)
      )
    : source;
  // A pivot's columns come and go with its rows, and a table's with its type. A sort by an absent one loses no row.
  const present = sort.filter(({ field }) => sheet.columns.some(({ name }) => name === field));
  const ordered = JSON.stringify(present);
  // Starting from the sheet's own order settles every tie.
  const own = await orders.of(sheet, '', () => sortedPositions(sheet, sheet.positions, sheet.order));
  const order = await orders.of(sheet, ordered, () => sortedPositions(sheet, own, present));
  return {
    sheet,
    columns: arranged(sheet.columns, view),
    positions: pivot ? order : await selections.of(sheet, chosen + ordered, () => choose(order)),
    timeZone: calendar.timeZone
  };
}

/** A pivot that makes totals fails over what is unknown. One that only moves values hands that on to their sums. */
async function wholePivot(
  source: Sheet,
  chosen: Uint32Array,
  filters: readonly Filter[],
  pivot: Pivot,
  calendar: Calendar
): Promise<Sheet> {
  const { rows, columns, total = 'only', value, skipUnknown } = pivot;
  // A count asks only whether there is a value. A row whose place is unknown may belong to any.
  const fields = [...rows, columns, ...(total === 'count' ? [] : [value])];
  const refusal = skipUnknown ? undefined : whyIncomplete(source, { chosen, filters, fields, totals: true }, calendar);
  if (refusal && total !== 'only') throw new LoadbookError(refusal);
  const sheet = await pivoted(source, chosen, pivot);
  return refusal ? { ...sheet, gaps: { setAside: true, cause: refusal.values!.cause as Message } } : sheet;
}

/** Fails where the view cannot be read against these columns, whatever the rows. */
export function checkView(
  sheet: Sheet,
  { filters = [], sort = [], columns = [], pivot }: View,
  calendar: Calendar
): void {
  filterTests(sheet, filters, calendar);
  if (pivot) pivotType(sheet, pivot);
  else for (const { field } of [...sort, ...columns]) columnOf(sheet, field);
}

export function* rowsAt(sheet: Sheet, columns: readonly Heading[], positions: Uint32Array): Generator<Row> {
  const readers = columns.map(({ name }) => columnOf(sheet, name).read);
  // Sorted rows lie all over memory. Reading a column for many at once lets the processor fetch them together.
  for (let from = 0; from < positions.length; from += ROWS_READ_TOGETHER) {
    const batch = [...positions.subarray(from, from + ROWS_READ_TOGETHER)];
    const values = readers.map((read) => batch.map(read));
    for (let at = 0; at < batch.length; at++) yield values.map((column) => column[at]);
  }
}

/** Rows are tested in the order in which they are stored, which is far quicker than in `order`. */
async function passing(
  { positions }: Sheet,
  order: Uint32Array,
  tests: ((position: number) => boolean)[]
): Promise<Uint32Array> {
  if (tests.length === 0) return order;
  const passed = new Uint8Array((positions.at(-1) ?? 0) + 1);
  let count = 0;
  await eachPosition(positions, (position) => {
    for (const test of tests) if (!test(position)) return;
    passed[position] = 1;
    count++;
  });
  const kept = new Uint32Array(count);
  for (let from = 0, to = 0; to < count; from++) if (passed[order[from]]) kept[to++] = order[from];
  return kept;
}

/** The last few results for each sheet. They go when it does. */
class Recent<T> {
  readonly #sheets = new WeakMap<Sheet, Map<string, Promise<T>>>();

  of(sheet: Sheet, key: string, compute: () => Promise<T>): Promise<T> {
    const results = this.#sheets.get(sheet) ?? new Map<string, Promise<T>>();
    this.#sheets.set(sheet, results);
    const result = results.get(key) ?? compute();
    results.delete(key);
    results.set(key, result);
    if (results.size > KEPT) results.delete(results.keys().next().value!);
    return result;
  }
}

const orders = new Recent<Uint32Array>();
const selections = new Recent<Uint32Array>();
const pivots = new Recent<Sheet>();
