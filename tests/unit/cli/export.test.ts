import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { storeExport } from '$lib/services/exports/saved-exports';
import { openSqliteStorage } from '$lib/store/backends/sqlite-storage';
import { command } from '../../support/command';
import { temporaryFolder } from '../../support/folders';
import { newWorkspace } from '../../support/harness';

test('`loadbook export` lists the saved exports, and writes one into a folder', async () => {
  const { root, path } = temporaryFolder();
  const workspace = await newWorkspace(await openSqliteStorage(path('w.sqlite')));
  const view = { search: 'euro', columns: [{ field: 'bank_code', hidden: true }] };
  const options = { format: 'json', headings: 'ids', language: 'en', locale: 'en', timeZone: 'UTC' };
  await storeExport(workspace, { id: 'e', name: 'Euro', table: 'Currency', view, fileName: 'euro', ...options });
  workspace.storage.close();
  const exporting = (...args) => command(['export', '--workspace', path('w.sqlite'), ...args]);

  expect(await exporting()).toMatchObject({ code: 0, stdout: 'Euro\teuro.json\n' });
  expect(await exporting('Euro', '--into', root)).toMatchObject({ code: 0, stdout: `${path('euro.json')}\n` });
  expect(JSON.parse(readFileSync(path('euro.json'), 'utf8'))).toEqual([{ code: 'EUR', name: 'Euro', number: 978 }]);
  expect(await exporting('Euro', '--into', path('none'))).toMatchObject({ code: 1, stdout: '' });
});
