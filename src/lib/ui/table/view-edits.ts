import { sameData } from '$lib/model/same-data';
import type { ColumnSetting, Filter, Pivot, View } from '$lib/model/view';

/** Without what says nothing, so that two views that show the same are equal as JSON. */
export function tidy({ columns, sort, search, filters, pivot }: View): View {
  return JSON.parse(
    JSON.stringify({ columns, sort, search, filters, pivot }, (key, value: unknown) =>
      (value === '' && !/^\d+$/.test(key)) || (Array.isArray(value) && value.length === 0) ? undefined : value
    )
  ) as View;
}

export const sameView = (a: View, b: View): boolean => sameData(tidy(a), tidy(b));

/** `order` is the fields as they now stand. Listing those before the changed one keeps it in its place. */
export function withColumn(view: View, order: string[], field: string, change: Partial<ColumnSetting>): View {
  const listed = (name: string): boolean =>
    name === field || Boolean(view.columns?.some((each) => each.field === name));
  const { columns = [] } = withOrder(view, order.slice(0, order.findLastIndex(listed) + 1));
  return tidy({ ...view, columns: columns.map((each) => (each.field === field ? { ...each, ...change } : each)) });
}

/** Puts a column in the place of another. */
export function withColumnMoved(view: View, order: string[], field: string, target: string): View {
  return withOrder(view, order.filter((name) => name !== field).toSpliced(order.indexOf(target), 0, field));
}

/** A pivot's column that is absent for now keeps its settings. */
function withOrder(view: View, order: string[]): View {
  const { columns = [] } = view;
  const placed = order.map((field) => columns.find((each) => each.field === field) ?? { field });
  return { ...view, columns: [...placed, ...columns.filter(({ field }) => !order.includes(field))] };
}

/** Ascending, descending, then unsorted. With `adding`, the other criteria stay. */
export function withSortTurned(view: View, field: string, adding: boolean): View {
  const { sort = [] } = view;
  const now = sort.find((each) => each.field === field);
  const next = !now ? [{ field }] : now.descending ? [] : [{ field, descending: true }];
  if (!adding) return tidy({ ...view, sort: next });
  return tidy({ ...view, sort: now ? sort.flatMap((each) => (each === now ? next : each)) : [...sort, ...next] });
}

/** Replaces the filter at this index, or adds one past the end. One with no condition is removed. */
export function withFilter(view: View, index: number, filter?: Filter): View {
  const { filters = [] } = tidy({ filters: filter && [filter] });
  const kept = filters.filter((each) => Object.keys(each).length > 1);
  return tidy({ ...view, filters: (view.filters ?? []).toSpliced(index, 1, ...kept) });
}

/** A pivot has other columns than its source, so only the settings of its row fields carry over. */
export function withPivot(view: View, pivot: Pivot | undefined): View {
  if (pivot && view.pivot?.columns === pivot.columns) return { ...view, pivot };
  const stays = ({ field }: { field: string }): boolean => Boolean((pivot ?? view.pivot)?.rows.includes(field));
  return tidy({ ...view, pivot, columns: view.columns?.filter(stays), sort: view.sort?.filter(stays) });
}

/** A widget's settings with this view in place of its own. */
export function withView<Spec extends View>(spec: Spec, { columns, sort, search, filters, pivot }: View): Spec {
  return { ...spec, columns, sort, search, filters, pivot };
}
