import { message, type Message } from '$lib/messages/message';
import { fail } from '$lib/core/error';
import {
  isUnknown,
  missingKeys,
  whyUnknown,
  type Marked,
  type MarkedRow,
  type Unknown
} from '$lib/core/values/unknown';
import type { Batch } from '$lib/table/batch';
import { rowGaps, type RowGaps } from '$lib/table/gaps';

/** What a script is given, and how the gaps of that carry over to what it returns. A script sees at most nulls. */
export interface ScriptInput {
  rows: readonly MarkedRow[];
  lacking?: RowGaps;
  /** Set where some rows hold unknown values. */
  unknown?: Unknown;
}

const isDoubtful = (value: MarkedRow[number]): value is Unknown => isUnknown(value) && value.kind === 'doubtful';

/** A row with a doubtful value is held back, since the script would take its null for a fact. */
export function scriptInput(all: Batch, gaps: RowGaps | undefined, warn: (warning: Message) => void): ScriptInput {
  const lacking = rowGaps(gaps, { unsure: gaps?.setAside });
  const given = all.toMarkedRows();
  if (!all.hasUnknowns) return { rows: given, lacking };
  const rows = given.filter((row) => !row.some(isDoubtful));
  const unknown = anyOf(rows.flatMap((row) => row.find(isUnknown) ?? []));
  if (rows.length === given.length) return { rows, lacking, unknown };
  const doubtful = given.flatMap((row) => row.find(isDoubtful) ?? []);
  const cause = message('unknown.notGiven', { count: doubtful.length, cause: whyUnknown(doubtful) });
  warn(cause);
  return { rows, unknown, lacking: rowGaps(lacking, { setAside: true, cause, unsure: true }) };
}

/** By row, the positions of its unknown values. JavaScript takes null for 0, so a script may not read these unasked. */
export function unknownPlaces(rows: readonly MarkedRow[]): Record<number, number[]> {
  const places: Record<number, number[]> = {};
  rows.forEach((row, index) => row.forEach((value, at) => isUnknown(value) && (places[index] ??= []).push(at)));
  return places;
}

/** Fails for a script that has read the unknown values of this column. */
export function refuseRead(field: string, column: readonly Marked[]): never {
  fail('unknown.inScript', { field, cause: whyUnknown(column.filter(isUnknown)) });
}

/** One unknown value that stands for all of these. */
function anyOf(values: readonly Unknown[]): Unknown | undefined {
  return values[0] && { ...values[0], key: missingKeys(values) };
}

/**
 * What a null that a script returns stands for. In a row of its input, that is the unknown value which the row held; a
 * field that was empty stays so. Nothing tells what a new row was made from, so there any null may be unknown.
 */
export function returnedNull({ rows, unknown }: ScriptInput, origin: number | null, column: number): Unknown | null {
  if (origin === null) return unknown ?? null;
  const before = rows[origin][column];
  if (before === null || isUnknown(before)) return before;
  return rows[origin].find(isUnknown) ?? null;
}
