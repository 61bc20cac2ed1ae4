import type { Cell } from '$lib/engine/cells';
import type { Cause } from '$lib/engine/preview';
import type { Message } from '$lib/messages/message';
import type { Problem } from '$lib/model/document';
import type { Column, Row, Values } from '$lib/model/value';
import type { CellPreview } from './previews';

/** What the page learns of one cell after each edit. */
export interface CellLook {
  /** With its defaults. Absent while it does not fit its schema. */
  cell?: Cell;
  /** The cell whose output it reads: the columns, how many rows there are, and the current one. */
  input?: { cell: string; columns?: readonly Column[]; count?: number; row?: Row; ready: boolean };
  /** Of its output, known even before there are rows. */
  columns?: readonly Column[];
  /** What `attr` can read here, and the values. */
  attributes: readonly Column[];
  parameters: Values;
  preview: CellPreview;
  /** When its reply or file was kept, and the file's name. */
  kept?: { time: number; name?: string };
  /** With paths from the cell. */
  problems: Problem[];
  error?: Message;
  warnings: Message[];
  waiting?: Cause;
  stale?: Cause;
  version: string;
}
