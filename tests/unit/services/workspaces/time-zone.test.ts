import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { restoreBackup } from '$lib/store/backup/restore';
import { writeBackup } from '$lib/store/backup/write-backup';
import { addRow } from '$lib/services/tables/rows';
import { openSqliteStorage } from '$lib/store/backends/sqlite-storage';
import { setTimeZone, settleTimeZone } from '$lib/services/workspaces/time-zone';
import { saveType } from '$lib/services/types/types';
import { command } from '../../../support/command';
import { temporaryFolder } from '../../../support/folders';
import { failureOf, newWorkspace, NOW, tableRows } from '../../../support/harness';

const restored = async (parts) =>
  (await restoreBackup(new Blob(parts).stream(), await openSqliteStorage(), () => NOW)).workspace;

test('a workspace starts in its machine’s zone, and a change reaches other tabs and survives a backup', async () => {
  const first = await newWorkspace();
  const second = await newWorkspace(first.storage);
  expect(first.head.timeZone).toBe('America/Los_Angeles');
  await setTimeZone(first, 'Asia/Tokyo');
  await addRow(second, 'Currency', { code: 'JPY' }, 'UTC');
  expect(second.timeZone).toBe('Asia/Tokyo');
  const chunks = [];
  await writeBackup(second, 'Copy', new WritableStream({ write: (chunk) => void chunks.push(chunk) }));
  expect((await restored(chunks)).timeZone).toBe('Asia/Tokyo');
  expect(await failureOf(() => setTimeZone(first, 'Moscow'))).toContain('is not a time zone');
});

test('a workspace that was stored with no zone gets its machine’s', async () => {
  const workspace = await restored([readFileSync(new URL('../../../support/format-1.loadbook.gz', import.meta.url))]);
  await settleTimeZone(workspace);
  expect((await newWorkspace(workspace.storage)).head.timeZone).toBe('America/Los_Angeles');
});

test('a date that becomes a datetime is its day’s midnight in the workspace’s zone', async () => {
  const workspace = await newWorkspace();
  await setTimeZone(workspace, 'Europe/Moscow');
  const [was, definition] = ['date', 'datetime'].map((type) => ({ id: 'Bill', attributes: { paid: { type } } }));
  await saveType(workspace, { definition: was });
  await addRow(workspace, 'Bill', { paid: '2025-03-01' }, 'UTC');
  expect(await saveType(workspace, { definition, was })).toBeUndefined();
  expect(await tableRows(workspace, 'Bill')).toEqual([['2025-02-28T21:00:00Z']]);
});

test('`loadbook zone` shows and sets the stored zone, whatever the machine’s', async () => {
  const { path } = temporaryFolder();
  (await newWorkspace(await openSqliteStorage(path('w.sqlite')))).storage.close();
  const zone = (...args) => command(['zone', ...args, '--workspace', path('w.sqlite')], { env: { TZ: 'UTC' } });
  expect(await zone()).toMatchObject({ code: 0, stdout: 'America/Los_Angeles\n' });
  expect(await zone('Europe/Moscow')).toMatchObject({ code: 0, stdout: 'Europe/Moscow\n' });
  expect(await zone('Mars/Olympus')).toMatchObject({ code: 1, stdout: '' });
});
