import { isNumeric, type Column, type Row } from '$lib/model/value';

/** In pixels, at the grid's size of type. */
const CHARACTER = 8.8;
const LETTER = 7.4;
const PADDING = 24;
const HEADING_CONTROLS = 48;
const ICON = 16;
const MAX_WIDTH = 380;
const MAX_ALIGNED_PLACES = 8;

const FIXED_LENGTHS: Record<string, number | undefined> = { date: 10, datetime: 23, boolean: 3 };

export interface Fit {
  width: number;
  /** Decimal marks line up as if each number had this many places. */
  places: number;
}

export function placesOf(number: string): number {
  const point = number.indexOf('.');
  return point < 0 ? 0 : number.length - point - 1;
}

/** Sizes columns by the values seen so far. A column only grows, so that it holds still while rows scroll by. */
export class ColumnFit {
  readonly #seen = new Map<string, { length: number; places: number }>();

  /** `icons` counts those that the heading shows. */
  of(column: Column, heading: string, icons: number, rows: readonly Row[], at: number): Fit {
    const numeric = isNumeric(column);
    const seen = this.#seen.get(column.name) ?? { length: 0, places: 0 };
    this.#seen.set(column.name, seen);
    for (const row of rows) {
      const text = String(row[at] ?? '');
      const places = numeric ? Math.min(placesOf(text), MAX_ALIGNED_PLACES) : 0;
      seen.places = Math.max(seen.places, places);
      seen.length = Math.max(seen.length, text.length - places);
    }
    const length = FIXED_LENGTHS[column.type] ?? seen.length + seen.places + (numeric ? 1 : 0);
    const wanted = Math.max(length * CHARACTER + PADDING, heading.length * LETTER + HEADING_CONTROLS + icons * ICON);
    return { width: Math.round(Math.min(MAX_WIDTH, Math.max(84, wanted))), places: seen.places };
  }
}
