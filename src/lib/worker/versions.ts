import { catchUpParameters, planVersion } from '$lib/services/schedules/parameters';
import type { Schedule, ScheduleSettings } from '$lib/services/schedules/schedule';
import { listSchedules, publishForSchedules } from '$lib/services/schedules/schedules';
import { dueTimes } from '$lib/services/schedules/timing';
import { latestVersion, listVersions, readVersion, type Version } from '$lib/services/schedules/versions';
import { bundleNotebook } from '$lib/services/notebooks/bundle';
import { putNotebook } from '$lib/store/repositories/notebooks';
import type { Workspace } from '$lib/store/workspace';
import type { WorkspaceId } from './protocol';
import { workspaceOf } from './workspaces';

const DAILY = '0 7 * * *';

/** How a notebook stands towards its versions and schedules. */
export interface VersionStatus {
  version?: number;
  differs: boolean;
  schedules: Pick<Schedule, 'id' | 'name' | 'active'>[];
  /** The daily refresh that it offers, with that schedule's first due time. */
  daily?: { settings: Omit<ScheduleSettings, 'name'>; timeZone: string; first: number };
}

async function publication(id: WorkspaceId, notebook: string): Promise<VersionStatus> {
  const workspace = await workspaceOf(id);
  const latest = await latestVersion(workspace, notebook);
  // A draft with a mistake has no bundle, and so differs from any version.
  const source = await bundleNotebook(workspace, notebook).catch(() => undefined);
  const schedules = (await listSchedules(workspace)).filter((schedule) => schedule.notebook === notebook);
  const toRun = latest?.source ?? source;
  return {
    version: latest?.number,
    differs: latest !== undefined && latest.source !== source,
    schedules: schedules.map(({ id, name, active }) => ({ id, name, active })),
    daily: schedules.length === 0 && toRun ? await dailyRefresh(workspace, toRun) : undefined
  };
}

async function dailyRefresh(workspace: Workspace, source: string): Promise<VersionStatus['daily']> {
  try {
    const plan = await planVersion(workspace, source);
    const { id: notebook, timeZone, cells } = plan.notebook;
    const parameters = catchUpParameters(plan, 'cron');
    if (!parameters || !cells.some(({ kind }) => kind === 'request')) return undefined;
    const when = { cron: DAILY, timeZone };
    return {
      settings: { notebook, active: true, when, parameters },
      timeZone,
      first: dueTimes(when, workspace.now(), 1)[0]
    };
  } catch {
    // The notebook's own page tells of its mistake.
    return undefined;
  }
}

async function publishNotebook(id: WorkspaceId, notebook: string): Promise<void> {
  await publishForSchedules(await workspaceOf(id), notebook);
}

async function notebookVersions(id: WorkspaceId, notebook: string): Promise<Omit<Version, 'source'>[]> {
  return (await listVersions(await workspaceOf(id), notebook)).map(({ number, publishedAt }) => ({
    number,
    publishedAt
  }));
}

async function versionText(id: WorkspaceId, notebook: string, number: number): Promise<string> {
  return (await readVersion(await workspaceOf(id), notebook, number)).source;
}

/** Puts a version back in the editor. Schedules run it only once it is published again. */
async function restoreVersion(id: WorkspaceId, notebook: string, number: number): Promise<void> {
  const source = await versionText(id, notebook, number);
  await putNotebook(await workspaceOf(id), notebook, source);
}

export const versionsApi = { publication, publishNotebook, notebookVersions, versionText, restoreVersion };
