import type { Scope } from '$lib/formula/term';
import { message, type Message } from '$lib/messages/message';
import { today } from '$lib/model/calendar';
import { fail, reasonOf } from '$lib/model/error';
import type { Values } from '$lib/model/value';
import { END, type CellContext, type Output, type PreparedCell, type Rows, type SavePlan } from './cell';
import { CELL_KINDS, kindOf, type Cell } from './cells';
import type { CellDraft, Reading } from './draft';
import { LAST } from './graph';
import type { Host } from './host';
import type { Plan, Shape } from './plan';
import type { Rejection } from './rejection';
import type { CellTrace } from './run-options';
import type { KeptValues } from './run-record';

/** The last answer of a cell that runs only when asked: a reply, a file or a script's rows. */
export interface Kept {
  trace: CellTrace;
  time: number;
  /** The name of a file, or of pasted text. */
  name?: string;
  /** `definitionOf` the cell that gave it. What was pasted or chosen has none. */
  definition?: string;
  parameters: Values;
  /** The version of its input. */
  input?: string;
  /** Where it came from a run, that run's parameters: a later turn of a loop is as good as the first. */
  start?: Values;
}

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
  shape?: Shape;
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
  why: 'notRun' | 'mistake' | 'failed' | 'edited' | 'parameters' | 'input' | 'pasted';
}

export interface PreviewOptions {
  reading: Reading;
  plan: Plan;
  parameters: Values;
  /** The stored values of variables. */
  variables: KeptValues;
  kept: ReadonlyMap<string, Kept>;
  /** The preview before, whose unchanged cells are not worked out again. */
  before: ReadonlyMap<string, Previewed>;
  /** Changes when any of these tables does. */
  revisionOf(tables: Set<string>): unknown;
  host: Host;
  signal: AbortSignal;
}

const PRESENTATION = new Set(['name', 'next', 'onError', 'retries', 'perSecond', 'timeout', 'attempts', 'repeatable']);
const BREATHE_EVERY_MS = 25;

/** The part of a cell that its output depends on. */
export function definitionOf(cell: Cell): string {
  return JSON.stringify(Object.entries(cell).filter(([key]) => !PRESENTATION.has(key)));
}

/** Works out every cell once, along the first way that reaches it. One that none reaches follows the cell above it. */
export async function previewCells(options: PreviewOptions): Promise<Map<string, Previewed>> {
  const { reading, plan } = options;
  const done = new Map<string, Previewed>();
  const drafts = new Map(reading.draft.cells.map((draft) => [draft.id, draft]));
  let state = {
    earlier: new Map<string, Previewed>(),
    parameters: plan.working(options.parameters, options.variables)
  };
  const states = new Map<string, typeof state>();

  for (const root of [plan.graph.first, ...drafts.keys()]) {
    const queue = [{ id: root, ...state }];
    for (const { id, earlier, parameters } of queue) {
      const draft = drafts.get(id);
      if (id === END || !draft || done.has(id)) continue;
      const previewed = await previewCell(draft, earlier, parameters, options);
      done.set(id, previewed);
      const gives = CELL_KINDS[draft.kind].gives && !draft.disabled;
      const after = {
        earlier: gives ? new Map(earlier).set(id, previewed).set(LAST, previewed) : earlier,
        parameters: previewed.after
      };
      states.set(id, after);
      const cell = reading.notebook.cells.find((each) => each.id === id)!;
      for (const next of plan.graph.successors(cell)) queue.push({ id: next, ...after });
      if (cell.onError) queue.push({ id: cell.onError, earlier, parameters });
    }
    state = states.get(root) ?? state;
  }
  return done;
}

async function previewCell(
  draft: CellDraft,
  earlier: ReadonlyMap<string, Previewed>,
  parameters: Values,
  options: PreviewOptions
): Promise<Previewed> {
  const { reading, plan } = options;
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
  if (!cell) return withKept(mistaken, options);

  const sources = [source, ...(kindOf(cell).alsoReads?.(cell) ?? []).map((other) => earlier.get(other))].filter(
    (each) => each !== undefined
  );
  const unknown = sources.find(({ shape }) => !shape);
  if (unknown) return { ...base, waiting: unknown.waiting };
  try {
    base.prepared = plan.prepare(cell, source?.shape, (other) => earlier.get(other)?.shape);
  } catch (error) {
    return withKept({ ...mistaken, problem: reasonOf(error) }, options);
  }
  const { prepared } = base;
  base.shape = prepared.columns ?? 'content';
  base.stale = sources.find(({ stale }) => stale)?.stale;
  base.waiting = sources.find(({ trace }) => !trace.output)?.waiting;
  if (base.waiting) return base;

  const work = prepared.preview ?? (kindOf(cell).effect === 'pure' || cell.kind === 'save' ? prepared.run : undefined);
  if (!work) return withKept(base, options);
  const tables = new Set(prepared.uses.flatMap((usage) => [...(usage.tables ?? [])]));
  await scope.tables.open(tables);
  const { library, variables, timeZone } = reading.notebook;
  base.version = await digest([
    definitionOf(cell),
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
    const result = await work.call(prepared, contextOf(base, options.host, options.signal));
    const saved = result.save?.();
    const trace = { ...base.trace, summary: result.summary, output: result.output };
    return {
      ...base,
      trace,
      plan: saved,
      rejected: saved?.rejected ?? result.rejected,
      after: result.parameters ?? parameters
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

/**
 * Gives the cell its last answer, if it has one. Later cells see the parameters that it was asked with, so that a
 * reply for one day is never shown, or saved, under another.
 */
function withKept(previewed: Previewed, { kept, parameters: start }: PreviewOptions): Previewed {
  const { draft, cell, prepared, parameters, source } = previewed;
  const { gives } = CELL_KINDS[draft.kind];
  const last = kept.get(draft.id);
  if (gives === 'content') previewed.shape = 'content';
  if (!gives || !previewed.shape) return previewed;
  if (!last) return { ...previewed, waiting: previewed.waiting ?? { cell: draft.id, why: 'notRun' } };

  const result = { ...previewed, trace: last.trace, waiting: undefined, version: `${draft.id} ${last.time}` };
  const { output } = last.trace;
  if (output && 'rows' in output && JSON.stringify(output.columns) !== JSON.stringify(previewed.shape)) {
    return { ...previewed, waiting: { cell: draft.id, why: 'edited' } };
  }
  // A pasted reply is good to design with, but nothing may be written from it.
  if (last.definition === undefined)
    return draft.kind === 'file' ? result : { ...result, stale: { cell: draft.id, why: 'pasted' } };
  const read = prepared?.uses.flatMap((usage) => [...(usage.reads ?? [])]) ?? [];
  const differing = read.filter((name) => name in last.parameters && last.parameters[name] !== parameters[name]);
  const why =
    !cell || last.definition !== definitionOf(cell)
      ? 'edited'
      : differing.length > 0 && JSON.stringify(last.start) !== JSON.stringify(start)
        ? 'parameters'
        : last.input !== undefined && last.input !== source?.version
          ? 'input'
          : undefined;
  const after = { ...parameters, ...Object.fromEntries(differing.map((name) => [name, last.parameters[name]])) };
  return { ...result, after, stale: why ? { cell: draft.id, why } : previewed.stale };
}

/** The context of a cell that runs outside a run. What it shows and warns of goes into `previewed`. */
export function contextOf(previewed: Previewed, host: Host, signal: AbortSignal): CellContext {
  const { input, earlier, parameters, trace, warnings } = previewed;
  const { clock } = host.pacer;
  let breathedAt = performance.now();
  return {
    ...host,
    host,
    signal,
    parameters,
    rows: input && 'rows' in input ? input.rows : [],
    content: input && 'bytes' in input ? input : { bytes: new Uint8Array() },
    rowsOf: (id) => (earlier.get(id)!.trace.output as Rows).rows,
    gapsOf: (id) => ((id === undefined ? input : earlier.get(id)!.trace.output) as Rows | undefined)?.gaps,
    log: () => undefined,
    warn: (warning) => void warnings.push(warning),
    onRetry: (notice) => void warnings.push(notice),
    show: (shown) => void Object.assign(trace, shown),
    outside: () => fail('run.refused', { cause: message('editor.onlyInRun') }),
    wait: (ms) => clock.sleep(ms, signal),
    async breathe() {
      if (performance.now() - breathedAt < BREATHE_EVERY_MS) return;
      await clock.sleep(0, signal);
      breathedAt = performance.now();
    }
  };
}

async function digest(value: unknown): Promise<string> {
  const hash = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(JSON.stringify(value)));
  return new BigUint64Array(hash)[0].toString(36);
}
