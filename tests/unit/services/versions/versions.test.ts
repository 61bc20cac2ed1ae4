import { expect, test } from 'vitest';
import { syncNotebook } from '$lib/services/notebooks/notebooks';
import { notebookVersions, publication, publishNotebook, restoreVersion } from '$lib/services/versions/versions';
import { DAILY, openOffice, RATES } from '../schedules/office';

const ID = DAILY.notebook;

test('a notebook offers a daily refresh until it has a schedule', async () => {
  const { workspace, add } = await openOffice();
  const { when, parameters } = DAILY;
  expect((await publication(workspace, ID)).daily).toMatchObject({
    settings: { when, parameters },
    first: Date.parse('2025-01-11T04:00Z')
  });
  await add();
  expect(await publication(workspace, ID)).toMatchObject({
    version: 1,
    daily: undefined,
    schedules: [{ name: 'Daily' }]
  });
});

test('an edit differs from the version until it is published, and an old version is restored as an edit', async () => {
  const { workspace, store } = await openOffice();
  await publishNotebook(workspace, ID);
  await store(RATES.replace('timeZone: Europe/Moscow', 'timeZone: Asia/Tokyo'));
  expect(await publication(workspace, ID)).toMatchObject({ version: 1, differs: true });
  await publishNotebook(workspace, ID);
  expect(await publication(workspace, ID)).toMatchObject({ version: 2, differs: false });
  await restoreVersion(workspace, ID, 1);
  expect(await publication(workspace, ID)).toMatchObject({ version: 2, differs: true });
  expect(await syncNotebook(workspace, ID)).toBe(RATES);
  expect((await notebookVersions(workspace, ID)).map(({ number }) => number)).toEqual([2, 1]);
});
