import { message } from '$lib/messages/message';
import { LoadbookError, reasonOf, StorageError } from '$lib/core/error';
import type { Values } from '$lib/core/values/value';
import { eventLoopYielder } from '$lib/core/event-loop';
import type { CellResult } from '$lib/cells/cell';
import { failureValues, Halt } from '$lib/notebook/failure';
import { endsInFailure } from '$lib/notebook/graph-checks';
import { shapeOf, type Plan } from '$lib/notebook/plan';
import { cellContext, commitAndWait } from './context';
import type { RunJournal } from './journal';
import { runLoop } from './loop';
import type { CellTrace, RunSettings } from './options';
import { pause } from './pause';
import { ActiveFrame } from './active-frame';
import { rowCount, CellExecution } from './cell-execution';
import { Revised, type Revision } from '../stepping/revision';
import type { Trail } from '../stepping/trail';
import { keptValue } from '$lib/notebook/variables';

/** Thrown through the loops around the cell that a run stops after. */
export const STOPPED = Symbol('stopped');

/** Takes control from cell to cell, through retries and handlers, and into turns and called notebooks. */
export class Walker {
  readonly #yieldToEventLoop: ReturnType<typeof eventLoopYielder> = eventLoopYielder();

  constructor(
    readonly journal: RunJournal,
    readonly settings: RunSettings,
    readonly traces: Map<string, CellTrace>,
    readonly trail: Trail
  ) {}

  /** Resolves when the place has come to its end. */
  async walk(place: ActiveFrame): Promise<void> {
    const { journal, settings } = this;
    const { graph, notebook } = place.plan;
    const { stopAfter } = journal.record;
    const stops = graph.stops(place.each);
    const isWatched = settings.gate !== undefined && place.path === '';
    // A turn has a count of its own: however many there are, they come to an end.
    for (let count = 0; ; count++) {
      place.strand.inOrder(() => (journal.at = place));
      if (stopAfter && journal.record.cells[stopAfter]?.times) throw STOPPED;
      if (stops.has(place.cell)) return isWatched && place.parent ? this.trail.endTurn(place) : undefined;
      await this.#yieldToEventLoop(place.strand.signal);
      if (count >= notebook.maxCells) throw new Halt(message('run.ceiling', { limit: notebook.maxCells }));
      const cell = graph.cell(place.cell);
      if (cell.kind === 'save' && (cell.disabled || cell.dry))
        place.strand.inOrder(() => (journal.record.skippedSave = true));
      if (cell.disabled) {
        if (place.path + cell.id === stopAfter) throw STOPPED;
        place.advance(graph.next(cell.id));
        continue;
      }
      if (isWatched && cell.kind !== 'note') await this.#arrive(place);
      const stage = new CellExecution(place, cell, journal, this.traces);
      try {
        await this.#persist(stage);
      } catch (error) {
        await this.#recover(stage, error);
      }
    }
  }

  get #isGated(): boolean {
    return this.settings.gate !== undefined && (this.settings.isGated?.() ?? true);
  }

  /** A turn that runs ahead pauses only once it leads, and a loop that is entered again has been arrived at before. */
  async #arrive(place: ActiveFrame): Promise<void> {
    if (place.underway.loop) return;
    const pauses = this.#isGated;
    if (pauses) await place.strand.lead();
    this.trail.arrive(place, this.journal);
    const revision = pauses && (await this.#passGate(place, this.settings.gate!(place.cell)));
    if (revision) throw new Revised(revision);
  }

  /** Tries a cell until it succeeds or has no retry left. An each or a call goes on from its last checkpoint. */
  async #persist(stage: CellExecution): Promise<void> {
    const { place, cell } = stage;
    const { count = 0, delay = 0 } = cell.retries ?? {};
    for (place.attempts = 1; ; place.attempts++) {
      try {
        return await this.#attempt(stage);
      } catch (error) {
        if (place.attempts > count || !isRecoverable(error, stage)) throw error;
        const what = place.underway.intent ?? place.underway.inner?.at(-1)?.intent;
        if (what) {
          stage.warn(message('run.notRetried', { what }));
          throw error;
        }
        stage.retried(message('run.retrying', { cause: error.reason, retry: place.attempts, count, seconds: delay }));
        place.strand.inOrder(() => (this.journal.at = place));
        await commitAndWait(stage, this.settings, delay * 1000);
        stage.trace = { parameters: place.parameters };
      }
    }
  }

  async #attempt(stage: CellExecution): Promise<void> {
    const { journal, settings } = this;
    const { place, cell, input } = stage;
    const prepared = place.plan.prepare(cell, shapeOf(input), (id) => shapeOf(place.output(id)));
    let result = await prepared.run(cellContext(stage, settings, () => this.#yieldToEventLoop(place.strand.signal)));
    if (result.type === 'loop') {
      const endsInside = place.plan.graph.body(cell.id).has(journal.record.stopAfter ?? '');
      const oneAtATime = (): boolean => endsInside || this.#isGated;
      result = await runLoop(stage, prepared, result.turns, (turn) => this.walk(turn), oneAtATime);
    } else if (result.type === 'call')
      result = { ...(await this.#call(place, prepared.callee!, result.parameters)), summary: result.summary };
    else if (result.type === 'pause') result = { type: 'done', summary: await pause(stage, settings, result.pause) };

    if (result.type === 'save') {
      const save = result;
      return journal.save(place, () => {
        const plan = save.plan();
        stage.finish(save, plan);
        return plan.changes;
      });
    }
    const calledOutside = place.underway.intent !== undefined || place.underway.sent !== undefined;
    stage.finish(result);
    if (!calledOutside) return;
    await journal.checkpoint(place);
    await journal.store.flush();
  }

  async #call(place: ActiveFrame, plan: Plan, given: Values): Promise<CellResult> {
    const frames = place.underway.inner ?? [
      { cell: plan.graph.first, parameters: plan.working(given, this.journal.keptAt(place)), outputs: {} }
    ];
    const callee = new ActiveFrame(plan, frames, place.strand, place);
    await this.walk(callee).catch((error) => {
      throw error instanceof Halt ? new LoadbookError(error.reason) : error;
    });
    place.absorb(callee);
    const shared = place.plan.variables.filter(({ key }) => key !== undefined && plan.keptKeys().includes(key));
    if (shared.length === 0) return { type: 'done' };
    const [kept, parameters] = [this.journal.keptAt(place), { ...place.parameters }];
    for (const variable of shared) {
      const value = keptValue(variable, kept);
      if (value !== undefined) parameters[variable.name] = value;
    }
    return { type: 'set', parameters };
  }

  /** Hands a failure to the cell's `onError`, or throws it on. */
  async #recover(stage: CellExecution, error: unknown): Promise<void> {
    const { journal } = this;
    const { place, cell } = stage;
    if (error === STOPPED || error instanceof Revised || isCancel(error, stage)) throw error;
    await place.strand.lead();
    // In a loop or a call, the step that failed is further in.
    const origin = journal.at.chain.includes(place) ? journal.at : place;
    const cause = origin.seenFrom(place.path, reasonOf(error));
    stage.failed(cause);
    const { trigger, stopAfter, cells } = journal.record;
    const { onError } = cell;
    // What follows a handler lies outside the part that a replay, or a run up to this cell, was asked for.
    if (!onError || !isRecoverable(error, stage) || trigger === 'replay' || place.path + cell.id === stopAfter)
      throw error;

    const step = origin.within(place.path);
    const { graph } = place.plan;
    const failed = graph.has(step.cell) ? graph.cell(step.cell) : cell;
    const failure = { cell: failed.id, name: failed.name ?? failed.id, cause, attempts: step.attempts };
    const counts = { rows: rowCount(step.input(failed)), totals: cells[place.path + failed.id] };
    stage.warn(message('run.recovered', { cause, next: onError }));
    journal.record.recovered = (journal.record.recovered ?? 0) + 1;
    const values = await failureValues(
      { ...failure, ...counts },
      this.settings.language ?? 'en',
      place.plan.notebook.timeZone
    );
    place.parameters = { ...place.parameters, ...values };
    place.failing ||= endsInFailure(graph, onError, graph.stops(place.each));
    place.advance(onError);
  }

  /** If the gate stays shut, what is gathered is committed, so that the write lock is not held meanwhile. */
  async #passGate({ strand: { signal } }: ActiveFrame, opened: Promise<Revision | void>): Promise<Revision | void> {
    // A failed commit fails the next write too.
    const timer = setTimeout(() => void this.journal.store.flush().catch(() => undefined));
    let cancel!: () => void;
    const cancelled = new Promise<void>((resolve) => signal.addEventListener('abort', (cancel = () => resolve())));
    try {
      const revision = signal.aborted ? undefined : await Promise.race([opened, cancelled]);
      signal.throwIfAborted();
      return revision;
    } finally {
      clearTimeout(timer);
      signal.removeEventListener('abort', cancel);
    }
  }
}

function isCancel(error: unknown, { place: { strand } }: CellExecution): boolean {
  return strand.signal.aborted && error === strand.signal.reason;
}

function isRecoverable(error: unknown, stage: CellExecution): error is LoadbookError {
  const fatal = error instanceof StorageError || error instanceof Halt || isCancel(error, stage);
  return error instanceof LoadbookError && !fatal;
}
