import { kindOf } from '$lib/engine/cells';
import { isOutputRead, reachable } from '$lib/engine/graph-checks';
import { parseNotebook, type Notebook } from '$lib/engine/notebook';
import { Graph } from '$lib/engine/graph';
import { Plan } from '$lib/engine/plan';
import { tallyOf } from '$lib/engine/run-journal';
import type { Checkpoint, Frame, RunRecord } from '$lib/engine/run-record';
import { Runner } from '$lib/engine/runner';
import { message, type Message } from '$lib/messages/message';
import { fail, LoadbookError } from '$lib/model/error';
import type { RunHooks } from './execute';
import { KEYS } from './format';
import { withRunWriter } from './run-writer';
import { readRun } from './runs';
import type { Workspace } from './workspace';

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

export interface ResumeOptions extends Omit<RunHooks, 'dry'> {
  /** The user's answer about a call in doubt. With none, such a run is refused. */
  inDoubt?: 'repeat' | 'skip';
}

/** Why a run, as `readRun` gives it, cannot be resumed. */
export function resumeRefusal(run: RunRecord | undefined): Message | undefined {
  if (!run) return message('resume.noRun');
  if (run.status === 'running') return message('resume.running');
  if (run.undoneAt !== undefined) return message('resume.undone');
  if (run.status === 'succeeded') return message('resume.finished');
  if (run.outdated) return message('renaming.notResumed');
  return run.trigger === 'replay' ? message('resume.replay') : undefined;
}

/** What to ask the user before a run is resumed. */
export async function resumptionOf(workspace: Workspace, runId: string): Promise<Resumption> {
  const run = await readRun(workspace, runId);
  const checkpoint = await workspace.read<Checkpoint>(KEYS.checkpoint(runId));
  const refusal = resumeRefusal(run) ?? (checkpoint ? undefined : message('resume.finished'));
  if (refusal) return { refusal, files: [] };
  const notebook = parseNotebook(await sourceOf(workspace, run!));
  const graph = new Graph(notebook);
  const ahead = [...reachable(graph, [checkpoint!.frames[0].cell])].map((id) => graph.cell(id));
  const files = ahead.flatMap(({ id, kind, disabled }) => (kind === 'file' && !disabled ? id : []));
  return { doubt: doubtIn(checkpoint!.frames, notebook).doubt, files };
}

/** Goes on with a run from its checkpoint, under the definition that it started with, and under the same id. */
export async function resumeRun(workspace: Workspace, runId: string, options: ResumeOptions): Promise<RunRecord> {
  const { inDoubt, onStart, onSuccess, ...settings } = options;
  const now = (): number => settings.pacer.clock.now();
  const found = resumable(await readRun(workspace, runId));
  const source = await sourceOf(workspace, found);
  const notebook = parseNotebook(source);
  await workspace.open([]);

  const identity = { runId, source, definition: found.definition, resumed: true, onSuccess };
  return withRunWriter(workspace, identity, async (store) => {
    // Another tab may have resumed it first, and held the claim until now.
    const stored = await workspace.read<RunRecord>(KEYS.run(runId));
    const run = resumable(stored?.status === 'running' ? { ...stored, status: 'interrupted' } : stored);
    const checkpoint = (await store.checkpoints.read()) ?? fail('resume.finished');
    const plan = new Plan(notebook, store, now, { ownStart: true });
    plan.check();
    await store.open([...plan.used('tables'), ...plan.startRules.tables]);
    const frames = settled(checkpoint.frames, notebook, inDoubt);
    const kept = await store.readKept(plan.keptKeys());
    const runner = new Runner({ plan, store, record: reopened(run, checkpoint, now()), frames, kept }, settings);
    onStart?.(runner, plan);
    return runner.run();
  });
}

function resumable(run: RunRecord | undefined): RunRecord {
  const refusal = resumeRefusal(run);
  if (refusal) throw new LoadbookError(refusal);
  return run!;
}

async function sourceOf(workspace: Workspace, { definition }: RunRecord): Promise<string> {
  return (await workspace.read<{ source: string }>(KEYS.definition(definition)))?.source ?? fail('resume.noRun');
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
    if (cell?.kind === 'call') notebook = parseNotebook(root.library.notebooks[cell.notebook]);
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

/** The counts go back to the checkpoint, but for saves: a failure handler makes them without moving it. */
function reopened(run: RunRecord, checkpoint: Checkpoint, time: number): RunRecord {
  const tally = tallyOf(checkpoint.tally ?? run);
  const saves = Object.entries(run.cells).filter(([id, { times, saved }]) => saved && times !== tally.cells[id]?.times);
  return {
    ...run,
    ...tally,
    cells: { ...tally.cells, ...Object.fromEntries(saves) },
    status: 'running',
    resumedAt: [...(run.resumedAt ?? []), time],
    endedAt: undefined,
    error: undefined
  };
}
