import { expect, test } from 'vitest';
import { deleteNotebook, overview } from '$lib/services/notebooks/notebooks';
import { seedWorkspace } from '$lib/services/workspaces/seed';
import { openSqliteStorage } from '$lib/store/backends/sqlite-storage';
import { newWorkspace, NOW } from '../../../support/harness';

test('a new workspace starts with the rates notebook on top, and one in use gets nothing back', async () => {
  const [storage, options] = [await openSqliteStorage(), { sample: true, now: () => NOW }];
  await seedWorkspace(storage, options);
  const workspace = await newWorkspace(storage);
  const { notebooks, sample } = await overview(workspace);
  expect([notebooks, sample]).toMatchObject([[{ id: 'EXCH_RATE_LOAD' }, { dashboard: true }], true]);
  await deleteNotebook(workspace, notebooks[1].id);
  await seedWorkspace(storage, options);
  expect((await overview(workspace)).notebooks).toHaveLength(1);
});
