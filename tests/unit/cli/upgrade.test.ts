import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { openSqliteStorage } from '$lib/store/backends/sqlite-storage';
import { command } from '../../support/command';
import { temporaryFolder } from '../../support/folders';
import { OLD_ENTRIES, withRecords } from '../../support/format-1';

test('`export` and `backup` read a file of format 1, and leave it as it is', async () => {
  const { root, path } = temporaryFolder();
  const options = { format: 'json', headings: 'ids', language: 'en', locale: 'en', timeZone: 'UTC' };
  const saved = { id: 'e', name: 'All', table: 'Entry', view: {}, fileName: 'all', ...options };
  (await withRecords(await openSqliteStorage(path('old.db')), { ...OLD_ENTRIES, 'export/e': saved })).close();
  const before = readFileSync(path('old.db'));

  expect(await command(['export', 'All', '--into', root, '--workspace', path('old.db')])).toMatchObject({ code: 0 });
  expect(JSON.parse(readFileSync(path('all.json'), 'utf8'))).toHaveLength(1099);
  expect(await command(['backup', path('old.gz'), '--workspace', path('old.db')])).toMatchObject({ code: 0 });
  expect(gunzipSync(readFileSync(path('old.gz'))).toString()).toMatch(/^{"loadbook":"backup","format":1,/);
  expect(readFileSync(path('old.db')).equals(before)).toBe(true);
});
