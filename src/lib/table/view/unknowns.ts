import { message, type Message } from '$lib/messages/message';
import { whyUnknown, type Unknown } from '$lib/core/values/unknown';
import type { Filter } from '$lib/core/views/view';
import { filterTests, type Calendar } from './filtering';
import type { Sheet } from './sheet';

/** What a pivot, a chart or a sum is made from. */
export interface Reliance {
  /** The positions of the rows that its view lets through. */
  chosen: Uint32Array;
  filters?: readonly Filter[];
  /** The fields whose values it needs in each of them. */
  fields: readonly string[];
  /** Whether it adds rows up, and so needs all of them. */
  totals: boolean;
}

/**
 * Why the result would be wrong, if it would: rows are missing, a value that it needs is unknown, or a filter left a row
 * out over an unknown value without asking whether that is empty.
 */
export function whyIncomplete(sheet: Sheet, reliance: Reliance, calendar: Calendar): Message | undefined {
  const cause = sheet.gaps?.cause;
  const { filters = [], fields, totals } = reliance;
  if (cause && totals) return message('unknown.rows', { cause });
  if (!sheet.vectors?.some(({ unknowns }) => unknowns)) return undefined;

  const chosen = new Set(reliance.chosen);
  const byField = new Map<string, Map<number, Unknown>>();
  sheet.vectors.forEach((vector, at) => {
    if (!vector.unknowns) return;
    const byRow = new Map<number, Unknown>();
    for (const row of sheet.positions) if (vector.unknownAt(row)) byRow.set(row, vector.unknownAt(row)!);
    byField.set(sheet.columns[at].name, byRow);
  });
  const tests = filters.map((filter) => ({ filter, all: filterTests(sheet, [filter], calendar) }));
  const isUndecided = ({ field, empty }: Filter, row: number): boolean =>
    empty === undefined && Boolean(byField.get(field)?.has(row));
  const mayBelong = (row: number): boolean =>
    tests.every(({ filter, all }) => isUndecided(filter, row) || all.every((test) => test(row)));

  for (const [field, byRow] of byField) {
    const matters = (row: number): boolean =>
      chosen.has(row)
        ? fields.includes(field)
        : totals && filters.some((each) => each.field === field && isUndecided(each, row)) && mayBelong(row);
    const values = [...byRow].flatMap(([row, value]) => (matters(row) ? value : []));
    if (values.length > 0) return message('unknown.values', { field, count: values.length, cause: whyUnknown(values) });
  }
  return undefined;
}
