import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { openSqliteStorage } from '$lib/store/backends/sqlite-storage';
import { saveSchedule } from '$lib/services/schedules/schedules';
import { changeSchedule, listSchedules } from '$lib/store/repositories/schedules';
import { Workspace } from '$lib/store/workspace';
import { startBank } from '../../support/bank';
import { command, days } from '../../support/command';
import { temporaryFolder } from '../../support/folders';
import { newWorkspace } from '../../support/harness';
import { DAILY } from '../services/schedules/office';

const DAY = 86_400_000;

test('a failed run is resumed, and its workspace is moved by a backup and catches up on its schedule', async () => {
  const bank = await startBank(
    ({ day, attempt, response }) => day === '2025-01-11' && attempt === 1 && response.writeHead(403).end()
  );
  onTestFinished(() => void bank.close());
  const folder = temporaryFolder();
  const loadbook = (...args) => command(args, { cwd: folder.root });
  expect(
    (await loadbook('run', 'cbr-rates', '--workspace', 'a.db', ...days('2025-01-10', '2025-01-11'), ...bank.route)).code
  ).toBe(1);
  expect((await loadbook('resume', '--workspace', 'a.db', ...bank.route)).stderr).toContain('in all: 4 new');
  expect(bank.days.splice(0)).toEqual(['2025-01-10', '2025-01-11', '2025-01-11']);

  const storage = await openSqliteStorage(folder.path('a.db'));
  const then = Date.now() - 3 * DAY;
  // Due once a day, half a day from now, so that no due time passes during the test.
  const when = { cron: `0 ${(new Date().getUTCHours() + 12) % 24} * * *`, timeZone: 'UTC' };
  const covered = new Date(then + 3 * 3_600_000).toISOString().slice(0, 10);
  await saveSchedule(
    await Workspace.open(storage, { sample: false, now: () => then }),
    { ...DAILY, when },
    { covered }
  );
  storage.close();

  expect((await loadbook('backup', 'copy.gz', '--workspace', 'a.db')).code).toBe(0);
  expect((await loadbook('restore', 'copy.gz', '--workspace', 'b.db')).stderr).toContain('paused');
  const due = () => loadbook('due', '--workspace', 'b.db', ...bank.route);
  expect(await due()).toMatchObject({ code: 1, stderr: expect.stringContaining('no active schedule') });
  expect((await loadbook('schedules', '--workspace', 'b.db', '--activate', 'Daily')).stdout).toMatch(/^Daily: Active/);
  expect((await Promise.all([due(), due()])).map(({ code }) => code)).toEqual([0, 0]);
  expect(bank.days[0]).toBe(covered);
  expect([3, 4]).toContain(bank.days.length);
  expect(new Set(bank.days).size).toBe(bank.days.length);

  const restored = await newWorkspace(await openSqliteStorage(folder.path('b.db')));
  const owed = [{ from: '2025-01-12', to: '2025-01-12' }];
  await changeSchedule(restored, (await listSchedules(restored))[0].id, (schedule) => ({ ...schedule, owed }));
  restored.storage.close();
  const listed = async (option) => (await loadbook('schedules', '--workspace', 'b.db', option, 'Daily')).stdout;
  expect(await listed('--retry')).toMatch(/2025-01-12.*\n.*still owed: 2025-01-12/);
  expect(await listed('--give-up')).not.toContain('owed');
});

test('backup and restore write over nothing of value, and a refused backup leaves no file', async () => {
  const whole = readFileSync(new URL('../../support/format-1.loadbook.gz', import.meta.url));
  const folder = temporaryFolder({ 'whole.gz': whole, 'cut.gz': whole.subarray(0, -5), 'kept.db': 'mine' });
  const refusal = async (...args) => (await command(args, { cwd: folder.root })).stderr;
  expect(await refusal('restore', 'cut.gz', '--workspace', 'new.db')).toContain('damaged');
  expect(await refusal('restore', 'whole.gz', '--workspace', 'kept.db')).toContain('only into a new workspace');
  expect(await refusal('backup', 'kept.db', '--workspace', 'whole.gz')).toContain('is not a backup');
  expect(await refusal('backup', 'new.gz', '--workspace', 'typo.db')).toContain('no workspace typo.db');
  expect(folder.list()).toEqual(['cut.gz', 'kept.db', 'whole.gz']);
  expect(readFileSync(folder.path('kept.db'), 'utf8')).toBe('mine');
});
