import { message, type Message } from '$lib/messages/message';
import { reasonOf } from '$lib/core/error';
import { owedDays, type RunNotice, type Schedule } from '$lib/services/schedules/schedule';
import { changeSchedule, listSchedules } from '$lib/services/schedules/schedules';
import { latestVersion } from '$lib/services/schedules/versions';
import { testConnection, type Connection } from './connection';
import type { WorkspaceId, WorkspaceInfo } from './protocol';
import { unstoredTrouble } from './scheduler';
import { usedWorkspaces, workspaceOf } from './workspaces';

/** What a schedule has to tell on every page. */
export interface Alert {
  /** The same for as long as it is the same trouble, so that it is announced once. */
  key: string;
  workspace: WorkspaceInfo;
  schedule: string;
  tone: 'bad' | 'warn';
  says: Message;
  run?: string;
  retryAt?: number;
  /** One that stays until it is dismissed. The others go when their cause does. */
  notice?: RunNotice['kind'];
}

/** Cells that go through the proxy. A version holds the notebooks that it calls as text, so its text is searched. */
const CALLS_OUT = /\bkind"?: *\\?["']?(request|http|notify)\b/;

/** `needsProxy` is the name of an active schedule that calls a real service. */
async function scheduleAlerts(): Promise<{ alerts: Alert[]; needsProxy?: string }> {
  let needsProxy: string | undefined;
  const alerts: Alert[] = [];
  for (const [workspace, schedules] of await schedulesEverywhere()) {
    for (const { id, name, notebook, active, when, attempt, lastRun, notices, exportOwed, owed = [] } of schedules) {
      const add = (key: string, tone: Alert['tone'], cause: Message, more?: Partial<Alert>): number =>
        alerts.push({
          key: `${workspace.id}/${id}/${key}`,
          workspace,
          schedule: id,
          tone,
          says: message('schedule.alert', { name, cause }),
          ...more
        });
      if (active && !workspace.sample && !needsProxy && (await callsOut(workspace.id, notebook))) needsProxy = name;
      const unstored = unstoredTrouble(workspace.id, id);
      if (active && 'table' in when && !(await workspaceOf(workspace.id)).types.has(when.table))
        add('table', 'bad', message('schedule.tableGone', when));
      else if (active && unstored) add('failed', 'bad', unstored);
      else if (active && attempt?.trouble) {
        const { trouble, retryAt } = attempt;
        const empty = trouble.code === 'schedule.empty';
        add(empty ? 'empty' : 'failed', empty ? 'warn' : 'bad', trouble, {
          run: empty ? lastRun : attempt.run?.id,
          retryAt
        });
      }
      if (exportOwed?.cause) add('export', 'warn', message('schedule.exportFailed', { cause: exportOwed.cause }));
      // The notice tells of them first, and this stays when that is dismissed.
      if (owed.length > 0 && !notices.some(({ kind }) => kind === 'empty')) add('owed', 'warn', owedDays(owed));
      for (const [kind, same] of groupByKind(notices)) {
        const { run } = same[same.length - 1];
        const count = same.reduce((sum, notice) => sum + notice.count, 0);
        add(`${kind}/${run}`, 'warn', message(`notice.${kind}`, { count }), { run, notice: kind });
      }
    }
  }
  return { alerts, needsProxy };
}

async function proxyTrouble(connection: Connection): Promise<Message | undefined> {
  return testConnection(connection).then(() => undefined, reasonOf);
}

async function callsOut(id: WorkspaceId, notebook: string): Promise<boolean> {
  return CALLS_OUT.test((await latestVersion(await workspaceOf(id), notebook))?.source ?? '');
}

async function dismissNotices(id: WorkspaceId, schedule: string, kind: RunNotice['kind']): Promise<void> {
  await changeSchedule(await workspaceOf(id), schedule, (latest) => ({
    ...latest,
    notices: latest.notices.filter((notice) => notice.kind !== kind)
  }));
}

async function schedulesEverywhere(): Promise<[WorkspaceInfo, Schedule[]][]> {
  const all = (await usedWorkspaces()).map(async (info): Promise<[WorkspaceInfo, Schedule[]]> => [
    info,
    await workspaceOf(info.id).then(listSchedules, () => [])
  ]);
  return Promise.all(all);
}

function groupByKind(notices: RunNotice[]): Map<RunNotice['kind'], RunNotice[]> {
  return new Map(notices.map(({ kind }) => [kind, notices.filter((notice) => notice.kind === kind)]));
}

export const alertsApi = { scheduleAlerts, proxyTrouble, dismissNotices };
