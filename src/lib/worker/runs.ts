import { releaseProxy, type Remote } from 'comlink';
import type { GivenFile } from '$lib/engine/cell';
import { formEntries, type Entries } from '$lib/engine/form';
import type { Plan } from '$lib/engine/plan';
import { loopProgress, type LoopProgress } from '$lib/engine/progress';
import type { LogEntry, RunRecord } from '$lib/engine/run-record';
import type { Runner } from '$lib/engine/runner';
import { sampleTransport } from '$lib/examples/sample-service';
import type { Value } from '$lib/model/value';
import { execute } from '$lib/store/execute';
import { KEYS } from '$lib/store/format';
import { readNotebook } from '$lib/store/notebooks';
import { latestRun, readLog } from '$lib/store/runs';
import { Writer } from '$lib/store/writer';
import { systemClock } from '$lib/transport/clock';
import { Pacer } from '$lib/transport/pacer';
import { transportFor, type Connection } from './connection';
import { fileBytes } from './files';
import { planOf } from './notebooks';
import { previewOf, type CellPreview } from './previews';
import type { WorkspaceId } from './protocol';
import { workspaceOf } from './workspaces';

const PROGRESS_EVERY_MS = 120;

export interface RunView {
  record: RunRecord;
  /** By cell id. A run that was interrupted, or is in another tab, has none. */
  previews: Record<string, CellPreview>;
  /** The start form as it was filled in. */
  entries: Entries;
  active?: Runner['active'];
  loop?: LoopProgress & { value: Value };
}

export interface RunRequest {
  workspace: WorkspaceId;
  notebook: string;
  entries: Entries;
  files: Record<string, File>;
  connection: Connection;
}

interface StoredPreviews extends Pick<RunView, 'previews'> {
  run: string;
}

const pacer = new Pacer(systemClock);
const cancels = new Map<string, AbortController>();

/** Resolves when the run has ended and is committed. `onProgress` is a Comlink proxy, and is released then. */
export async function startRun(request: RunRequest, onProgress: (view: RunView) => void): Promise<RunView> {
  const key = `${request.workspace}/${request.notebook}`;
  const controller = new AbortController();
  cancels.set(key, controller);
  let timer: ReturnType<typeof setInterval> | undefined;
  try {
    const workspace = await workspaceOf(request.workspace);
    let view!: () => RunView;
    const record = await execute(workspace, {
      source: (await readNotebook(workspace, request.notebook)).source,
      entries: request.entries,
      files: await readFiles(request.files),
      trigger: 'hand',
      transport: workspace.head.sample ? sampleTransport(systemClock.now) : transportFor(request.connection),
      pacer,
      signal: controller.signal,
      onStart(runner, plan) {
        view = viewer(runner, plan);
        onProgress(view());
        timer = setInterval(() => onProgress(view()), PROGRESS_EVERY_MS);
      }
    });
    clearInterval(timer);
    const { previews, entries } = view();
    const kept: StoredPreviews = { run: record.id, previews };
    // Previews are a convenience: if they cannot be stored, the run's own outcome is still what to report.
    await new Writer(workspace, record.id)
      .once((group) => group.put(KEYS.previews(record.notebook), kept))
      .catch(() => undefined);
    return { record, previews, entries };
  } finally {
    clearInterval(timer);
    cancels.delete(key);
    (onProgress as Remote<typeof onProgress>)[releaseProxy]();
  }
}

export function cancelRun(workspace: WorkspaceId, notebook: string): void {
  cancels.get(`${workspace}/${notebook}`)?.abort();
}

export async function lastRun(id: WorkspaceId, notebook: string): Promise<RunView | undefined> {
  const workspace = await workspaceOf(id);
  const record = await latestRun(workspace, notebook);
  if (!record) return undefined;
  const kept = await workspace.read<StoredPreviews>(KEYS.previews(notebook));
  const { startRules } = await planOf(workspace, notebook);
  await workspace.open(startRules.tables);
  return {
    record,
    previews: kept?.run === record.id ? kept.previews : {},
    entries: formEntries(startRules, record.parameters)
  };
}

export async function runLog(id: WorkspaceId, run: string): Promise<LogEntry[]> {
  return readLog(await workspaceOf(id), run);
}

function viewer(runner: Runner, plan: Plan): () => RunView {
  const { parameters } = runner.record;
  const { startRules } = plan;
  const entries = formEntries(startRules, parameters);
  const progress = loopProgress(plan, parameters);
  return () => {
    const { record, active, working, traces } = runner;
    const loop = progress(working);
    const previews = Object.fromEntries(
      [...traces].map(([cell, trace]) => [cell, previewOf(startRules.scope.tables, trace)])
    );
    return { record, previews, entries, active, loop: loop && { ...loop, value: working[loop.counter] } };
  };
}

async function readFiles(files: Record<string, File>): Promise<Map<string, GivenFile>> {
  const given = new Map<string, GivenFile>();
  for (const [cell, file] of Object.entries(files)) {
    given.set(cell, { name: file.name, bytes: await fileBytes(file) });
  }
  return given;
}

export const runsApi = { startRun, cancelRun, lastRun, runLog };
