import type { Message } from '$lib/messages/message';
import { describeCounts, type SaveCounts } from '$lib/core/types/table';
import type { Values } from '$lib/core/values/value';
import type { CellResult, Output } from '$lib/cells/cell';
import type { Cell } from '$lib/cells';
import type { Rejection } from '$lib/cells/rejection';
import { rowCount } from '../cursor';
import { addCounts, type RunJournal } from './journal';
import { describeOutput } from './log';
import type { CellTrace } from './trace';
import type { ActiveFrame } from './active-frame';
import type { LogEntry } from './record';
import { earlier } from '$lib/cells/set/start-day';

/** One visit to a cell, with its retries. It reports to the journal through its frame's effect queue. */
export class CellExecution {
  readonly input: Output | undefined;
  trace: CellTrace;
  readonly #id: string;
  readonly #startedAt: number;
  readonly #started = performance.now();
  /** The entries that are stored only if the cell fails. */
  #held?: LogEntry[];

  constructor(
    readonly frame: ActiveFrame,
    readonly cell: Cell,
    readonly journal: RunJournal,
    readonly traces: Map<string, CellTrace>
  ) {
    this.input = frame.input(cell);
    this.trace = { parameters: frame.parameters };
    this.#id = frame.path + cell.id;
    this.#startedAt = journal.now();
    if (journal.root.plan.notebook.clearLog) this.#held = [];
  }

  log(level: LogEntry['level'], message: Message): void {
    const { log } = this.journal;
    if (!log.wants(level)) return;
    const entry = { time: this.journal.now(), level, cell: this.#id, message };
    this.frame.queue.inOrder(() => {
      log.listener?.(entry);
      if (this.#held && level !== 'errors') this.#held.push(entry);
      else log.store(entry);
    });
  }

  warn(warning: Message): void {
    // Described now, because a parallel turn will have moved on by the time that its queue is run.
    const incident = this.frame.incident(warning);
    this.frame.queue.inOrder(() => this.journal.warn(incident, this.#id, warning));
  }

  retried(notice: Message): void {
    this.frame.notice = notice;
    this.log('stages', notice);
    this.frame.queue.inOrder(() =>
      this.journal.count(this.#id, (totals) => (totals.retries = (totals.retries ?? 0) + 1))
    );
  }

  /** Records the result, and moves the frame on to the next cell. */
  finish(result: CellResult, saved?: { counts: SaveCounts; rejected?: Rejection }): void {
    const { frame, journal } = this;
    const { output, rejected: setAside } = result.type === 'output' ? result : {};
    const summary = saved ? describeCounts(saved.counts) : result.summary;
    const rejected = this.#setAside(setAside) + this.#setAside(saved?.rejected);
    if (result.type === 'set') {
      if (result.refreshed) this.#noteStartDays(result.refreshed);
      this.#noteKeptVariables(result.parameters, result.assigned);
    }
    frame.advance(result, output);

    const [ms, endedAt] = [performance.now() - this.#started, journal.now()];
    frame.queue.inOrder(() => {
      this.traces.set(this.#id, { summary, input: this.input, output, ...this.trace });
      journal.record.cellsRun++;
      journal.count(this.#id, (totals) => {
        totals.times++;
        totals.ms += ms;
        totals.rowsIn += rowCount(this.input);
        totals.rowsOut += rowCount(output);
        totals.startedAt ??= this.#startedAt;
        totals.endedAt = endedAt;
        if (saved) totals.saved = addCounts(totals.saved, saved.counts);
        if (rejected > 0) totals.rejected = (totals.rejected ?? 0) + rejected;
      });
    });
    if (summary) this.log('stages', summary);
    if (!output || !journal.root.plan.notebook.logOutput) return;
    const message = describeOutput(journal.store, output);
    frame.queue.inOrder(() => journal.log.add({ time: endedAt, level: 'stages', cell: this.#id, message }));
  }

  /** Called once no retry is left and the turn leads. */
  failed(error: Message): void {
    const { journal } = this;
    this.#takeCounters();
    // Replaces the trace of an earlier turn, whose output would otherwise still be shown.
    this.traces.set(this.#id, this.trace);
    for (const entry of this.#held?.splice(0) ?? []) journal.log.store(entry);
    journal.record.cellsRun++;
    journal.count(this.#id, (totals) => {
      totals.ms += performance.now() - this.#started;
      totals.startedAt ??= this.#startedAt;
      totals.endedAt = journal.now();
      totals.failures = (totals.failures ?? 0) + 1;
      totals.error = error;
    });
  }

  /** A failed turn or called notebook may have saved rows numbered by a counter, so a handler must not reuse those numbers. */
  #takeCounters(): void {
    const { frame, journal } = this;
    if (journal.at === frame || !journal.at.chain.includes(frame)) return;
    const counters = journal.rules.countersIn(journal.at.allUnsaved());
    for (const { name, key } of frame.plan.variables) {
      const value = key === undefined ? undefined : counters[key]?.value;
      if (value !== undefined) frame.parameters = { ...frame.parameters, [name]: value };
    }
    if (Object.keys(counters).length > 0) frame.unsaved = { ...frame.unsaved, ...counters };
  }

  #setAside(rejection: Rejection | undefined): number {
    if (!rejection?.rows.length) return 0;
    const { parameters, plan, rejected } = this.frame;
    rejected.push({
      run: this.journal.record.id,
      notebook: plan.notebook.id,
      cell: this.cell.id,
      parameters,
      ...rejection
    });
    return rejection.rows.length;
  }

  /** Remembers the day that a refresh took from a table. If the cell runs several times, the earliest day is kept. */
  #noteStartDays(refreshed: Values): void {
    const { frame } = this;
    for (const { cell, name, type, key } of frame.plan.refreshedDays) {
      if (cell !== this.cell.id) continue;
      const { reached = refreshed[name] } = frame.allUnsaved()[key] ?? {};
      frame.unsaved = { ...frame.unsaved, [key]: { type, reached: earlier(reached, refreshed[name]) } };
    }
  }

  #noteKeptVariables(parameters: Values, assigned?: ReadonlySet<string>): void {
    const { frame } = this;
    for (const { name, key, type } of frame.plan.variables) {
      if (key !== undefined && assigned?.has(name))
        frame.unsaved = { ...frame.unsaved, [key]: { type, value: parameters[name] } };
    }
  }
}
