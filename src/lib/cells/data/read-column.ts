import type { Raw } from '$lib/io/formats/sheet';
import type { Message } from '$lib/messages/message';
import { LoadbookError } from '$lib/core/error';
import type { Value } from '$lib/core/values/value';
import { ColumnReader } from '../extract/column-reader';
import type { Field } from '../extract/options';
import { sheetValue } from '../extract/raw-values';

export interface ReadColumn {
  /** Null where a text could not be read. */
  values: Value[];
  /** Why, by row. */
  failures: Map<number, Message>;
  /** What was read as empty, and what was taken off numbers. */
  notes: Message[];
}

/** A pasted range does not tell its locale, so `1.250` has two readings, as `1,250` has. */
export const OPEN_POINT = true;

export function rawsOf({ type }: Field, texts: readonly (string | null)[]): Raw[] {
  return texts.map((text) => (type === 'text' ? (text ?? '') : sheetValue(text?.trim() ?? '', type)));
}

/** Gives pasted or typed texts their type, by the rules of an extract. */
export function readColumn(field: Field, raws: readonly Raw[], timeZone: string): ReadColumn {
  const reader = new ColumnReader(field, timeZone);
  reader.examine(raws, { openPoint: OPEN_POINT });
  return { ...readEach(raws, (raw) => (raw === '' ? null : reader.read(raw))), notes: reader.notes() };
}

/** Goes on past the values that cannot be read. Null stays null. */
export function readEach<Given>(column: readonly (Given | null)[], read: (given: Given) => Value): ReadColumn {
  const failures = new Map<number, Message>();
  const values = column.map((given, row) => {
    try {
      return given === null ? null : read(given);
    } catch (error) {
      if (!(error instanceof LoadbookError)) throw error;
      failures.set(row, error.reason);
      return null;
    }
  });
  return { values, failures, notes: [] };
}
