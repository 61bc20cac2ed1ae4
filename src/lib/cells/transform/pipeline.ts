import type { Usage } from '$lib/formula/term';
import { message, type Message } from '$lib/messages/message';
import { fail, inField, LoadbookError, within } from '$lib/core/error';
import { keyText } from '$lib/core/types/table';
import { IGNORED, plain, whyUnknown, type MarkedRow, type Unknown } from '$lib/core/values/unknown';
import type { Column, Row } from '$lib/core/values/value';
import { forEach } from '$lib/core/event-loop';
import { Batch } from '$lib/table/batch';
import type { CellContext, CellResult } from '../cell';
import { rowGaps, type RowGaps } from '$lib/table/gaps';
import { gapsOfRejects, prepareRejects, rejectionOf, type Rejects } from '../rejection';
import { kindOfStep, type Step } from './steps';
import type { Item, PreparedStep, StepContext, StepScope } from './steps/step';
import { prepareStep } from './steps/runtimes';
import type { StepTrace } from './trace';

const SHOWN_ROWS = 1000;
const SHOWN_REASONS = 20;
const SHOWN_KEYS = 1000;

export type PipelineContext = Pick<
  CellContext,
  | 'rows'
  | 'rowsOf'
  | 'gapsOf'
  | 'parameters'
  | 'unknownParameters'
  | 'log'
  | 'warn'
  | 'show'
  | 'yieldToEventLoop'
  | 'account'
  | 'lenient'
>;

interface Stage {
  step: Step;
  prepared: PreparedStep;
  rejects: Rejects;
  name: string;
  place(cause: Message): Message;
}

/** What one run of the steps has let pass so far. */
interface Losses {
  /** By the index of the cell's input row. */
  reasons: Map<number, Message>;
  lacking?: RowGaps;
}

/** A transform's steps, compiled one after another, each for the columns that the one before gives. */
export class Pipeline {
  readonly #stages: Stage[] = [];

  constructor(readonly scope: StepScope) {}

  get columns(): readonly Column[] {
    return this.#stages.at(-1)?.prepared.columns ?? this.scope.fields;
  }

  get uses(): Partial<Usage>[] {
    return this.#stages.flatMap(({ prepared, rejects }) => [...prepared.uses, ...rejects.uses]);
  }

  /** A step with a mistake throws, and is not added. */
  add(step: Step): void {
    const name = `${this.#stages.length + 1} (${'field' in step ? step.field : step.kind})`;
    const place = (cause: Message): Message => message('at.step', { step: name, cause });
    const scope = { ...this.scope, fields: this.columns };
    const option = 'rejects' in step ? step.rejects : undefined;
    within(place, () => {
      if (option && step.ignoreErrors) fail('step.ignoresAndRejects');
      const merging = this.#stages.find((stage) => kindOfStep(stage.step).merges);
      if (option && merging) fail('step.rejectsAfterMerge', { kind: merging.step.kind });
      const prepared = prepareStep(step, scope);
      this.#stages.push({
        step,
        prepared,
        name,
        place,
        rejects: inField('rejects', () => prepareRejects(option, scope))
      });
    });
  }

  async run(context: PipelineContext): Promise<CellResult> {
    const input = context.rows.toMarkedRows();
    const losses: Losses = { reasons: new Map(), lacking: rowGaps(context.gapsOf()) };
    const traces: StepTrace[] = [];
    context.show({ steps: traces });
    let items: readonly Item[] = input.map((values, origin) => ({ values, origin }));
    const leftOut = new Map<number, { kind: Step['kind']; name: string }>();
    for (const stage of this.#stages) {
      const done = await runStage(stage, items, context, losses);
      if (context.account)
        for (const origin of originsLost(items, done.items))
          leftOut.set(origin, { kind: stage.step.kind, name: stage.name });
      items = done.items;
      traces.push(done.trace);
      context.log('debug', stage.place(countsOf(done.trace)));
    }

    context.account?.({ origins: items.map(({ origin }) => origin), bad: losses.reasons, leftOut });
    const rows = items.map(({ values }) => values);
    const rejected = rejectionOf(losses.reasons, this.scope.fields, (index) => input[index], context.warn);
    const ignored = traces.reduce((sum, trace) => sum + trace.ignored, 0);
    return {
      type: 'output',
      output: { rows: Batch.fromRows(this.columns, rows), gaps: losses.lacking },
      rejected,
      summary: countsOf({ rowsIn: input.length, rowsOut: rows.length, rejected: losses.reasons.size, ignored })
    };
  }
}

function originsLost(before: readonly Item[], after: readonly Item[]): number[] {
  const left = new Set(after.map(({ origin }) => origin));
  return before.flatMap(({ origin }) => (origin === undefined || left.has(origin) ? [] : origin));
}

async function runStage(
  { step, prepared, rejects, place }: Stage,
  input: readonly Item[],
  context: PipelineContext,
  losses: Losses
): Promise<{ items: readonly Item[]; trace: StepTrace }> {
  const collector = rejects.collect(input.length, context.parameters);
  const unmatched = new Map<string, { key: Row; count: number }>();
  const ignoredReasons: Message[] = [];
  let ignored = 0;
  /** An error of one row already names the step. */
  let placed = false;
  const ignore = (reason: Message): Unknown => {
    if (ignored++ < SHOWN_REASONS) ignoredReasons.push(reason);
    return IGNORED;
  };
  const lack = (gaps: RowGaps | undefined): void => void (losses.lacking = rowGaps(losses.lacking, gaps));
  /** The unknown values over which rows were left out. */
  const undecided: Unknown[] = [];
  /** And those over which rows were kept. */
  const doubted: Unknown[] = [];

  const stepContext: StepContext = {
    parameters: { ...context.parameters, ...context.unknownParameters },
    lenient: context.lenient,
    missing: losses.lacking?.cause,
    visit: (list, work) => forEach(list, context, work),
    lose: (over) => void (over ? undecided.push(over) : lack({ setAside: true })),
    doubt: (over) => void doubted.push(over),
    warn: (warning) => context.warn(place(warning)),
    async each(work, instead) {
      const items: Item[] = [];
      await forEach(input, context, ({ values, origin }, index) => {
        let row: MarkedRow | undefined;
        try {
          row = work(values);
        } catch (error) {
          if (!(error instanceof LoadbookError)) throw error;
          const reason = message('at.row', { row: (origin ?? index) + 1, cause: place(error.reason) });
          placed = true;
          if (!step.ignoreErrors && !context.lenient) return collector.add(origin ?? index, plain(values), reason);
          ignore(reason);
          row = instead?.(values);
          if (!row) stepContext.lose(IGNORED);
        }
        if (row) items.push({ values: row, origin });
      });
      return items;
    },
    attempt(work) {
      try {
        return work();
      } catch (error) {
        if (!step.ignoreErrors || !(error instanceof LoadbookError)) throw error;
        return ignore(place(error.reason));
      }
    },
    rowsOf(cell) {
      const gaps = context.gapsOf(cell);
      lack(gaps);
      return {
        rows: context.rowsOf(cell).toMarkedRows(),
        incomplete: Boolean(gaps?.setAside),
        unsure: Boolean(gaps?.unsure)
      };
    },
    unmatched(key) {
      const known = unmatched.get(keyText(key));
      if (known) known.count++;
      else if (unmatched.size < SHOWN_KEYS) unmatched.set(keyText(key), { key, count: 1 });
    }
  };

  let items: readonly Item[];
  try {
    items = await prepared.run(input, stepContext);
  } catch (error) {
    throw error instanceof LoadbookError && !placed ? new LoadbookError(place(error.reason)) : error;
  }
  // An input row is set aside whole, with all that a join or an unpivot made of it, so that a replay doubles nothing.
  const { reasons } = collector;
  const isRejected = ({ origin }: Item): boolean => reasons.has(origin!);
  if (reasons.size > 0) items = items.filter((item) => !isRejected(item));
  for (const [origin, reason] of reasons) losses.reasons.set(origin, reason);
  lack(gapsOfRejects(reasons));
  if (undecided.length > 0) {
    const cause = place(message('unknown.leftOut', { count: undecided.length, cause: whyUnknown(undecided) }));
    lack({ setAside: true, cause });
    // An ignored error has a warning of its own.
    if (undecided.some(({ kind }) => kind !== 'ignored')) context.warn(cause);
  }
  if (doubted.length > 0)
    lack({
      unsure: true,
      cause: place(message('unknown.kept', { count: doubted.length, cause: whyUnknown(doubted) }))
    });
  if (ignored > 0) context.warn(message('step.ignored', { count: ignored, cause: ignoredReasons[0] }));

  const trace: StepTrace = {
    rows: Batch.fromRows(
      prepared.columns,
      items.slice(0, SHOWN_ROWS).map(({ values }) => values)
    ),
    rowsIn: input.length,
    rowsOut: items.length,
    rejected: reasons.size > 0 ? input.filter(isRejected).length : 0,
    ignored,
    reasons: [...ignoredReasons, ...reasons.values()].slice(0, SHOWN_REASONS),
    unmatched: [...unmatched.values()]
  };
  return { items, trace };
}

function countsOf(counts: Pick<StepTrace, 'rowsIn' | 'rowsOut' | 'rejected' | 'ignored'>): Message {
  const { rowsIn, rowsOut, rejected, ignored } = counts;
  const usual = message('log.rowsInOut', { rowsIn, rowsOut });
  const before = rejected > 0 ? message('counts.rejected', { before: usual, count: rejected }) : usual;
  return ignored > 0 ? message('counts.ignored', { before, count: ignored }) : before;
}
