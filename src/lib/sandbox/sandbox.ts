import { message } from '$lib/messages/message';
import { LoadbookError } from '$lib/core/error';

export const DEFAULT_SECONDS = 10;
/** A script cell gets a whole table at once, so its own default is longer. */
export const CELL_SECONDS = 30;
export const MAX_SECONDS = 600;
export const MEMORY_MEGABYTES = 512;

export interface ScriptOptions {
  /** How long it may run. Waiting for its turn does not count. */
  seconds?: number;
  /** Code that runs first, to define globals. Its lines never appear in an error. */
  library?: string;
  /** Hears each line as it is logged, so also those of a script that fails. */
  onLog?(line: string): void;
}

/** Runs full JavaScript where it can reach nothing, under a deadline held from outside. No run sees another's state. */
export interface Sandbox {
  /** `code` is the body of a function of `input`. Both `input` and the result are JSON data. */
  run(
    code: string,
    input: unknown,
    signal: AbortSignal,
    options?: ScriptOptions
  ): Promise<{ value: unknown; log: string[] }>;
}

/** What the script threw, or its syntax error, with the line of its code where that is known. */
export class ThrownError extends LoadbookError {
  constructor(
    readonly text: string,
    readonly line: number | undefined
  ) {
    super(line ? message('script.threwAt', { line: String(line), text }) : message('script.threw', { text }));
  }
}

/** What a sandbox's thread is sent. `input` is JSON text. */
export interface SandboxJob {
  code: string;
  library: string;
  input: string;
  megabytes: number;
}

/** What the thread reports of a job: that it began, any lines of log, and then one ending. */
export type Report =
  | { kind: 'began' }
  | { kind: 'log'; line: string }
  | { kind: 'returned'; json: string | undefined; grown: boolean }
  | { kind: 'threw'; text: string; line?: number }
  | { kind: 'outOfMemory' | 'neverEnds' }
  | { kind: 'crashed'; detail: string };
