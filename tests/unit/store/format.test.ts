import { expect, test } from 'vitest';
import { formatMessage } from '$lib/messages/wording';
import { readNotebook } from '$lib/store/repositories/notebooks';
import { latestRun, readLog } from '$lib/store/repositories/runs';
import { openSqliteStorage } from '$lib/store/backends/sqlite-storage';
import records from '../../support/format-1.json';
import { newWorkspace, runNotebook, tableRows } from '../../support/harness';

test('a workspace stored in format 1 opens whole, and its notebook still runs', async () => {
  const storage = await openSqliteStorage();
  const release = await storage.lockWrites();
  await storage.write(new Map(Object.entries(records).map(([key, value]) => [key, JSON.stringify(value)])));
  release();
  const workspace = await newWorkspace(storage);

  expect(workspace.head.sample).toBe(true);
  expect(await tableRows(workspace, 'Desk')).toEqual([['Tokyo', 'JPY']]);
  expect(await tableRows(workspace, 'Currency')).toContainEqual(['JPY', 'Yen', null, null]);
  const rates = await tableRows(workspace, 'CurrencyRate');
  expect(rates).toHaveLength(6);
  expect(rates[4]).toEqual(['JPY', 'RUB', '2025-01-12', '2025-01-12', '0.535292', '100', '53.5292', '2025-01-11']);

  const failed = await latestRun(workspace, 'NAMES');
  expect(formatMessage(failed.error.message, 'en')).toContain('--file again=PATH');
  const log = await readLog(workspace, (await latestRun(workspace, 'EXCH_RATE_LOAD')).id);
  expect(log.map((entry) => formatMessage(entry.message, 'en')).at(-1)).toBe('Succeeded.');

  const { source } = await readNotebook(workspace, 'EXCH_RATE_LOAD');
  const { record } = await runNotebook(source, {
    workspace,
    entries: { LOAD_FROM_DT: '2025-01-12', LOAD_TO_DT: '2025-01-13' }
  });
  expect(record.cells.save.saved).toEqual({ new: 3, changed: 0, unchanged: 3, duplicate: 0 });
});
