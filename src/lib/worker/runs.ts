import { releaseProxy, type Remote } from 'comlink';
import type { GivenFile } from '$lib/engine/cell';
import { formEntries, type Entries } from '$lib/engine/form';
import { withoutUnneeded } from '$lib/engine/partial-run';
import type { Plan } from '$lib/engine/plan';
import type { Progress } from '$lib/engine/progress';
import type { RunRecord } from '$lib/engine/run-record';
import type { Runner } from '$lib/engine/runner';
import { Stepper, type Stepping } from '$lib/engine/stepper';
import type { Language } from '$lib/messages/message';
import { shownValues } from '$lib/model/table';
import type { Values } from '$lib/model/value';
import type { Bench } from '$lib/store/bench';
import { bundleNotebook } from '$lib/store/bundle';
import { execute, type RunHooks } from '$lib/store/execute';
import { resumeRefusal, resumeRun, resumptionOf, type Resumption } from '$lib/store/resume';
import { latestRun } from '$lib/store/runs';
import type { Connection } from './connection';
import { rulesOf } from './forms';
import { hostOf } from './host';
import { previewOf, type CellPreview } from './previews';
import type { WorkspaceId } from './protocol';
import { benchOf, liveRuns } from './workbench';
import { workspaceOf } from './workspaces';

/** Each report redraws every cell's output, so after the first few they come less often. */
const PROGRESS = { everyMs: 120, eager: 5, thenOneIn: 5 };

export interface RunView {
  record: RunRecord;
  /** The start form as it was filled in. */
  entries: Entries;
  resumable?: boolean;
  /** Only while it is under way in this tab. */
  live?: {
    previews: Record<string, CellPreview>;
    active?: Runner['active'];
    loop?: Progress;
    pausedAt?: string;
    /** The working copy, with references as keys. */
    working: Values;
  };
}

/** What to run: the notebook, up to a cell or not; one cell on the rows that it shows; or the rest of a run. */
export type RunWish =
  | { entries: Entries; until?: string; stepping?: Stepping }
  | { only: string }
  | { resume: string; inDoubt?: 'repeat' | 'skip' };

export interface RunRequest {
  workspace: WorkspaceId;
  notebook: string;
  connection: Connection;
  language: Language;
}

/** What each notebook has under way in this tab. */
const underway = new Map<string, { controller: AbortController; stepper?: Stepper }>();

/** Resolves when the run has ended and is committed. `onProgress` is a Comlink proxy, and is released then. */
async function startRun(request: RunRequest, wish: RunWish, onProgress: (view: RunView) => void): Promise<RunView> {
  let timer: ReturnType<typeof setInterval> | undefined;
  let started: { runner: Runner; plan: Plan } | undefined;
  const stepping = 'entries' in wish ? wish.stepping : undefined;
  const report = (): void => started && onProgress(liveView(started.runner, started.plan, stepper?.pausedAt));
  const stepper: Stepper | undefined = stepping && new Stepper(stepping, report);

  try {
    return await cancellable(request, stepper, async (bench, signal) => {
      const hooks: RunHooks = {
        ...hostOf(bench.workspace, request.connection),
        signal,
        language: request.language,
        files: await keptFiles(bench),
        gate:
          stepper &&
          (async (cell) => (started?.plan.graph.cell(cell).kind === 'note' ? undefined : stepper.gate(cell))),
        onStart(runner, plan) {
          started = { runner, plan };
          liveRuns.set(bench, runner);
          report();
          let ticks = 0;
          timer = setInterval(() => {
            const due = ++ticks <= PROGRESS.eager || ticks % PROGRESS.thenOneIn === 0;
            if (due && !stepper?.pausedAt) report();
          }, PROGRESS.everyMs);
        }
      };
      const record = await carryOut(bench, request.notebook, wish, hooks).finally(() => liveRuns.delete(bench));
      const { runner, plan } = started!;
      await bench.adopt(runner, plan);
      return { record, entries: formEntries(plan.startRules, record.parameters), resumable: !resumeRefusal(record) };
    });
  } finally {
    clearInterval(timer);
    (onProgress as Remote<typeof onProgress>)[releaseProxy]();
  }
}

async function carryOut(bench: Bench, notebook: string, wish: RunWish, hooks: RunHooks): Promise<RunRecord> {
  const { workspace } = bench;
  if ('resume' in wish) return resumeRun(workspace, wish.resume, { ...hooks, inDoubt: wish.inDoubt });
  const stopAfter = 'only' in wish ? wish.only : wish.until;
  const source = withoutUnneeded(await bundleNotebook(workspace, notebook), stopAfter);
  const beginning = 'only' in wish ? { entries: {}, start: await bench.startAt(wish.only) } : { entries: wish.entries };
  return execute(workspace, { ...hooks, ...beginning, source, stopAfter, trigger: 'hand' });
}

/** Asks a cell that reads, such as a request, for a fresh answer. No run is recorded. */
function askCell(request: RunRequest, cell: string): Promise<void> {
  return cancellable(request, undefined, (bench, signal) =>
    bench.ask(cell, hostOf(bench.workspace, request.connection), signal)
  );
}

async function cancellable<T>(
  { workspace, notebook }: RunRequest,
  stepper: Stepper | undefined,
  work: (bench: Bench, signal: AbortSignal) => Promise<T>
): Promise<T> {
  const controller = new AbortController();
  underway.set(`${workspace}/${notebook}`, { controller, stepper });
  try {
    return await work(await benchOf(workspace, notebook), controller.signal);
  } finally {
    underway.delete(`${workspace}/${notebook}`);
  }
}

function cancelRun(workspace: WorkspaceId, notebook: string): void {
  underway.get(`${workspace}/${notebook}`)?.controller.abort();
}

function proceedRun(workspace: WorkspaceId, notebook: string, stepping: Stepping): void {
  underway.get(`${workspace}/${notebook}`)?.stepper?.proceed(stepping);
}

async function lastRun(id: WorkspaceId, notebook: string): Promise<RunView | undefined> {
  const workspace = await workspaceOf(id);
  const record = await latestRun(workspace, notebook);
  if (!record) return undefined;
  const rules = workspace.types.has(record.type) ? rulesOf(workspace, record.type, 'UTC') : undefined;
  await workspace.open(rules?.tables ?? []);
  return { record, entries: rules ? formEntries(rules, record.parameters) : {}, resumable: !resumeRefusal(record) };
}

async function beforeResuming(id: WorkspaceId, run: string): Promise<Resumption> {
  return resumptionOf(await workspaceOf(id), run);
}

function liveView(runner: Runner, plan: Plan, pausedAt?: string): RunView {
  const { record, active, working, traces } = runner;
  const { tables } = plan.startRules.scope;
  const previews = Object.fromEntries([...traces].map(([cell, trace]) => [cell, previewOf(tables, trace)]));
  const shown = shownValues(tables, plan.attributesAt(pausedAt ?? active?.cell ?? plan.graph.first), working);
  const live = { previews, active, loop: runner.progress(), pausedAt, working: shown };
  return { record, entries: formEntries(plan.startRules, record.parameters), live };
}

async function keptFiles({ replies }: Bench): Promise<Map<string, GivenFile>> {
  await replies.refresh();
  const files = new Map<string, GivenFile>();
  for (const [cell, { name, trace }] of replies.byCell) {
    if (name !== undefined && trace.output && 'bytes' in trace.output)
      files.set(cell, { name, bytes: trace.output.bytes });
  }
  return files;
}

export const runsApi = { startRun, askCell, cancelRun, proceedRun, lastRun, beforeResuming };
