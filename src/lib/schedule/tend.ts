import type { Host } from '$lib/engine/host';
import type { LogEntry, RunRecord } from '$lib/engine/run-record';
import { message, type Language, type Message } from '$lib/messages/message';
import { today } from '$lib/model/calendar';
import { fail, reasonOf } from '$lib/model/error';
import type { CommitGroup } from '$lib/store/commit-group';
import { execute } from '$lib/store/execute';
import { KEYS } from '$lib/store/format';
import { resumeRun } from '$lib/store/resume';
import { checkpointKeys } from '$lib/store/run-list';
import { readRun } from '$lib/store/runs';
import type { Workspace } from '$lib/store/workspace';
import { afterCancel, afterFailure, afterSuccess, withChanges } from './outcome';
import { parameterFormulas, planVersion } from './parameters';
import { readsMark, scheduledRunKey, scheduleKey, type Attempt, type Schedule, type ScheduledRun } from './schedule';
import { changeSchedule, changeScheduleIn } from './schedules';
import { tableTrigger } from './table-trigger';
import { dueTimes, latestDue } from './timing';
import { latestVersion, readVersion } from './versions';

const DAY_MS = 86_400_000;

export interface Tending {
  host: Host;
  /** Of what a run words by itself, such as a mail. */
  language?: Language;
  signal: AbortSignal;
  /** Whether the signal means that the process is stopping, so that the next one takes the run up again. */
  stopping?: boolean;
  /** Runs it now, due or not, active or not. */
  force?: boolean;
  /** Writes a saved export to its folder. */
  deliver(savedExport: string): Promise<unknown>;
  onLog?(entry: LogEntry): void;
}

/** What is to be run: a due time, and how far the schedule has then got. */
type Work = Pick<Attempt, 'due' | 'chain'> & Pick<Schedule, 'handled' | 'seen'>;

export const scheduleClaim = (id: string): string => `schedule-${id}`;

/**
 * Does what a schedule owes by now. Any number of tabs or processes may call it at any time: only the holder of the
 * schedule's claim works, and it decides from what is stored. Gives whether it ran anything.
 */
export async function tend(workspace: Workspace, id: string, tending: Tending): Promise<boolean> {
  const read = (): Promise<Schedule | undefined> => workspace.read<Schedule>(scheduleKey(id));
  const release = await workspace.storage.tryClaim(scheduleClaim(id));
  if (!release) return tending.force ? fail('schedule.busy') : false;
  try {
    await workspace.open([]);
    let schedule = await read();
    const earlier = schedule?.attempt?.run && (await readRun(workspace, schedule.attempt.run.id));
    // A person has resumed its run.
    if (earlier?.status === 'running') return tending.force ? fail('schedule.busy') : false;
    if (earlier?.status === 'succeeded') {
      await settleResumed(workspace, schedule!, earlier);
      schedule = await read();
    }
    const work = schedule && (await workOf(workspace, schedule, tending.force));
    if (work) await runWork(workspace, schedule!, work, tending, earlier);
    schedule = await read();
    if (schedule?.exportOwed && !schedule.exportOwed.cause) await deliverExport(workspace, schedule, tending.deliver);
    return Boolean(work);
  } finally {
    release();
  }
}

/** When a schedule will next want tending, if the clock decides that. */
export function nextTime({ active, when, handled, attempt }: Schedule): number | undefined {
  if (!active) return undefined;
  const times = 'cron' in when ? dueTimes(when, handled, 1) : [];
  if (attempt?.retryAt !== undefined) times.push(attempt.retryAt);
  return times.length > 0 ? Math.min(...times) : undefined;
}

export async function deliverExport(
  workspace: Workspace,
  schedule: Schedule,
  deliver: Tending['deliver']
): Promise<void> {
  const cause =
    schedule.export === undefined ? undefined : await deliver(schedule.export).then(() => undefined, reasonOf);
  await changeSchedule(workspace, schedule.id, (latest) => ({ ...latest, exportOwed: cause && { cause } }));
}

async function workOf(workspace: Workspace, schedule: Schedule, force = false): Promise<Work | undefined> {
  const { id, active, when, seen, attempt } = schedule;
  if (!active && !force) return undefined;
  const now = workspace.now();
  // A clock that was once set far ahead must not silence the schedule until then.
  const handled = schedule.handled > now + DAY_MS ? 0 : schedule.handled;
  if ('cron' in when) {
    const due = force ? now : latestDue(when, handled, now);
    if (due !== undefined) return { due, chain: [id], handled: due, seen };
  } else {
    const trigger = await tableTrigger(workspace, schedule, when.table);
    if (trigger || force) return { due: now, chain: [id], handled, seen, ...trigger };
  }
  // With no time of retry, its tab died.
  return attempt && (attempt.retryAt ?? now) <= now
    ? { due: attempt.due, chain: attempt.chain, handled, seen }
    : undefined;
}

async function runWork(
  workspace: Workspace,
  schedule: Schedule,
  { due, chain, handled, seen }: Work,
  { host, language, signal, stopping, onLog }: Tending,
  earlier: RunRecord | undefined
): Promise<void> {
  const { id, covered, attempt: before } = schedule;
  let attempt: Attempt = { failures: 0, ...before, due, chain, retryAt: undefined };
  const change = (next: (latest: Schedule, group: CommitGroup) => Schedule): Promise<void> =>
    changeSchedule(workspace, id, (latest, group) => ({
      ...next(latest, group),
      handled: latest.handled === schedule.handled ? handled : latest.handled,
      seen: latest.seen.revision > seen.revision ? latest.seen : seen
    }));
  const failed = (trouble: Message, run?: RunRecord): Promise<void> =>
    change((latest) => afterFailure(latest, attempt, trouble, workspace.now(), run));

  let record: RunRecord;
  let noted: Promise<unknown> | undefined;
  try {
    const { number, source } = (await latestVersion(workspace, schedule.notebook)) ?? fail('version.none');
    const plan = planVersion(workspace, source);
    const entries = await parameterFormulas(plan, schedule.parameters)(due, covered);
    const same = JSON.stringify(before?.run?.entries) === JSON.stringify(entries);
    const unfinished = earlier && (await workspace.read(KEYS.checkpoint(earlier.id))) ? earlier : undefined;
    const resumed = same && before?.due === due && before.run?.version === number ? unfinished : undefined;
    // Where the new run does all that the old one left, that one may be pruned like any other.
    const superseded =
      unfinished && !resumed && (same || readsMark(schedule)) ? await checkpointKeys(workspace, unfinished.id) : [];
    const options = {
      ...host,
      language,
      files: new Map(),
      signal,
      onLog,
      // This write is first in the queue for the lock, so no commit of the run comes before it.
      onStart({ record: { id: run } }: { record: RunRecord }): void {
        attempt = { ...attempt, run: { id: run, version: number, entries, covered } };
        noted = change((latest, group) => {
          if (!resumed) group.put(scheduledRunKey(run), { schedule: id, covered, chain } satisfies ScheduledRun);
          for (const key of superseded) group.put(key, null);
          const told = unfinished?.status === 'interrupted' && !resumed ? withChanges(latest, unfinished) : latest;
          return { ...told, attempt, lastRun: run };
        }).catch(() => undefined);
      },
      onSuccess: (group: CommitGroup, run: RunRecord) =>
        changeScheduleIn(group, id, (latest) =>
          afterSuccess(latest, run, today(due, plan.notebook.timeZone), workspace.now())
        )
    };
    const trigger = 'table' in schedule.when ? 'table' : 'schedule';
    record = await (resumed
      ? resumeRun(workspace, resumed.id, options)
      : execute(workspace, { ...options, source, entries, trigger, schedule: id }));
    await noted;
    if (record.error) {
      const { cell, message: cause } = record.error;
      const name = plan.notebook.cells.find((each) => each.id === cell)?.name;
      return failed(cell ? message('at.cell', { id: cell, name: name ?? cell, cause }) : cause, record);
    }
  } catch (error) {
    await noted;
    return failed(reasonOf(error));
  }
  if (record.status === 'cancelled' && !stopping) await change((latest) => afterCancel(latest, record));
}

async function settleResumed(workspace: Workspace, { id, notebook, attempt }: Schedule, run: RunRecord): Promise<void> {
  const { source } = await readVersion(workspace, notebook, attempt!.run!.version);
  const day = today(attempt!.due, planVersion(workspace, source).notebook.timeZone);
  await changeSchedule(workspace, id, (latest) => afterSuccess(latest, run, day, workspace.now()));
}
