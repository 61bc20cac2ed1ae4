import { add } from '$lib/core/values/decimal';
import { fail, LoadbookError } from '$lib/core/error';
import { isNumeric, type Value } from '$lib/core/values/value';
import type { ChartSpec, Mark } from '$lib/core/types/widget';
import { inCategoryOrder } from './categories';
import { collationOf } from '../collation';
import { filterTests, type Calendar } from './filtering';
import { select } from './query';
import { columnOf, type ColumnReader, type Heading, type Sheet } from './sheet';
import { UNCANCELLABLE } from '$lib/core/event-loop';
import { eachPosition } from './turns';
import { whyIncomplete } from './unknowns';

const MAX_SERIES = 60;
const MAX_CATEGORIES = 60;
/** The strips across a chart. Each keeps its first, last, lowest and highest point. */
const STRIPS = 400;
/** A scatter keeps one point in each cell of a grid with this many cells a side. */
const CELLS = 90;
/** With many series there are fewer strips and cells, to stay near this many points. */
const POINTS = 24_000;

/** Exact values, for tooltips. Only the drawing turns them into floats. */
export type ChartPoint = [x: Value, y: string];

export interface ChartData {
  x: Heading;
  y: Heading;
  by?: Heading;
  /** Whether x is a scale, and not a list of categories. */
  continuous: boolean;
  /** The categories, in the order in which they are drawn. */
  categories?: Value[];
  series: { name: Value; points: ChartPoint[] }[];
  /** The rows that have both an x and a y. */
  count: number;
  /** How many there were, where some are left out. */
  allSeries?: number;
  allCategories?: number;
}

/** Fails where the chart cannot be drawn from these columns. One that is still without axes passes. */
export function checkChart(sheet: Sheet, { x, y, series, filters = [] }: ChartSpec, calendar: Calendar): void {
  for (const field of [x, series]) if (field) columnOf(sheet, field);
  if (y && !isNumeric(columnOf(sheet, y).heading)) fail('view.notNumbers', { field: y });
  filterTests(sheet, filters, calendar);
}

/** The points to draw, few enough to stay quick. Undefined until both axes are chosen. */
export async function chartData(sheet: Sheet, spec: ChartSpec, calendar: Calendar): Promise<ChartData | undefined> {
  checkChart(sheet, spec, calendar);
  if (!spec.x || !spec.y) return undefined;
  const { mark = 'line', filters } = spec;
  const [x, y] = [columnOf(sheet, spec.x), columnOf(sheet, spec.y)];
  const by = spec.series ? columnOf(sheet, spec.series) : undefined;
  const continuous = isNumeric(x.heading) || x.heading.type === 'date' || x.heading.type === 'datetime';
  const { positions } = await select(sheet, { filters, sort: continuous ? [{ field: spec.x }] : [] }, calendar);

  const reliance = {
    chosen: positions,
    filters,
    fields: [spec.x, spec.y, ...(spec.series ? [spec.series] : [])],
    totals: mark === 'bar'
  };
  const refusal = spec.skipUnknown ? undefined : whyIncomplete(sheet, reliance, calendar);
  if (refusal) throw new LoadbookError(refusal);

  const groups = new Map<Value, number[]>();
  const categories = new Set<Value>();
  let count = 0;
  await eachPosition(positions, (position) => {
    if (x.read(position) === null || y.read(position) === null) return;
    const name = by ? by.read(position) : null;
    if (!groups.get(name)?.push(position)) groups.set(name, [position]);
    if (!continuous) categories.add(x.read(position));
    count++;
  });
  const names = [...groups.keys()].slice(0, MAX_SERIES).sort(by && collationOf(by.heading).compare);
  const data: ChartData = {
    x: x.heading,
    y: { ...y.heading, label: spec.yName ?? y.heading.label },
    by: by?.heading,
    continuous,
    count,
    series: []
  };
  if (groups.size > MAX_SERIES) data.allSeries = groups.size;
  for (const name of names) {
    await UNCANCELLABLE.yieldToEventLoop();
    const points = pointsOf(groups.get(name)!, x.read, y.read, mark === 'bar');
    data.series.push({ name, points: continuous ? thinned(points, x.heading, mark, POINTS / names.length) : points });
  }
  return continuous ? data : inCategoryOrder(withTallest(data), categories);
}

/** A bar stands for the exact sum of its rows. */
function pointsOf(positions: number[], x: ColumnReader, y: ColumnReader, summed: boolean): ChartPoint[] {
  const points = positions.map((position): ChartPoint => [x(position), y(position) as string]);
  if (!summed) return points;
  const sums = new Map<Value, string>();
  for (const [at, value] of points) sums.set(at, sums.has(at) ? add(sums.get(at)!, value) : value);
  return [...sums];
}

function thinned(points: ChartPoint[], heading: Heading, mark: Mark, budget: number): ChartPoint[] {
  const strips = Math.min(STRIPS, Math.floor(budget / 4));
  if (points.length <= 4 * strips) return points;
  const place = isNumeric(heading) ? Number : (value: Value) => Date.parse(value as string);
  const [left, right] = [place(points[0][0]), place(points.at(-1)![0])];
  const across = ([x]: ChartPoint, parts: number): number =>
    Math.min(parts - 1, Math.floor(((place(x) - left) / (right - left || 1)) * parts));
  const kept = new Set(extremes(points, (point) => across(point, mark === 'scatter' ? strips / 4 : strips)));
  if (mark === 'scatter') {
    const side = Math.min(CELLS, Math.floor(Math.sqrt(budget)));
    const heights = [...kept].map(([, y]) => Number(y));
    const [low, high] = [Math.min(...heights), Math.max(...heights)];
    const cells = new Map<number, ChartPoint>();
    for (const point of points)
      cells.set(across(point, side) + side * Math.floor(((Number(point[1]) - low) / (high - low || 1)) * side), point);
    for (const point of cells.values()) kept.add(point);
  }
  return points.filter((point) => kept.has(point));
}

/** The first, last, lowest and highest point of each group. */
function extremes(points: ChartPoint[], groupOf: (point: ChartPoint) => Value): ChartPoint[] {
  const { compare } = collationOf({ type: 'decimal' });
  const groups = new Map<Value, [first: ChartPoint, last: ChartPoint, low: ChartPoint, high: ChartPoint]>();
  for (const point of points) {
    const name = groupOf(point);
    const group = groups.get(name) ?? groups.set(name, [point, point, point, point]).get(name)!;
    group[1] = point;
    if (compare(point[1], group[2][1]) < 0) group[2] = point;
    if (compare(point[1], group[3][1]) > 0) group[3] = point;
  }
  return [...groups.values()].flat();
}

/** Of too many categories, those that reach farthest from zero stay. Of too many points in one, its extremes. */
function withTallest(data: ChartData): ChartData {
  const { compare } = collationOf(data.y);
  const reach = new Map<Value, string>();
  for (const { points } of data.series) {
    for (const [x, y] of points) {
      const size = y.replace('-', '');
      if (!reach.has(x) || compare(size, reach.get(x)!) > 0) reach.set(x, size);
    }
  }
  const tallest = new Map([...reach].sort((a, b) => compare(b[1], a[1])).slice(0, MAX_CATEGORIES));
  const series = data.series.map(({ name, points }) => {
    const shown = points.filter(([x]) => tallest.has(x));
    const crowded = shown.length > POINTS / data.series.length;
    return { name, points: crowded ? [...new Set(extremes(shown, ([x]) => x))] : shown };
  });
  return { ...data, series, allCategories: reach.size > MAX_CATEGORIES ? reach.size : undefined };
}
