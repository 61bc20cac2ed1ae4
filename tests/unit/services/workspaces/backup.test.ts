import { expect, test } from 'vitest';
import { backupFile, restoreFile } from '$lib/services/workspaces/backup';
import { openSqliteStorage } from '$lib/store/backends/sqlite-storage';
import { lastBackup } from '$lib/store/backup/write-backup';
import { Workspace } from '$lib/store/workspace';
import { command } from '../../../support/command';
import { openPrices } from '../../../support/editor-session';
import { temporaryFolder } from '../../../support/folders';
import { failureOf, NOW, tableRows } from '../../../support/harness';
import { readFile, writeFile } from 'node:fs/promises';

test('a backup of the app goes through the command line and back, and one that is cut short is refused', async () => {
  const { workspace, load } = await openPrices();
  await load('tea,2');
  const file = await backupFile(workspace, 'My / desk', '2025-02-01');
  expect([file.name, await lastBackup(workspace)]).toEqual(['My-desk-2025-02-01.loadbook.gz', NOW]);

  const { path, root } = temporaryFolder();
  await writeFile(path('app.gz'), file.stream());
  for (const args of [
    ['restore', 'app.gz'],
    ['backup', 'back.gz']
  ])
    expect((await command([...args, '--workspace', 'server.db'], { cwd: root })).code).toBe(0);
  const back = new Blob([await readFile(path('back.gz'))]);
  const shares = [];
  const restored = await restoreFile(back, await openSqliteStorage(), { onProgress: (share) => shares.push(share) });
  expect([restored.heading.name, await tableRows(restored.workspace, 'Price'), shares.at(-1)]).toEqual([
    'server',
    [['tea', '2']],
    1
  ]);
  expect(await failureOf(async () => restoreFile(back.slice(0, -20), await openSqliteStorage()))).toContain(
    'damaged or cut short'
  );
});

test('a sample’s backup says so in its name', async () => {
  const workspace = await Workspace.open(await openSqliteStorage(), { sample: true, now: () => NOW });
  expect((await backupFile(workspace, 'Trial', '2025-02-01')).name).toBe('SAMPLE-Trial-2025-02-01.loadbook.gz');
});
