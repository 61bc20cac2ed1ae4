import type { Scope } from '$lib/formula/term';
import type { Message } from '$lib/messages/message';
import { today } from '$lib/core/time/calendar';
import { fingerprint } from '$lib/core/digest';
import { reasonOf } from '$lib/core/error';
import type { Values } from '$lib/core/values/value';
import { END, type Output, type PreparedCell, type SavePlan } from '$lib/cells/cell';
import { CELL_KINDS, kindOf, type Cell } from '$lib/cells';
import type { CellDraft, DraftReading } from '$lib/notebook/draft';
import { LAST } from '$lib/notebook/graph';
import type { Host } from '$lib/cells/host';
import type { Plan, OutputShape } from '$lib/notebook/plan';
import { contextOf } from './context';
import { cellDefinition, withCachedReplies, type CachedReply } from './cached-replies';
import { takeRunValues, type PausedState } from './paused';
import type { Rejection } from '$lib/cells/rejection';
import type { CellTrace } from '../run/options';
import type { KeptValues } from '../run/record';

/** A cell as the editor shows it, with nothing sent or written. */
export interface Previewed {
  draft: CellDraft;
  /** Absent while it does not fit its schema. */
  cell?: Cell;
  prepared?: PreparedCell;
  scope: Scope;
  parameters: Values;
  /** The cell whose output it reads. */
  source?: Previewed;
  input?: Output;
  /** The cells before it whose outputs it could read, by id. */
  earlier: ReadonlyMap<string, Previewed>;
  /** The cell from which control comes to it. */
  previous?: Previewed;
  shape?: OutputShape;
  trace: CellTrace;
  /** What a save would write. */
  plan?: SavePlan;
  rejected?: Rejection;
  warnings: Message[];
  /** A mistake in the cell, and a failure on the rows or reply at hand. */
  problem?: Message;
  error?: Message;
  /** Why it has no output, and why the one that it has is out of date, each with the cell to blame. */
  waiting?: Cause;
  stale?: Cause;
  /** Changes when its output may have. */
  version: string;
  /** The working copy that it passes on. */
  after: Values;
}

export interface Cause {
  cell: string;
  /** With `firstPage` the other pages cannot be followed yet; with `morePages`, asking again gets them. */
  why:
    | 'notRun'
    | 'mistake'
    | 'failed'
    | 'edited'
    | 'parameters'
    | 'input'
    | 'pasted'
    | 'loop'
    | 'firstPage'
    | 'morePages'
    | 'notReached';
}

export interface PreviewOptions {
  reading: DraftReading;
  plan: Plan;
  parameters: Values;
  /** The stored values of variables. */
  variables: KeptValues;
  kept: ReadonlyMap<string, CachedReply>;
  /** A paused run, whose values take the place of the parameters and the kept answers. */
  paused?: PausedState;
  /** The preview before, whose unchanged cells are not worked out again. */
  before: ReadonlyMap<string, Previewed>;
  /** Changes when any of these tables does. */
  revisionOf(tables: Set<string>): unknown;
  host: Host;
  signal: AbortSignal;
}

/** Works out every cell once, along the first way that reaches it. One that none reaches follows the cell above it. */
export async function previewCells(options: PreviewOptions): Promise<Map<string, Previewed>> {
  const { reading, plan, paused } = options;
  const roots = [plan.graph.first, ...reading.draft.cells.map(({ id }) => id)];
  const start = plan.working(options.parameters, options.variables);
  if (!paused) return previewFrom(roots, { earlier: new Map(), parameters: start }, options);

  const parameters = { ...start, ...paused.frames.at(-1)!.parameters };
  const outline = await previewFrom(roots, { earlier: new Map(), parameters }, { ...options, outlineOnly: true });
  const { passed, next, earlier } = takeRunValues(outline, paused);
  // A run reads the file that was chosen, but asks for every other answer afresh.
  const kept = new Map([...options.kept].filter(([id]) => outline.get(id)?.draft.kind === 'file'));
  const behind = new Map([...outline].filter(([id]) => passed.has(id)));
  return new Map([...outline, ...(await previewFrom([next], { earlier, parameters }, { ...options, kept }, behind))]);
}

/** With `outlineOnly`, a cell gets its columns and is not worked out. */
type Options = PreviewOptions & { outlineOnly?: boolean };

/** Adds to `done` the cells that control can come to from each root in turn, short of those that it already has. */
async function previewFrom(
  roots: readonly string[],
  state: State,
  options: Options,
  done = new Map<string, Previewed>()
): Promise<Map<string, Previewed>> {
  const { reading, plan } = options;
  const drafts = new Map(reading.draft.cells.map((draft) => [draft.id, draft]));
  const states = new Map<string, State>();

  for (const root of roots) {
    const queue = [{ id: root, ...state }];
    for (const { id, ...before } of queue) {
      const draft = drafts.get(id);
      if (id === END || !draft || done.has(id)) continue;
      const previewed = {
        ...(await previewCell(draft, before.earlier, before.parameters, options)),
        previous: before.previous
      };
      done.set(id, previewed);
      const cell = reading.notebook.cells.find((each) => each.id === id)!;
      const after = stateAfter(previewed, previewed.after);
      // A loop shows its first turn. What it gives in the end, only a run can tell.
      const isLoop = cell.kind === 'each' && previewed.prepared;
      const whole = {
        ...previewed,
        shape: previewed.prepared?.columns,
        trace: {},
        waiting: { cell: id, why: 'loop' }
      } as const;
      states.set(id, isLoop ? stateAfter(whole, before.parameters) : after);
      for (const next of plan.graph.successors(cell))
        queue.push({ id: next, ...(isLoop && next === cell.body ? after : states.get(id)!) });
      if (cell.onError) queue.push({ id: cell.onError, ...before });
    }
    state = states.get(root) ?? state;
  }
  return done;
}

type State = Pick<Previewed, 'earlier' | 'parameters' | 'previous'>;

function stateAfter(previous: Previewed, parameters: Values): State {
  const { draft, earlier } = previous;
  const gives = CELL_KINDS[draft.kind].gives && !draft.disabled;
  return {
    earlier: gives ? new Map(earlier).set(draft.id, previous).set(LAST, previous) : earlier,
    parameters,
    previous
  };
}

async function previewCell(
  draft: CellDraft,
  earlier: ReadonlyMap<string, Previewed>,
  parameters: Values,
  options: Options
): Promise<Previewed> {
  const { reading, plan, outlineOnly } = options;
  const { id } = draft;
  const cell = reading.broken.has(id) ? undefined : reading.notebook.cells.find((each) => each.id === id);
  const takes = cell ? plan.graph.source(cell) !== undefined : CELL_KINDS[draft.kind].takes;
  const source = takes ? earlier.get(('input' in draft && draft.input) || LAST) : undefined;
  const fields = typeof source?.shape === 'object' ? source.shape : [];
  const scope = { ...plan.startRules.scope, fields, attributes: plan.attributesAt(id) };
  const input = source?.trace.output;
  const base: Previewed = {
    draft,
    cell,
    scope,
    parameters,
    source,
    input,
    earlier,
    trace: {},
    warnings: [],
    version: '',
    after: parameters
  };
  if (draft.disabled) return base;
  const mistaken = { ...base, waiting: { cell: id, why: 'mistake' } } as const;
  const answered = (previewed: Previewed): Promise<Previewed> =>
    withCachedReplies(previewed, outlineOnly ? { ...options, kept: new Map() } : options);
  if (!cell) return answered(mistaken);

  const sources = [source, ...(kindOf(cell).alsoReads?.(cell) ?? []).map((other) => earlier.get(other))].filter(
    (each) => each !== undefined
  );
  const unknown = sources.find(({ shape }) => !shape);
  if (unknown) return { ...base, waiting: unknown.waiting };
  try {
    base.prepared = plan.prepare(cell, source?.shape, (other) => earlier.get(other)?.shape);
  } catch (error) {
    return answered({ ...mistaken, problem: reasonOf(error) });
  }
  const { prepared } = base;
  base.shape = prepared.turn?.columns ?? prepared.columns ?? 'content';
  if (outlineOnly) return { ...base, waiting: { cell: id, why: 'notReached' } };
  base.stale = sources.find(({ stale }) => stale)?.stale;
  base.waiting = sources.find(({ trace }) => !trace.output)?.waiting;
  if (base.waiting) return base;

  const work = prepared.preview ?? (kindOf(cell).effect === 'pure' || cell.kind === 'save' ? prepared.run : undefined);
  if (!work) return answered(base);
  const tables = new Set(prepared.uses.flatMap((usage) => [...(usage.tables ?? [])]));
  await scope.tables.open(tables);
  const { library, variables, timeZone } = reading.notebook;
  base.version = await fingerprint([
    cellDefinition(cell),
    parameters,
    sources.map(({ version }) => version),
    options.revisionOf(tables),
    library,
    variables,
    timeZone,
    today(scope.now(), timeZone)
  ]);
  const known = options.before.get(id);
  if (known?.version === base.version) return { ...known, ...base, ...outcomeOf(known) };
  try {
    const context = { ...contextOf(base, options.host, options.signal), hasSaved: options.paused?.hasSaved };
    const result = await work.call(prepared, context);
    const saved = result.type === 'save' ? result.plan() : undefined;
    const trace = { ...base.trace, summary: result.summary, output: 'output' in result ? result.output : undefined };
    return {
      ...base,
      trace,
      plan: saved,
      rejected: result.type === 'output' ? result.rejected : saved?.rejected,
      after: result.type === 'set' || result.type === 'firstTurn' ? result.parameters : parameters
    };
  } catch (error) {
    options.signal.throwIfAborted();
    return { ...base, error: reasonOf(error), waiting: { cell: id, why: 'failed' } };
  }
}

const outcomeOf = ({ trace, warnings, waiting, after }: Previewed): Partial<Previewed> => ({
  trace,
  warnings,
  waiting,
  after
});
