import type { Message } from '$lib/messages/message';
import type { SaveCounts } from '$lib/model/table';
import type { Values } from '$lib/model/value';
import type { Output } from './cell';

/** From the least detail to the most. */
export const LOG_LEVELS = ['errors', 'stages', 'debug', 'full'] as const;
export type LogLevel = (typeof LOG_LEVELS)[number];

/** `interrupted` is never stored: it is a `running` run that nobody holds any more. */
export type RunStatus = 'running' | 'succeeded' | 'failed' | 'cancelled' | 'interrupted';

/** A failure or a warning. `parameters`, the working copy with references as keys, tells the turn of a loop. */
export interface Incident {
  cell?: string;
  parameters: Values;
  message: Message;
}

export interface LogEntry {
  time: number;
  level: LogLevel | 'warning';
  cell?: string;
  message: Message;
}

/** Sums over all the times that a cell finished in one run. */
export interface CellTotals {
  times: number;
  ms: number;
  rowsIn: number;
  rowsOut: number;
  saved?: SaveCounts;
}

export interface RunRecord {
  id: string;
  notebook: string;
  /** The version of the notebook's text that it runs. */
  definition: string;
  /** The start type, whose attributes `parameters` fill. */
  type: string;
  trigger: 'hand' | 'cli' | 'schedule' | 'table' | 'replay';
  /** As the run started. They never change. */
  parameters: Values;
  status: RunStatus;
  startedAt: number;
  endedAt?: number;
  cellsRun: number;
  cells: Record<string, CellTotals>;
  error?: Incident;
  /** The first few. */
  warnings: Incident[];
  warningCount: number;
}

export interface Frame {
  definition: string;
  /** The cell to run next. */
  cell: string;
  parameters: Values;
  /** The last cell that had an output. */
  last?: string;
  /** The outputs that cells from here on can still read. */
  outputs: Record<string, Output>;
}

/** Where a run stood after its last save. It is committed together with that save's rows. */
export interface Checkpoint {
  frames: Frame[];
}
