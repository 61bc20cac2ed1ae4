import { message, type Message } from '$lib/messages/message';
import { reasonOf } from '$lib/model/error';
import { shownValue } from '$lib/model/table';
import type { Values } from '$lib/model/value';
import type { Plan } from './plan';
import { Forecast, loopProgress, type Progress } from './progress';
import { Journal } from './run-journal';
import { describeParameters, RunLog } from './run-log';
import type { CellTrace, RunSettings } from './run-options';
import { Place } from './run-place';
import { outcomeName, outcomeOf, type Frame, type KeptValues, type RunRecord } from './run-record';
import type { RunStore } from './run-store';
import { Strand } from './run-strand';
import { STOPPED, Walker } from './run-walk';

export type { CellTrace };

export interface Beginning {
  /** Made on `store`, with no problems, and with its tables open. */
  plan: Plan;
  store: RunStore;
  record: RunRecord;
  /** Where to begin: a first frame, or a checkpoint's. */
  frames: Frame[];
  kept: KeptValues;
  /** What the start type's advisory checks say of the parameters. */
  advice?: readonly Message[];
}

/** One execution of a notebook. Its public members can be read at any time to show progress. */
export class Runner {
  /** By cell id. */
  readonly traces = new Map<string, CellTrace>();
  readonly #journal: Journal;
  readonly #settings: RunSettings;
  readonly #gateway: ReturnType<typeof loopProgress>;
  readonly #advice: readonly Message[];
  readonly #forecast = new Forecast();

  constructor({ plan, store, record, frames, kept, advice = [] }: Beginning, settings: RunSettings) {
    // A run that begins inside a loop's body is that one turn.
    const each = record.from === undefined ? undefined : plan.graph.loopOf(record.from);
    const root = new Place(plan, frames, new Strand(settings.signal), undefined, each);
    // A resumed run goes on from the values that it found at first.
    const found = Object.fromEntries(
      Object.entries({ ...kept, ...frames[0].kept }).flatMap(([key, entry]) => (entry ? [[key, entry]] : []))
    );
    const log = new RunLog(plan.notebook.log, settings.onLog);
    this.#journal = new Journal(record, store, log, found, root, () => settings.pacer.clock.now());
    this.#settings = settings;
    this.#advice = advice;
    this.#gateway = loopProgress(plan, record.parameters);
  }

  get record(): RunRecord {
    return this.#journal.record;
  }

  /** The working copy of the parameters and variables, with the turn of a loop. */
  get working(): Values {
    return this.#journal.at.within('').parameters;
  }

  /** The cell under way, and why it is waiting, if it is. */
  get active(): { cell: string; notice?: Message } | undefined {
    const { at } = this.#journal;
    const { cell, plan } = at.within('');
    return this.record.status === 'running' && plan.graph.has(cell) ? { cell, notice: at.notice } : undefined;
  }

  /** The outermost loop whose length is known. The time left comes from the calls made so far, so ask regularly. */
  progress(): Progress | undefined {
    const { at, root, store, now } = this.#journal;
    const timed = (loop: unknown, progress: Progress): Progress => ({
      ...progress,
      secondsLeft: this.#forecast.secondsLeft(loop, progress, now())
    });
    const gateway = this.#gateway(root.parameters);
    if (gateway) return timed(root, { ...gateway, value: root.parameters[gateway.counter] });
    const loop = at.chain.find(({ underway }) => underway.loop)?.underway.loop;
    if (!loop || loop.done >= loop.turns.rows.length) return undefined;
    const { columns, rows } = loop.turns;
    const value = shownValue(store, columns[0]?.to, rows[loop.done][0] ?? null);
    return timed(rows, { turn: loop.done + 1, turns: rows.length, counter: columns[0]?.name ?? '', value });
  }

  /** Resolves with the final record once that is committed. It rejects only if the run cannot be stored at all. */
  async run(): Promise<RunRecord> {
    const journal = this.#journal;
    const { store, root } = journal;
    const parameters = describeParameters(root.shownParameters());
    journal.note('stages', undefined, message(this.record.resumedAt ? 'log.resumed' : 'log.started', { parameters }));
    for (const advice of this.#advice) journal.warn({ ...root.incident(advice), cell: undefined }, undefined, advice);
    await journal.checkpoint(root);
    await store.flush();

    const ending = await this.#walk();
    try {
      journal.warnOfMarks({ ...this.record, ...ending });
      const run = { ...this.record, ...ending, endedAt: journal.now() };
      if (run.error) journal.note('errors', run.error.cell, run.error.message);
      journal.note('stages', undefined, message('log.ended', { status: outcomeName(outcomeOf(run)) }));
      await journal.end(run);
      await store.flush();
      journal.record = run;
    } catch (error) {
      const incident = { parameters: journal.at.within('').shownParameters(), message: reasonOf(error) };
      journal.record = await store.abandon(incident, journal.now());
    }
    return this.record;
  }

  async #walk(): Promise<Pick<RunRecord, 'status' | 'error'>> {
    const journal = this.#journal;
    const { signal } = this.#settings;
    try {
      if (!this.record.resumedAt && this.record.trigger !== 'replay') journal.rules.requireSettled(journal.kept);
      await new Walker(journal, this.#settings, this.traces).walk(journal.root);
      return { status: 'succeeded' };
    } catch (error) {
      if (error === STOPPED) return { status: 'succeeded' };
      if (signal.aborted && error === signal.reason) return { status: 'cancelled' };
      return { status: 'failed', error: journal.at.incident(reasonOf(error)) };
    }
  }
}
