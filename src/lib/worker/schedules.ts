import { parseNotebook } from '$lib/notebook/notebook';
import type { RunRecord } from '$lib/runtime/run/record';
import type { Label, Message } from '$lib/messages/message';
import { reasonOf } from '$lib/core/error';
import type { Attribute } from '$lib/core/types/object-type';
import { datetimeAt, today } from '$lib/core/time/calendar';
import { lastStoredDay } from '$lib/services/schedules/days';
import { catchUpParameters, planVersion } from '$lib/services/schedules/parameters';
import type { Schedule, ScheduleSettings, Timed } from '$lib/services/schedules/schedule';
import {
  changeSchedule,
  giveUpOwedDays,
  listSchedules,
  retryOwedDays,
  saveSchedule
} from '$lib/services/schedules/schedules';
import { deliverExport, nextTime } from '$lib/services/schedules/run-if-due';
import { checkTiming, dueTimes } from '$lib/services/schedules/timing';
import { latestVersion } from '$lib/services/schedules/versions';
import { bundleNotebook } from '$lib/services/notebooks/bundle';
import { readRun } from '$lib/store/repositories/runs';
import { exportToFolder } from './exports';
import type { WorkspaceId } from './protocol';
import { cancelEverywhere, runNow } from './scheduler';
import { workspaceOf } from './workspaces';

const TIMES_SHOWN = 3;

export interface ScheduleView {
  schedule: Schedule;
  notebookName: Label;
  version?: number;
  last?: RunRecord;
  next?: number;
}

/** What the editor needs of the version that a schedule of this notebook would run. */
export interface ScheduleTarget {
  name: Label;
  timeZone: string;
  today: string;
  fields: Attribute[];
  /** Where a new schedule's mark starts, and its formulas for each kind of timing. */
  start: string;
  catchUp: Record<'cron' | 'table', ScheduleSettings['parameters']>;
}

export interface ScheduleTrial {
  times: number[];
  due?: { day: string; at: string };
  timingProblem?: Message;
}

async function scheduleViews(id: WorkspaceId): Promise<ScheduleView[]> {
  const workspace = await workspaceOf(id);
  const views = (await listSchedules(workspace)).map(async (schedule): Promise<ScheduleView> => {
    const version = await latestVersion(workspace, schedule.notebook);
    return {
      schedule,
      notebookName: (version && parseNotebook(version.source).name) ?? schedule.notebook,
      version: version?.number,
      last: schedule.lastRun === undefined ? undefined : await readRun(workspace, schedule.lastRun),
      next: nextTime(schedule)
    };
  });
  return Promise.all(views);
}

async function planToRun(id: WorkspaceId, notebook: string): Promise<ReturnType<typeof planVersion>> {
  const workspace = await workspaceOf(id);
  const source = (await latestVersion(workspace, notebook))?.source ?? (await bundleNotebook(workspace, notebook));
  return planVersion(workspace, source);
}

async function scheduleTarget(id: WorkspaceId, notebook: string): Promise<ScheduleTarget> {
  const plan = await planToRun(id, notebook);
  const { name = notebook, timeZone } = plan.notebook;
  const day = today(plan.startRules.scope.now(), timeZone);
  const start = await lastStoredDay(await workspaceOf(id), plan);
  const catchUp = { cron: catchUpParameters(plan, 'cron') ?? {}, table: catchUpParameters(plan, 'table') ?? {} };
  return { name, timeZone, today: day, start, fields: plan.startType.attributes, catchUp };
}

/** When a schedule would next run, as it is being typed. */
async function trySchedule(id: WorkspaceId, when: ScheduleSettings['when'], notebook: string): Promise<ScheduleTrial> {
  const now = (await workspaceOf(id)).now();
  const { timeZone } = (await planToRun(id, notebook)).notebook;
  try {
    const times = 'cron' in when ? timesOf(when, now) : [];
    const [first = now] = times;
    return { times, due: { day: today(first, timeZone), at: datetimeAt(first) } };
  } catch (error) {
    return { times: [], timingProblem: reasonOf(error) };
  }
}

function timesOf({ cron, timeZone }: Timed, now: number): number[] {
  const when = { timeZone, cron: cron.trim().replace(/\s+/g, ' ') };
  checkTiming(when, now);
  return dueTimes(when, now, TIMES_SHOWN);
}

async function storeSchedule(
  id: WorkspaceId,
  settings: ScheduleSettings,
  options?: { id?: string; covered?: string }
): Promise<void> {
  await saveSchedule(await workspaceOf(id), settings, options);
}

async function activateSchedule(id: WorkspaceId, schedule: string, active: boolean): Promise<void> {
  await changeSchedule(await workspaceOf(id), schedule, (latest) => ({ ...latest, active }));
}

async function settleOwedDays(id: WorkspaceId, schedule: string, how: 'retry' | 'giveUp'): Promise<void> {
  await (how === 'retry' ? retryOwedDays : giveUpOwedDays)(await workspaceOf(id), schedule);
}

async function deleteSchedule(id: WorkspaceId, schedule: string): Promise<void> {
  await changeSchedule(await workspaceOf(id), schedule, () => null);
}

/** Writes the export that is owed, now that the user has allowed or chosen its folder. */
async function exportAgain(id: WorkspaceId, scheduleId: string): Promise<void> {
  const workspace = await workspaceOf(id);
  const schedule = (await listSchedules(workspace)).find((each) => each.id === scheduleId);
  if (schedule) await deliverExport(workspace, schedule, (saved) => exportToFolder(id, saved));
}

export const schedulesApi = {
  scheduleViews,
  scheduleTarget,
  trySchedule,
  storeSchedule,
  activateSchedule,
  settleOwedDays,
  deleteSchedule,
  runSchedule: runNow,
  cancelSchedule: cancelEverywhere,
  exportAgain
};
