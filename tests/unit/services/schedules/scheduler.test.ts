import { expect, test, vi } from 'vitest';
import { dismissNotices, scheduleAlerts } from '$lib/services/schedules/alerts';
import { activateSchedule } from '$lib/services/schedules/schedules';
import { changeSchedule } from '$lib/store/repositories/schedules';
import { Scheduler } from '$lib/services/schedules/running/scheduler';
import { scheduleTarget, scheduleViews, trySchedule } from '$lib/services/schedules/views';
import { undoLoad, undoPreview } from '$lib/services/undo/preview';
import { openSqliteStorage } from '$lib/store/backends/sqlite-storage';
import { english } from '../../../support/editor-session';
import { failureOf } from '../../../support/harness';
import { watched } from '../../../support/storages';
import { DAILY, openOffice } from './office';

const INFO = { id: 'main', name: 'Main', sample: false };

async function scheduled(storage?) {
  const office = await openOffice(storage);
  const id = await office.add();
  const [onTrouble, clock] = [vi.fn(), { elapsed: 0 }];
  const scheduler = new Scheduler(office.workspace, onTrouble, () => clock.elapsed);
  const options = { host: office.host, deliver: async () => undefined };
  const check = async () => {
    const { nextInMs, ended } = await scheduler.check(options);
    return ended.then(() => nextInMs);
  };
  const alerts = async () =>
    (await scheduleAlerts(office.workspace, INFO, (each) => scheduler.unstoredTrouble(each))).alerts;
  return { ...office, id, scheduler, options, onTrouble, clock, check, alerts };
}

test('a check tells how long to wait, and after days away one run catches up, which an undo takes back', async () => {
  const { workspace, at, check, bank, runs, schedule } = await scheduled();
  expect([await check(), bank.days]).toEqual([19 * 3_600_000, []]);
  at('15T09:30');
  await Promise.all([check(), check()]);
  expect(bank.days.join(' ')).toBe('10 11 12 13 14 15');
  const [run] = await runs();
  expect(await scheduleViews(workspace)).toMatchObject([
    { version: 1, schedule: { covered: '2025-01-15' }, last: { id: run.id, trigger: 'schedule' } }
  ]);

  const { tables, others } = await undoPreview(workspace, run.id);
  expect(tables).toMatchObject([{ groups: [{ kind: 'remove', count: 12 }] }]);
  expect(others.map(english)).toEqual([expect.stringContaining('goes back from 2025-01-15 to 2025-01-10')]);
  await undoLoad(workspace, run.id, []);
  expect((await schedule()).covered).toBe('2025-01-10');
});

test('a schedule that is running is not started again, and can be cancelled', async () => {
  const { id, scheduler, options, bank, runs } = await scheduled();
  let refusal;
  bank.answer = async () => {
    refusal = await failureOf(() => scheduler.runNow(id, options));
    scheduler.cancel(id);
  };
  await scheduler.runNow(id, options);
  expect([refusal, await runs()]).toMatchObject([expect.stringMatching(/running/i), [{ status: 'cancelled' }]]);
});

test('a failure is an alert until a retry succeeds', async () => {
  const { at, check, bank, alerts } = await scheduled();
  bank.answer = () => 'refuse';
  at('11T07:00');
  await check();
  const [alert] = await alerts();
  expect([alert.tone, english(alert.says)]).toEqual(['bad', expect.stringMatching(/^Daily.*403/)]);
  bank.answer = undefined;
  at('11T07:05');
  await check();
  expect(await alerts()).toEqual([]);
});

test('a failure that cannot be stored is still an alert, and the schedule is left alone for a minute', async () => {
  const storage = watched(await openSqliteStorage());
  const { at, check, alerts, clock, onTrouble, days } = await scheduled(storage);
  storage.beforeWrite = () => Promise.reject(Object.assign(new Error(), { code: 'SQLITE_FULL' }));
  at('11T07:00');
  await check();
  expect([await alerts(), onTrouble.mock.calls.length]).toMatchObject([[{ tone: 'bad' }], 1]);
  storage.beforeWrite = undefined;
  await check();
  expect(await days()).toBe('');
  clock.elapsed += 60_000;
  await check();
  expect([await days(), await alerts(), onTrouble.mock.calls.length]).toEqual(['10 11', [], 2]);
});

test('a notice stays until it is dismissed', async () => {
  const { workspace, id, alerts } = await scheduled();
  const notices = [1, 2].map((count) => ({ run: `run-${count}`, kind: 'changed', count }));
  await changeSchedule(workspace, id, (schedule) => ({ ...schedule, notices }));
  const [alert, ...rest] = await alerts();
  expect([english(alert.says), alert.run, rest]).toEqual([expect.stringContaining('changed 3 rows'), 'run-2', []]);
  await dismissNotices(workspace, id, alert.notice);
  expect(await alerts()).toEqual([]);
});

test('only an active schedule that calls a real service needs the proxy', async () => {
  const { workspace, id, store, add } = await scheduled();
  const needs = async (info = INFO) => (await scheduleAlerts(workspace, info, () => undefined)).needsProxy;
  expect([await needs(), await needs({ ...INFO, sample: true })]).toEqual(['Daily', undefined]);
  await activateSchedule(workspace, id, false);
  await store(`{ format: 1, id: NOTE, cells: [{ id: a, kind: note, text: 'Add a cell of kind: request' }] }`);
  await add({ name: 'Local', notebook: 'NOTE', parameters: {} });
  expect(await needs()).toBeUndefined();
});

test('a schedule’s form starts from the notebook’s zone, and shows the next times or the mistake', async () => {
  const { workspace } = await openOffice();
  expect(await scheduleTarget(workspace, DAILY.notebook)).toMatchObject({
    timeZone: 'Europe/Moscow',
    start: '2025-01-10',
    catchUp: { cron: DAILY.parameters }
  });
  const { times, due } = await trySchedule(workspace, DAILY.when, DAILY.notebook);
  expect([times.length, times[0], due.day]).toEqual([3, Date.parse('2025-01-11T04:00Z'), '2025-01-11']);
  const wrong = await trySchedule(workspace, { ...DAILY.when, cron: 'daily' }, DAILY.notebook);
  expect(wrong).toEqual({ times: [], timingProblem: expect.anything() });
});
