import { message, type Message } from '$lib/messages/message';
import { fail, LoadbookError, reasonOf, StorageError } from '$lib/model/error';
import { shownValues, type SaveCounts } from '$lib/model/table';
import type { Values } from '$lib/model/value';
import { END, type CellContext, type CellResult, type GivenFile, type Output, type Rows, type Shown } from './cell';
import type { Cell } from './cells';
import { LAST } from './graph';
import type { Host } from './host';
import { shapeOf, type Plan } from './plan';
import { describeParameters, RunLog } from './run-log';
import type { Checkpoint, Incident, LogEntry, RunRecord } from './run-record';
import type { RunStore, RunUpdate } from './run-store';

const MAX_WARNINGS = 20;
const BREATHE_EVERY_MS = 25;
const NO_CONTENT = { bytes: new Uint8Array() };

export interface RunOptions extends Host {
  /** Made on `store`, with no problems. */
  plan: Plan;
  store: RunStore;
  /** Already checked by the start type's rules. */
  parameters: Values;
  trigger: RunRecord['trigger'];
  /** By the id of their file cell. */
  files: ReadonlyMap<string, GivenFile>;
  signal: AbortSignal;
  onLog?(entry: LogEntry): void;
}

/** What a cell did the last time that it ran. */
export interface CellTrace extends Shown {
  summary?: Message;
  output?: Output;
}

/** One execution of a notebook. Its public fields can be read at any time to show progress. */
export class Runner {
  record: RunRecord;
  /** The working copy of the parameters. */
  working: Values;
  /** The cell under way, and why it is waiting, if it is. */
  active?: { cell: string; notice?: Message };
  readonly traces = new Map<string, CellTrace>();

  readonly #options: RunOptions;
  readonly #log: RunLog;
  readonly #outputs = new Map<string, Output>();
  #last?: string;
  #breathedAt = performance.now();

  constructor(options: RunOptions) {
    const { plan, store, parameters, trigger, onLog } = options;
    this.#options = options;
    this.#log = new RunLog(plan.notebook.log, onLog);
    this.working = parameters;
    this.record = {
      id: store.runId,
      notebook: plan.notebook.id,
      definition: store.definition,
      type: plan.startType.id,
      trigger,
      parameters,
      status: 'running',
      startedAt: this.#now(),
      cellsRun: 0,
      cells: {},
      warnings: [],
      warningCount: 0
    };
  }

  /** Resolves with the final record once that is committed. It rejects only if the run cannot be stored at all. */
  async run(): Promise<RunRecord> {
    const { store, plan } = this.#options;
    await store.open(plan.used('tables'));
    this.#note(
      'stages',
      undefined,
      message('log.started', { parameters: describeParameters(this.#shownParameters()) })
    );
    await store.write(() => this.#update({ checkpoint: this.#checkpoint(plan.graph.first) }));
    await store.flush();

    const ending = await this.#walk();
    try {
      const run = { ...this.record, ...ending, endedAt: this.#now() };
      if (run.error) this.#note('errors', run.error.cell, run.error.message);
      this.#note('stages', undefined, message('log.ended', { status: message(`run.${run.status}`) }));
      await store.write(() => this.#update({ run, checkpoint: run.status === 'succeeded' ? null : undefined }));
      await store.flush();
      this.record = run;
    } catch (error) {
      this.record = await store.abandon({ parameters: this.#shownParameters(), message: reasonOf(error) }, this.#now());
    }
    this.active = undefined;
    return this.record;
  }

  async #walk(): Promise<Pick<RunRecord, 'status' | 'error'>> {
    const { plan, signal } = this.#options;
    try {
      for (let id = plan.graph.first; id !== END;) {
        this.active = { cell: id };
        await this.#breathe();
        if (this.record.cellsRun >= plan.notebook.maxCells) fail('run.ceiling', { limit: plan.notebook.maxCells });
        this.record.cellsRun++;
        const cell = plan.graph.cell(id);
        id = await this.#runCell(cell).catch((error) => this.#recover(cell, error));
      }
      return { status: 'succeeded' };
    } catch (error) {
      return signal.aborted && error === signal.reason
        ? { status: 'cancelled' }
        : { status: 'failed', error: this.#incident(reasonOf(error)) };
    }
  }

  /** Gives the id of the cell to run next. */
  async #runCell(cell: Cell): Promise<string> {
    const { plan, store } = this.#options;
    const started = performance.now();
    const source = plan.graph.source(cell);
    const input = source === undefined ? undefined : this.#outputs.get(source === LAST ? (this.#last ?? LAST) : source);
    const trace: CellTrace = {};
    let result: CellResult;
    try {
      const prepared = plan.prepare(cell, shapeOf(input), (id) => shapeOf(this.#outputs.get(id)));
      result = await prepared.run(this.#context(cell, input, trace));
    } catch (error) {
      // A cancelled cell keeps showing the last thing that it finished.
      if (!this.#options.signal.aborted) this.traces.set(cell.id, trace);
      throw error;
    }
    const next = result.next ?? plan.graph.next(cell.id);
    const finish = (summary: Message | undefined, saved?: SaveCounts): void => {
      this.traces.set(cell.id, { ...trace, summary, output: result.output });
      this.#count(cell.id, performance.now() - started, input, result.output, saved);
      if (summary) this.#note('stages', cell.id, summary);
    };

    if (result.output) this.#outputs.set((this.#last = cell.id), result.output);
    this.working = result.parameters ?? this.working;
    const { save } = result;
    if (!save) finish(result.summary);
    else {
      await store.write(() => {
        // A rejected save must not go on showing the counts of the one before it.
        this.traces.set(cell.id, trace);
        const { changes, counts } = save();
        finish(message('log.saved', { ...counts }), counts);
        return this.#update({ changes, checkpoint: this.#checkpoint(next) });
      });
    }
    return next;
  }

  #recover({ onError }: Cell, error: unknown): string {
    if (!onError || !(error instanceof LoadbookError) || error instanceof StorageError) throw error;
    this.#warn(message('run.recovered', { cause: error.reason, next: onError }));
    return onError;
  }

  #context(cell: Cell, input: Output | undefined, trace: CellTrace): CellContext {
    const { store, transport, pacer, signal, files } = this.#options;
    return {
      rows: input && 'rows' in input ? input.rows : [],
      content: input && 'bytes' in input ? input : NO_CONTENT,
      parameters: this.working,
      file: files.get(cell.id),
      transport,
      pacer,
      signal,
      log: (level, entry) => this.#note(level, cell.id, entry),
      warn: (warning) => this.#warn(warning),
      show: (shown) => Object.assign(trace, shown),
      host: this.#options,
      rowsOf: (id) => (this.#outputs.get(id) as Rows).rows,
      outside: (_, write) => write(),
      breathe: () => this.#breathe(),
      onRetry: (notice) => {
        this.active = { cell: cell.id, notice };
        this.#note('stages', cell.id, notice);
      },
      wait: async (ms) => {
        const until = this.#now() + ms;
        await store.flush();
        await pacer.clock.sleep(Math.min(ms, Math.max(0, until - this.#now())), signal);
      }
    };
  }

  async #breathe(): Promise<void> {
    const { signal, pacer } = this.#options;
    if (performance.now() - this.#breathedAt > BREATHE_EVERY_MS) {
      await pacer.clock.sleep(0, signal);
      this.#breathedAt = performance.now();
    }
    signal.throwIfAborted();
  }

  #checkpoint(cell: string): Checkpoint {
    const needed = this.#options.plan.graph.needed(cell);
    const last = needed.has(LAST) ? this.#last : undefined;
    const outputs = Object.fromEntries([...this.#outputs].filter(([id]) => id === last || needed.has(id)));
    return { frames: [{ definition: this.record.definition, cell, parameters: this.working, last, outputs }] };
  }

  /** The record's parts are replaced and never changed in place, so a shallow copy is a snapshot. */
  #update(update: Partial<RunUpdate>): RunUpdate {
    return { run: { ...this.record }, log: this.#log.take(), ...update };
  }

  #count(cell: string, ms: number, input: Output | undefined, output: Output | undefined, saved?: SaveCounts): void {
    const before = this.record.cells[cell] ?? { times: 0, ms: 0, rowsIn: 0, rowsOut: 0 };
    const totals = {
      times: before.times + 1,
      ms: before.ms + ms,
      rowsIn: before.rowsIn + rowCount(input),
      rowsOut: before.rowsOut + rowCount(output),
      saved: saved && before.saved ? addCounts(before.saved, saved) : saved
    };
    this.record.cells = { ...this.record.cells, [cell]: totals };
  }

  #warn(warning: Message): void {
    if (++this.record.warningCount <= MAX_WARNINGS)
      this.record.warnings = [...this.record.warnings, this.#incident(warning)];
    this.#note('warning', this.active?.cell, warning);
  }

  #incident(cause: Message): Incident {
    return { cell: this.active?.cell, parameters: this.#shownParameters(), message: cause };
  }

  #shownParameters(): Values {
    return shownValues(this.#options.store, this.#options.plan.startType.attributes, this.working);
  }

  #note(level: LogEntry['level'], cell: string | undefined, entry: Message): void {
    this.#log.add({ time: this.#now(), level, cell, message: entry });
  }

  #now(): number {
    return this.#options.pacer.clock.now();
  }
}

function rowCount(output: Output | undefined): number {
  return output && 'rows' in output ? output.rows.length : 0;
}

function addCounts(a: SaveCounts, b: SaveCounts): SaveCounts {
  return {
    new: a.new + b.new,
    changed: a.changed + b.changed,
    unchanged: a.unchanged + b.unchanged,
    duplicate: a.duplicate + b.duplicate
  };
}
