import type * as z from 'zod';
import type { Scope, Usage } from '$lib/formula/term';
import type { Column, Row, Typed, Value, Values } from '$lib/model/value';

/** One module for each kind of transform step. The registry in index.ts lists them. */
export interface StepKind<Schema extends z.ZodType> {
  schema: Schema;
  /** The scope's `fields` are the columns that exist just before the step. */
  prepare(step: z.output<Schema>, scope: Scope): PreparedStep;
}

export interface PreparedStep {
  columns: readonly Column[];
  uses: readonly Partial<Usage>[];
  /** Gives a new row, or undefined to leave the row out. It never changes the one that it is given. */
  apply(row: Row, parameters: Values): Row | undefined;
}

export function stepKind<Schema extends z.ZodType>(kind: StepKind<Schema>): StepKind<Schema> {
  return kind;
}

/** The columns and row function of a step that fills one field: in its place if it exists, else after the others. */
export function fillField(
  fields: readonly Column[],
  name: string,
  { type, to }: Typed,
  compute: (row: Row, parameters: Values) => Value
): Omit<PreparedStep, 'uses'> {
  const existing = fields.findIndex((field) => field.name === name);
  const index = existing < 0 ? fields.length : existing;
  return {
    columns: fields.toSpliced(index, 1, { name, type, to }),
    apply: (row, parameters) => row.toSpliced(index, 1, compute(row, parameters))
  };
}

/** What one step gave, for its preview. */
export interface StepTrace {
  columns: readonly Column[];
  rows: readonly Row[];
}
