import * as z from 'zod';
import type { Content } from '$lib/formats/content';
import type { Scope, Usage } from '$lib/formula/term';
import type { Message } from '$lib/messages/message';
import { identifier, label } from '$lib/model/schema';
import type { SaveCounts, TableChanges } from '$lib/model/table';
import type { Column, Row, Values } from '$lib/model/value';
import type { Caller } from '$lib/transport/retry';
import type { Call, Reply } from '$lib/transport/transport';
import type { Host } from './host';
import type { Rejection } from './rejection';
import type { LogLevel } from './run-record';
import type { StepTrace } from './steps/step';

/** The name of the end of a run, in `next` and `onError`. */
export const END = 'end';

/** The keys that every cell has. */
export const cellBase = {
  id: identifier,
  name: label.optional(),
  disabled: z.boolean().optional(),
  next: identifier.optional(),
  onError: identifier.optional()
};

/** The keys of a cell that reads another's output. */
export const readingCellBase = { ...cellBase, input: identifier.optional() };

export interface Rows {
  columns: readonly Column[];
  rows: readonly Row[];
}

export type Output = Rows | Content;
export type OutputKind = 'rows' | 'content';

/** One module for each kind. The registry in cells/index.ts lists them. */
export interface CellKind<Schema extends z.ZodType> {
  schema: Schema;
  /** The editor runs a pure cell as one types, one that reads when asked, and one that writes only in a run. */
  effect: 'pure' | 'reads' | 'writes';
  takes?: OutputKind;
  gives?: OutputKind;
  /** The ids of the cells whose rows it reads besides its input. */
  alsoReads?(cell: z.output<Schema>): string[];
  /** Checks the cell against what surrounds it, and compiles it. It sends and writes nothing. */
  prepare(cell: z.output<Schema>, scope: CellScope): PreparedCell;
}

export function cellKind<Schema extends z.ZodType>(kind: CellKind<Schema>): CellKind<Schema> {
  return kind;
}

/** `fields` are the columns of the cell's input. */
export interface CellScope extends Scope {
  /** How the first cell that takes this one's content will read it. */
  reader?: { format: string; encoding?: string };
  /** The columns of a cell that `alsoReads` names. */
  columnsOf(cell: string): readonly Column[];
}

export interface PreparedCell {
  /** The columns of its output, where it gives rows. They hold even when there are none. */
  columns?: readonly Column[];
  /** Its formulas, and anything else that needs a table opened first. */
  uses: readonly Partial<Usage>[];
  run(context: CellContext): Promise<CellResult> | CellResult;
  /** What the editor calls in place of `run` as one types. It sends, writes and waits for nothing. */
  preview?(context: CellContext): Promise<CellResult> | CellResult;
}

export interface GivenFile {
  name: string;
  bytes: Uint8Array;
}

export interface Exchange {
  call: Call;
  reply?: Reply;
  ms?: number;
}

/** What a cell leaves for its preview, besides its output. */
export interface Shown {
  exchange?: Exchange;
  steps?: readonly StepTrace[];
}

export interface CellContext extends Omit<Caller, 'inspect'> {
  /** The input, of the kind that the cell takes. The other is empty. */
  rows: readonly Row[];
  content: Content;
  /** The run's working copy. A cell changes it only through its result. */
  parameters: Readonly<Values>;
  file?: GivenFile;
  log(level: LogLevel, entry: Message): void;
  warn(warning: Message): void;
  /** Keeps this for the cell's preview, even if the cell then fails. */
  show(shown: Shown): void;
  host: Host;
  /** The rows of a cell that `alsoReads` names. */
  rowsOf(cell: string): readonly Row[];
  /** Makes a write outside the workspace. Its intent is committed first, so that a resumed run never repeats it unasked. */
  outside(what: Message, write: () => Promise<void>): Promise<void>;
  /** Lets Cancel, timers and the page in. Long work calls it between batches. */
  breathe(): Promise<void>;
}

export interface SavePlan {
  changes: TableChanges;
  counts: SaveCounts;
  rejected?: Rejection;
}

export interface CellResult {
  /** What the log and the cell's heading say of it. */
  summary?: Message;
  output?: Output;
  next?: string;
  parameters?: Values;
  /** Rows that it set aside. They commit with the run's next write. */
  rejected?: Rejection;
  /** Called under the write lock, so it compares with the latest rows. Its plan commits with the checkpoint. */
  save?: () => SavePlan;
}
