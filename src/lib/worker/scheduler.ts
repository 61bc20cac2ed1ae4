import type { Message } from '$lib/messages/message';
import { fail, reasonOf } from '$lib/core/error';
import { pruneRuns } from '$lib/services/history/prune';
import { SCHEDULES } from '$lib/store/repositories/schedules';
import { needsAttention, nextTime, runIfDue } from '$lib/services/schedules/run-if-due';
import type { Workspace } from '$lib/store/workspace';
import { hostOf, type PageSettings } from './host';
import { COMMITS_CHANNEL } from './protocol';
import type { WorkspaceId } from '$lib/services/workspaces/workspace-info';
import { usedWorkspaces, workspaceOf } from './workspaces';
import { scheduleAlerts, type ScheduleAlerts } from '$lib/services/schedules/alerts';

/** Timers stop in sleep and slow down in hidden tabs, so they only say when to look at the clock. */
const LOOK_EVERY_MS = 15_000;
const AFTER_COMMIT_MS = 500;
/** How long a schedule whose state could not be stored is left alone. */
const REST_MS = 60_000;
const PRUNE_EVERY_MS = 3_600_000;

const cancels = new BroadcastChannel('loadbook/schedule-cancels');
const commits = new BroadcastChannel(COMMITS_CHANNEL);
const tended = new Map<string, AbortController>();
const resting = new Map<string, { until: number; cause: Message }>();
const prunedAt = new Map<WorkspaceId, number>();
let surroundings: PageSettings | undefined;
let timer: { id: ReturnType<typeof setTimeout>; at: number } | undefined;

cancels.onmessage = ({ data }: MessageEvent<string>) => tended.get(data)?.abort();
commits.onmessage = () => lookIn(AFTER_COMMIT_MS);

const scheduleName = (workspace: WorkspaceId, schedule: string): string => `${workspace}/${schedule}`;

/** From now on this worker tends the schedules of every workspace. Calling it again makes it look at once. */
export function watchSchedules(given: PageSettings): void {
  surroundings = given;
  lookIn(0);
}

/** Resolves when the run has ended. */
export async function runNow(id: WorkspaceId, schedule: string, given: PageSettings): Promise<void> {
  await tendHere(id, await workspaceOf(id), schedule, given, true);
}

/** In whichever tab it is running. */
export function cancelEverywhere(id: WorkspaceId, schedule: string): void {
  tended.get(scheduleName(id, schedule))?.abort();
  cancels.postMessage(scheduleName(id, schedule));
}

/** Why this tab could not even store that a schedule failed, as on a full disk. */
function unstoredTrouble(id: WorkspaceId, schedule: string): Message | undefined {
  return resting.get(scheduleName(id, schedule))?.cause;
}

/** Those of every workspace. One that cannot be opened says so on its own pages. */
export async function allScheduleAlerts(): Promise<ScheduleAlerts> {
  const all: ScheduleAlerts[] = [];
  for (const info of await usedWorkspaces()) {
    const workspace = await workspaceOf(info.id).catch(() => undefined);
    if (workspace) all.push(await scheduleAlerts(workspace, info, (schedule) => unstoredTrouble(info.id, schedule)));
  }
  return { alerts: all.flatMap(({ alerts }) => alerts), needsProxy: all.find((each) => each.needsProxy)?.needsProxy };
}

function lookIn(ms: number): void {
  const at = performance.now() + ms;
  if (!surroundings || (timer && timer.at <= at)) return;
  clearTimeout(timer?.id);
  timer = { at, id: setTimeout(look, ms) };
}

async function look(): Promise<void> {
  timer = undefined;
  lookIn(LOOK_EVERY_MS);
  // A workspace that cannot be opened says so on its own pages, and must not hold up the others.
  for (const { id } of await usedWorkspaces().catch(() => [])) await lookAt(id).catch(() => undefined);
}

async function lookAt(id: WorkspaceId): Promise<void> {
  const workspace = await workspaceOf(id);
  for (const schedule of await SCHEDULES.list(workspace)) {
    const name = scheduleName(id, schedule.id);
    if (tended.has(name) || (resting.get(name)?.until ?? 0) > performance.now()) continue;
    const wait = (nextTime(schedule) ?? 0) - workspace.now();
    if (wait > 0) lookIn(wait);
    const rest = (cause?: Message): void => {
      const rested = resting.delete(name);
      if (cause) resting.set(name, { until: performance.now() + REST_MS, cause });
      // No commit tells the page of this.
      if (cause || rested) commits.postMessage(id);
    };
    if (!(await needsAttention(workspace, schedule))) rest();
    else if (!tended.has(name))
      tendHere(id, workspace, schedule.id, surroundings!).then(
        () => rest(),
        (error) => rest(reasonOf(error))
      );
  }
  if (performance.now() - (prunedAt.get(id) ?? -Infinity) < PRUNE_EVERY_MS) return;
  prunedAt.set(id, performance.now());
  await pruneRuns(workspace);
}

async function tendHere(
  id: WorkspaceId,
  workspace: Workspace,
  schedule: string,
  { connection, language }: PageSettings,
  force = false
): Promise<void> {
  const name = scheduleName(id, schedule);
  if (tended.has(name)) fail('schedule.busy');
  const controller = new AbortController();
  tended.set(name, controller);
  try {
    const host = hostOf(workspace, connection);
    await runIfDue(workspace, schedule, {
      host,
      language,
      signal: controller.signal,
      force,
      deliver: async (saved) => (await import('./exports')).exportToFolder(workspace, saved)
    });
  } finally {
    tended.delete(name);
  }
}
