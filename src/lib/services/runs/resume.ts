import { calleeOf, kindOf, readsFile } from '$lib/cells';
import { isOutputRead, reachable } from '$lib/notebook/graph-checks';
import { parseNotebook, type Notebook } from '$lib/notebook/notebook';
import { Graph } from '$lib/notebook/graph';
import { countsOf } from '$lib/runtime/run/journal';
import { redefined, type Checkpoint, type Frame, type RunRecord } from '$lib/runtime/run/record';
import { Runner } from '$lib/runtime/run/runner';
import { message, type Message } from '$lib/messages/message';
import { fail, LoadbookError } from '$lib/core/error';
import { definitionId, type RunHooks } from './execute';
import { resumeBasis, stoppedText, withOmittedFiles, type Basis, type Offer } from './resume-basis';
import { describeOtherFile, withFiles } from './run-files';
import { readRun, RUNS } from '$lib/store/repositories/runs';
import { whySuperseded, type Superseded } from './superseded';
import type { Workspace } from '$lib/store/workspace';
import { checkpointOutline } from '$lib/store/repositories/checkpoints';
import { findRuns } from '$lib/store/repositories/run-list';
import { withRunStore } from './run-store';

/** An outside call that may have gone through. One whose reply a later cell reads cannot be skipped. */
export interface Doubt {
  what: Message;
  skippable: boolean;
}

export interface Resumption {
  /** Why it cannot be resumed. */
  refusal?: Message;
  doubt?: Doubt;
  /** The file cells that may still run, and need their files again. */
  files: string[];
}

/** All that a person has to decide before a run is resumed. */
export interface ResumeQuestions extends Omit<Resumption, 'files'>, Pick<Basis, 'edited' | 'conflict' | 'otherFiles'> {
  superseded?: Superseded;
  /** Its own text cannot run any more. */
  outdated?: boolean;
}

/** A run that needs an answer which it is not given is refused. */
export interface ResumeAnswers {
  /** What to do about a call in doubt. */
  inDoubt?: 'repeat' | 'skip';
  /** Go on though it is superseded. */
  overwrite?: boolean;
  /** Go on though the files are not those that it had. */
  otherFiles?: boolean;
}

export interface ResumeOptions extends Omit<RunHooks, 'dry'>, Offer, ResumeAnswers {}

/** Why a run, as `readRun` gives it, cannot be resumed. With `mayEdit`, it need not be under its own text. */
export function resumeRefusal(run: RunRecord | undefined, mayEdit = false): Message | undefined {
  if (!run) return message('resume.noRun');
  if (run.status === 'running') return message('resume.running');
  if (run.undoneAt !== undefined) return message('resume.undone');
  if (run.status === 'succeeded') return message('resume.finished');
  if (run.outdated && !mayEdit) return message('renaming.notResumed');
  return run.trigger === 'replay' || run.trigger === 'paste' ? message(`resume.${run.trigger}`) : undefined;
}

/** Whether a run can be resumed at all. */
export async function resumptionOf(workspace: Workspace, runId: string, mayEdit = false): Promise<Resumption> {
  const run = await readRun(workspace, runId);
  const checkpoint = await checkpointOutline(workspace, runId);
  const refusal = resumeRefusal(run, mayEdit) ?? (checkpoint ? undefined : message('resume.finished'));
  if (refusal) return { refusal, files: [] };
  const notebook = parseNotebook(await stoppedText(workspace, run!, checkpoint!));
  const graph = new Graph(notebook);
  const ahead = [...reachable(graph, [checkpoint!.frames[0].cell])].map((id) => graph.cell(id));
  const files = ahead.filter(readsFile).flatMap(({ id, disabled }) => (disabled ? [] : id));
  return { doubt: doubtIn(checkpoint!.frames, notebook).doubt, files };
}

export async function resumeQuestions(workspace: Workspace, runId: string, offer: Offer): Promise<ResumeQuestions> {
  const { refusal, doubt } = await resumptionOf(workspace, runId, offer.source !== undefined);
  if (refusal) return { refusal, otherFiles: [] };
  const run = (await readRun(workspace, runId))!;
  const checkpoint = (await checkpointOutline(workspace, runId))!;
  await workspace.open([]);
  const planOn = { tables: workspace, now: () => workspace.now() };
  const { edited, conflict, otherFiles } = await resumeBasis(workspace, run, checkpoint, offer, planOn);
  if (run.outdated && conflict) return { refusal: resumeRefusal(run), otherFiles: [] };
  const superseded = await whySuperseded(workspace, run);
  return { doubt, edited, conflict, otherFiles, superseded, outdated: run.outdated };
}

/** Goes on with a run from its checkpoint, under the same id. It is refused if the `source` that it is given does not fit. */
export async function resumeRun(workspace: Workspace, runId: string, options: ResumeOptions): Promise<RunRecord> {
  const { source, inDoubt, overwrite, otherFiles, onStart, onSuccess, ...settings } = options;
  const now = (): number => settings.pacer.clock.now();
  const mayEdit = source !== undefined;
  const found = resumable(await readRun(workspace, runId), mayEdit);
  await workspace.open([]);

  return withRunStore(workspace, { runId, definition: found.definition, resumed: true, onSuccess }, async (store) => {
    // Another tab may have resumed it first, and held the claim until now.
    const stored = await RUNS.read(workspace, runId);
    const run = resumable(stored?.status === 'running' ? { ...stored, status: 'interrupted' } : stored, mayEdit);
    const checkpoint = (await store.checkpoints.read()) ?? fail('resume.finished');
    const superseded = overwrite ? undefined : await whySuperseded(workspace, run);
    if (superseded) throw new LoadbookError(superseded.notice);
    const basis = await resumeBasis(workspace, run, checkpoint, options, { tables: store, now });
    if (basis.conflict) fail('resume.editConflict', { cause: basis.conflict });
    if (basis.otherFiles.length > 0 && !otherFiles) throw new LoadbookError(describeOtherFile(basis.otherFiles[0]));

    const { plan } = basis;
    plan.check();
    const definition = await definitionId(basis.source);
    store.redefine(definition, basis.source);
    await store.open([...plan.used('tables'), ...plan.startRules.tables]);
    const frames = settled(withOmittedFiles(basis, options.files), plan.notebook, inDoubt);
    const kept = await store.readKept(plan.keptKeys());
    const next = frames.find(({ loop }) => !loop) ?? frames.at(-1)!;
    const going = redefined(reopened(run, checkpoint, now()), definition, next.cell, now());
    const record = { ...going, revision: workspace.head.revision, files: withFiles(going, basis.files) };
    const runner = new Runner({ plan, store, record, frames, kept }, settings);
    onStart?.(runner, plan);
    return runner.run();
  });
}

function resumable(run: RunRecord | undefined, mayEdit: boolean): RunRecord {
  const refusal = resumeRefusal(run, mayEdit);
  if (refusal) throw new LoadbookError(refusal);
  return run!;
}

/** The question to put to the user. */
export function doubtQuestion({ what, skippable }: Doubt): Message {
  return message(skippable ? 'resume.inDoubt' : 'resume.inDoubtNeeded', { what });
}

/** The call in doubt, if any, and the innermost frame as it is once that call is skipped. */
function doubtIn(frames: readonly Frame[], root: Notebook): { doubt?: Doubt; skipped?: Frame } {
  let notebook = root;
  for (const { intent: what, ...frame } of frames) {
    const cell = notebook.cells.find(({ id }) => id === frame.cell);
    const callee = cell && calleeOf(cell);
    if (callee) notebook = parseNotebook(root.library.notebooks[callee]);
    if (!cell || !what) continue;
    if (kindOf(cell).effect === 'writes')
      return { doubt: { what, skippable: true }, skipped: { ...frame, sent: (frame.sent ?? 0) + 1 } };
    const graph = new Graph(notebook);
    const skipped = isOutputRead(graph, cell) ? undefined : { ...frame, cell: graph.next(cell.id) };
    return { doubt: { what, skippable: skipped !== undefined }, skipped };
  }
  return {};
}

function settled(frames: Frame[], notebook: Notebook, answer: ResumeOptions['inDoubt']): Frame[] {
  const { doubt, skipped } = doubtIn(frames, notebook);
  if (!doubt) return frames;
  if (!answer) throw new LoadbookError(doubtQuestion(doubt));
  if (answer === 'repeat') return frames.with(-1, { ...frames.at(-1)!, intent: undefined });
  return frames.with(-1, skipped ?? fail('resume.cannotSkip', { what: doubt.what }));
}

/** A run that was killed stopped when it was last heard of. */
function stoppedAt({ startedAt, resumedAt = [], endedAt, cells }: RunRecord): number {
  return endedAt ?? Math.max(startedAt, ...resumedAt, ...Object.values(cells).map((totals) => totals.endedAt ?? 0));
}

/** The counts go back to the checkpoint, but for saves: a failure handler makes them without moving it. */
function reopened(run: RunRecord, checkpoint: Checkpoint, time: number): RunRecord {
  const counts = countsOf(checkpoint.counts ?? run);
  const saves = Object.entries(run.cells).filter(
    ([id, { times, saved }]) => saved && times !== counts.cells[id]?.times
  );
  return {
    ...run,
    ...counts,
    cells: { ...counts.cells, ...Object.fromEntries(saves) },
    status: 'running',
    resumedAt: [...(run.resumedAt ?? []), time],
    stoppedMs: (run.stoppedMs ?? 0) + Math.max(0, time - stoppedAt(run)),
    outdated: undefined,
    endedAt: undefined,
    error: undefined
  };
}

/** The latest run that can go on, with its own text or an edited one. */
export async function latestResumable(workspace: Workspace): Promise<RunRecord | undefined> {
  for await (const run of findRuns(workspace)) if (!(await resumptionOf(workspace, run.id, true)).refusal) return run;
  return undefined;
}
