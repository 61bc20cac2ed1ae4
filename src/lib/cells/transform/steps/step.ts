import type { Formula } from '$lib/formula/formula';
import { commonType, type Scope, type Usage } from '$lib/formula/term';
import { message, type Message } from '$lib/messages/message';
import { fail } from '$lib/core/error';
import {
  IGNORED,
  isUnknown,
  type Marked,
  type MarkedRow,
  type MarkedValues,
  type Unknown
} from '$lib/core/values/unknown';
import { columnIndex, typeName, type Column, type Row, type Typed } from '$lib/core/values/value';
import type { CellScope } from '../../cell';

/** No step makes more rows than this, so that a join on a wrong key fails before it fills the memory. */
const MAX_STEP_ROWS = 2_000_000;

export type StepScope = Scope & Pick<CellScope, 'columnsOf'>;

/** What a step's run.ts exports. */
export interface StepRuntime<Step> {
  /** The scope's `fields` are the columns that exist just before the step. */
  prepare(step: Step, scope: StepScope): PreparedStep;
}

export interface PreparedStep {
  columns: readonly Column[];
  uses: readonly Partial<Usage>[];
  /** It never changes what it is given. */
  run(items: readonly Item[], context: StepContext): Promise<readonly Item[]> | readonly Item[];
}

/** A row on its way through the steps. `origin` is the index of the cell's input row that it came from. */
export interface Item {
  values: MarkedRow;
  origin?: number;
}

/** Gives a new row, or undefined to leave the row out. */
export type RowWork = (row: MarkedRow) => MarkedRow | undefined;

export interface StepContext {
  parameters: MarkedValues;
  /** Works on each row. A failure fails the cell, sets the row aside or, when errors are ignored, goes to `instead`. */
  each(work: RowWork, instead?: RowWork): Promise<Item[]>;
  /** Walks over a long list, open to Cancel. */
  visit<T>(list: Iterable<T>, work: (entry: T) => void): Promise<void>;
  /** Work on many rows at once. Its failure fails the cell or, when errors are ignored, gives an unknown value. */
  attempt<T>(work: () => T): T | Unknown;
  /** Another cell's rows. Whatever they lack, this step's result lacks too. */
  rowsOf(cell: string): { rows: readonly MarkedRow[]; incomplete: boolean; unsure: boolean };
  /** Why the step's input may lack rows or have too many, unless the notebook chose that. */
  missing: Message | undefined;
  /** Tells that a row which may belong is left out: by the notebook's choice or, if given, over an unknown value. */
  lose(over?: Unknown): void;
  /** Tells that a row which may not belong is kept, over this unknown value. */
  doubt(over: Unknown): void;
  /** Set where a row that may belong is to go on, whatever is wrong with it. */
  lenient?: boolean;
  /** Counts a key that found no match, for the step's preview. */
  unmatched(key: Row): void;
  warn(warning: Message): void;
}

/** The columns and work of a step that fills one field: in its place if it exists, else after the others. */
export function fillField(
  fields: readonly Column[],
  name: string,
  { type, to }: Typed,
  compute: (row: MarkedRow, context: StepContext) => Marked
): Omit<PreparedStep, 'uses'> {
  const existing = fields.findIndex((field) => field.name === name);
  const index = existing < 0 ? fields.length : existing;
  return {
    columns: fields.toSpliced(index, 1, { name, type, to }),
    run: (_, context) =>
      context.each(
        (row) => (existing < 0 ? [...row, compute(row, context)] : row.with(index, compute(row, context))),
        (row) => row.toSpliced(index, 1, IGNORED)
      )
  };
}

/** A null that a formula makes from an ignored error stays unknown, even where the formula asked for it. */
export function evaluator(
  formula: Formula,
  fields: readonly Column[]
): (row: MarkedRow, parameters: MarkedValues) => Marked {
  const hidesError = ignoredErrorTest(formula, fields);
  return (row, parameters) => formula.evaluateMarked(row, parameters) ?? (hidesError(row) ? IGNORED : null);
}

/** Tells whether an error was ignored in any field that the formula reads. */
export function ignoredErrorTest(formula: Formula, fields: readonly Column[]): (row: MarkedRow) => boolean {
  const read = fields.flatMap(({ name }, at) => (formula.fields.has(name) ? at : []));
  return (row) => read.some((at) => isUnknown(row[at]) && row[at].kind === 'ignored');
}

export function positionsOf(fields: readonly Column[], names: readonly string[]): number[] {
  return names.map((name) => columnIndex(fields, name));
}

export function pick<T>(list: readonly T[], positions: readonly number[]): T[] {
  return positions.map((at) => list[at]);
}

export function withUniqueNames(columns: readonly Column[]): readonly Column[] {
  columns.forEach(({ name }, index) => columnIndex(columns, name) === index || fail('rename.taken', { name }));
  return columns;
}

export function checkRowCount(count: number): void {
  if (count > MAX_STEP_ROWS) fail('step.tooManyRows', { limit: MAX_STEP_ROWS });
}

/** The first column, with the type that holds the values of both. */
export function sharedColumn(a: Column, b: Column): Column {
  const common = commonType(a, b);
  if (common) return { name: a.name, type: common.type, to: common.to };
  const [first, second] = [a, b].map((column) => message('step.typed', { name: column.name, type: typeName(column) }));
  return fail('step.typesDiffer', { first, second });
}
