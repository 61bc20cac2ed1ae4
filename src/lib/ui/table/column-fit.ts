import { isNumeric, type Column, type Row } from '$lib/core/values/value';

/** In pixels, at the grid's size of type. */
const ROOMY = { character: 8.8, letter: 7.4, padding: 24, controls: 48, least: 84 };
const TIGHT = { character: 8.5, letter: 6.8, padding: 12, controls: 26, least: 48 };
const ICON = 16;
const MAX_WIDTH = 380;
const MAX_ALIGNED_PLACES = 8;

const FIXED_LENGTHS: Record<string, number | undefined> = { date: 10, datetime: 23, boolean: 3 };

export interface ColumnSize {
  width: number;
  /** Decimal marks line up as if each number had this many places. */
  places: number;
}

export function placesOf(number: string): number {
  const point = number.indexOf('.');
  return point < 0 ? 0 : number.length - point - 1;
}

/** The length of a heading's longer line, when it is broken at its best space. */
function wrappedLength(heading: string): number {
  const breaks = [...heading.matchAll(/ /g)].map(({ index }) => Math.max(index, heading.length - index - 1));
  return Math.min(heading.length, ...breaks);
}

/** Sizes columns by the values seen so far. A column only grows, so that it holds still while rows scroll by. */
export class ColumnFit {
  readonly #seen = new Map<string, { length: number; places: number }>();

  /** `icons` counts those that the heading shows. A `tight` grid, as on a phone, has headings of two lines. */
  of(column: Column, heading: string, icons: number, rows: readonly Row[], at: number, tight = false): ColumnSize {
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
    const { character, letter, padding, controls, least } = tight ? TIGHT : ROOMY;
    const letters = tight ? wrappedLength(heading) : heading.length;
    const wanted = Math.max(least, length * character + padding, letters * letter + controls + icons * ICON);
    return { width: Math.ceil(Math.min(MAX_WIDTH, wanted)), places: seen.places };
  }
}
