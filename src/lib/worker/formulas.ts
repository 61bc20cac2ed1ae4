import type { Column, Row, Typed, Values } from '$lib/model/value';

/** Where a formula stands: what it can name, what it must give, and the values to try it on. */
export interface FormulaPlace {
  fields?: readonly Column[];
  attributes?: readonly Column[];
  row?: Row;
  parameters?: Values;
  timeZone?: string;
  expects?: Typed | 'condition';
  /** Whether `attr("X", value)` is allowed. */
  writable?: boolean;
  /** Whether a field's exact name, spaces and all, stands for that field. */
  mapping?: boolean;
}

export const formulasApi = {};
