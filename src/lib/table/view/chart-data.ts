import type { Value } from '$lib/core/values/value';
import type { Heading } from './dataset';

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
