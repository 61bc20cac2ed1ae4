import { releaseProxy, type Remote } from 'comlink';
import { readDraft } from '$lib/notebook/draft';
import { formEntries, type Entries } from '$lib/validation/form';
import { withoutUnneeded } from '$lib/notebook/partial-run';
import type { RunProgress } from '$lib/runtime/run/progress';
import type { RunRecord } from '$lib/runtime/run/record';
import type { Runner } from '$lib/runtime/run/runner';
import type { Stepper, Stepping } from '$lib/runtime/stepping/stepper';
import type { Language, Message } from '$lib/messages/message';
import { fail } from '$lib/core/error';
import { shownValues } from '$lib/core/types/table';
import type { Values } from '$lib/core/values/value';
import type { PreviewSession } from '$lib/services/notebooks/preview-session';
import { bundleNotebook } from '$lib/services/notebooks/bundle';
import { execute, type RunHooks } from '$lib/services/runs/execute';
import { LiveRun, type Obstacle, type EditorState } from '$lib/services/runs/live-run';
import { readNotebook, storedText } from '$lib/store/repositories/notebooks';
import { doubtQuestion, resumeQuestions, resumeRefusal, resumeRun } from '$lib/services/runs/resume';
import type { ResumeAnswers, ResumeQuestions } from '$lib/services/runs/resume';
import { describeFiles, describeOtherFile, otherFiles, type OtherFile } from '$lib/services/runs/run-files';
import { latestRun, readRun } from '$lib/store/repositories/runs';
import type { Connection } from './connection';
import { rulesOf } from './forms';
import { hostOf } from './host';
import { previewOf, type CellPreview } from './previews';
import type { WorkspaceId } from './protocol';
import { previewSessionOf } from './workbench';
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
    loop?: RunProgress;
    pausedAt?: string;
    /** How many times it has paused. */
    pauses: number;
    /** The working copy, with references as keys. */
    working: Values;
  };
}

/** What to run: the notebook, up to a cell or not; one cell on the rows that it shows; or the rest of a run. */
export type RunMode =
  | { entries: Entries; until?: string }
  | { only: string }
  | { resume: string; answers: ResumeAnswers & { withEdits: boolean } };

/** What a person has answered to the obstacles of a pause. */
export interface PauseAnswers {
  withoutEdits?: boolean;
  /** The version of the later writes in spite of which the run is to go on. */
  overwrite?: string;
}

export interface NotebookRef {
  workspace: WorkspaceId;
  notebook: string;
}

/** What a person should know of a file before a run starts. A `read` one cannot be exchanged. */
export interface FileNotice {
  cell: string;
  says: Message;
  /** The name of the file that the run would use, if there is one. */
  file?: string;
  read?: boolean;
}

export interface RunRequest extends NotebookRef {
  connection: Connection;
  language: Language;
}

/** What each notebook has under way in this tab. */
const underway = new Map<string, AbortController>();

/** Resolves when the run has ended and is committed. `onProgress` is a Comlink proxy, and is released then. */
async function startRun(
  request: RunRequest,
  wish: RunMode,
  stepping: Stepping,
  onProgress: (view: RunView) => void
): Promise<RunView> {
  let timer: ReturnType<typeof setInterval> | undefined;
  try {
    return await cancellable(request, async (bench, signal) => {
      const report = (): void => live.runner && onProgress(liveView(live.runner, live.stepper));
      const live: LiveRun = (bench.live = new LiveRun(bench.workspace, stepping, report));
      const hooks: RunHooks = {
        ...hostOf(bench.workspace, request.connection),
        signal,
        language: request.language,
        files: await bench.files(),
        ...live.hooks,
        onStart(runner) {
          live.runner = runner;
          report();
          let ticks = 0;
          timer = setInterval(() => {
            const due = ++ticks <= PROGRESS.eager || ticks % PROGRESS.thenOneIn === 0;
            if (due && !live.stepper.pausedAt) report();
          }, PROGRESS.everyMs);
        }
      };
      const record = await carryOut(bench, request.notebook, wish, hooks).finally(() => (bench.live = undefined));
      const runner = live.runner!;
      await bench.adopt(runner);
      const entries = formEntries(runner.plan.startRules, record.parameters);
      return { record, entries, resumable: !resumeRefusal(record) };
    });
  } finally {
    clearInterval(timer);
    (onProgress as Remote<typeof onProgress>)[releaseProxy]();
  }
}

async function carryOut(bench: PreviewSession, notebook: string, wish: RunMode, hooks: RunHooks): Promise<RunRecord> {
  const { workspace } = bench;
  if ('resume' in wish) {
    const { withEdits, ...answers } = wish.answers;
    const source = withEdits ? await storedText(workspace, notebook) : undefined;
    return resumeRun(workspace, wish.resume, { ...hooks, ...answers, source });
  }
  const stopAfter = 'only' in wish ? wish.only : wish.until;
  const source = withoutUnneeded(await bundleNotebook(workspace, notebook), stopAfter);
  const beginning = 'only' in wish ? { entries: {}, start: await bench.startAt(wish.only) } : { entries: wish.entries };
  return execute(workspace, { ...hooks, ...beginning, source, stopAfter, trigger: 'hand' });
}

/** Asks a cell that reads, such as a request, for a fresh answer. No run is recorded. */
function askCell(request: RunRequest, cell: string): Promise<void> {
  return cancellable(request, (bench, signal) => bench.ask(cell, hostOf(bench.workspace, request.connection), signal));
}

async function cancellable<T>(
  { workspace, notebook }: RunRequest,
  work: (bench: PreviewSession, signal: AbortSignal) => Promise<T>
): Promise<T> {
  const controller = new AbortController();
  underway.set(`${workspace}/${notebook}`, controller);
  try {
    return await work(await previewSessionOf(workspace, notebook), controller.signal);
  } finally {
    underway.delete(`${workspace}/${notebook}`);
  }
}

function cancelRun(workspace: WorkspaceId, notebook: string): void {
  underway.get(`${workspace}/${notebook}`)?.abort();
}

/** Where the run cannot go on, it stays paused and gives the reason. */
async function proceedRun(of: NotebookRef, stepping: Stepping, answers: PauseAnswers): Promise<Obstacle | undefined> {
  const bench = await previewSessionOf(of.workspace, of.notebook);
  if (answers.overwrite) bench.live?.overwrite(answers.overwrite);
  return bench.live?.proceed(stepping, answers.withoutEdits ? undefined : await shownBy(bench, of));
}

async function restartRun(of: NotebookRef): Promise<Obstacle | undefined> {
  const bench = await previewSessionOf(of.workspace, of.notebook);
  return bench.live?.restart(await shownBy(bench, of));
}

async function setBreakpoints(of: NotebookRef, breakpoints: string[]): Promise<void> {
  (await previewSessionOf(of.workspace, of.notebook)).live?.stepper.setBreakpoints(breakpoints);
}

async function shownBy(bench: PreviewSession, { notebook }: NotebookRef): Promise<EditorState> {
  return { source: (await readNotebook(bench.workspace, notebook)).source, files: await bench.files() };
}

async function lastRun(id: WorkspaceId, notebook: string): Promise<RunView | undefined> {
  const workspace = await workspaceOf(id);
  const record = await latestRun(workspace, notebook);
  if (!record) return undefined;
  const rules = workspace.types.has(record.type) ? rulesOf(workspace, record.type, 'UTC') : undefined;
  await workspace.open(rules?.tables ?? []);
  return {
    record,
    entries: rules ? formEntries(rules, record.parameters) : {},
    resumable: !resumeRefusal(record, true)
  };
}

async function beforeResuming(
  of: NotebookRef,
  run: string,
  withEdits: boolean
): Promise<Omit<ResumeQuestions, 'otherFiles' | 'doubt'> & ResumeNotices> {
  const bench = await previewSessionOf(of.workspace, of.notebook);
  const source = withEdits ? await storedText(bench.workspace, of.notebook) : undefined;
  const offer = { source, files: await bench.files() };
  const { otherFiles: files, doubt, ...questions } = await resumeQuestions(bench.workspace, run, offer);
  return { ...questions, files: files.map(noticeOf), doubt: doubt && { ...doubt, question: doubtQuestion(doubt) } };
}

interface ResumeNotices {
  files: FileNotice[];
  doubt?: { question: Message; skippable: boolean };
}

/** Where the notebook would read other files than a run did. */
async function beforeRepeating(of: NotebookRef, run: string): Promise<FileNotice[]> {
  const bench = await previewSessionOf(of.workspace, of.notebook);
  const record = (await readRun(bench.workspace, run)) ?? fail('resume.noRun');
  const { source, files } = await shownBy(bench, of);
  const { notebook } = readDraft(source);
  return otherFiles(record, notebook, await describeFiles(notebook, files)).map(noticeOf);
}

function noticeOf(other: OtherFile): FileNotice {
  const { cell, was, is, read } = other;
  return { cell, says: describeOtherFile(other), file: (read ? was : is)?.name, read };
}

function liveView(runner: Runner, { pausedAt, pauses }: Stepper): RunView {
  const { record, active, working, traces, plan } = runner;
  const { tables } = plan.startRules.scope;
  const previews = Object.fromEntries([...traces].map(([cell, trace]) => [cell, previewOf(tables, trace)]));
  const shown = shownValues(tables, plan.attributesAt(pausedAt ?? active?.cell ?? plan.graph.first), working);
  const live = { previews, active, loop: runner.progress(), pausedAt, pauses, working: shown };
  return { record, entries: formEntries(plan.startRules, record.parameters), live };
}

export const runsApi = {
  startRun,
  askCell,
  cancelRun,
  proceedRun,
  restartRun,
  setBreakpoints,
  lastRun,
  beforeResuming,
  beforeRepeating
};
