import { expect, test } from 'vitest';
import { EXAMPLES } from '$lib/examples';
import { loadedAt } from '$lib/store/pages/loaded-at';
import { addRow } from '$lib/services/tables/rows';
import { newWorkspace, NOW, runNotebook } from '../../support/harness';

const dashboard = (workspace) => runNotebook(EXAMPLES.get('rates-dashboard'), { workspace });
const load = (workspace, LOAD_FROM_DT, LOAD_TO_DT) =>
  runNotebook(EXAMPLES.get('cbr-rates'), { workspace, entries: { LOAD_FROM_DT, LOAD_TO_DT } });

async function status(workspace) {
  const { rows, error } = await dashboard(workspace);
  expect(error).toBeUndefined();
  return rows('completeness').map(([through, behind, , late]) => ({ through, behind, late }));
}

const enter = (workspace, currency, day, effective_date, rate) =>
  addRow(
    workspace,
    'CurrencyRate',
    { currency, base: 'RUB', start_date: day, end_date: day, effective_date, rate, nominal: '1', quoted: rate },
    'UTC'
  );

test('it is complete only up to the first missing day, and is marked until that is today in Moscow', async () => {
  const workspace = await newWorkspace();
  expect(await status(workspace)).toEqual([]);
  await load(workspace, '2025-01-27', '2025-01-28');
  expect(await status(workspace)).toEqual([{ through: '2025-01-28', behind: 'EUR, USD', late: true }]);
  await load(workspace, '2025-01-30', '2025-02-01');
  expect(await status(workspace)).toEqual([{ through: '2025-01-28', behind: 'EUR, USD', late: true }]);
  await load(workspace, '2025-01-29', '2025-01-29');
  expect(await status(workspace)).toEqual([{ through: '2025-02-01', behind: null, late: false }]);
  await addRow(workspace, 'Currency', { code: 'XAU' }, 'UTC');
  await enter(workspace, 'XAU', '2025-01-31', '2025-01-31', '9000');
  expect(await status(workspace)).toEqual([{ through: '2025-01-31', behind: 'XAU', late: true }]);
});

test('a change is since the effective date before, not since the day before', async () => {
  const workspace = await newWorkspace();
  await enter(workspace, 'USD', '2025-01-26', '2025-01-25', '98.1');
  await enter(workspace, 'USD', '2025-01-25', '2025-01-25', '98.1');
  await enter(workspace, 'USD', '2025-01-24', '2025-01-24', '100.3');
  await enter(workspace, 'EUR', '2025-02-01', '2025-02-01', '101');
  expect((await dashboard(workspace)).rows('latest_rates').map((row) => row.slice(1))).toEqual([
    ['98.1', '2025-01-25', '-2.2', '-2.19', '2025-01-24', '2025-01-26', true],
    ['101', '2025-02-01', null, null, null, '2025-02-01', false]
  ]);
});

test('a row entered by hand is not a load', async () => {
  const workspace = await newWorkspace();
  await enter(workspace, 'USD', '2025-01-24', '2025-01-24', '100.3');
  expect(await loadedAt(workspace, 'CurrencyRate')).toBeUndefined();
  await load(workspace, '2025-01-27', '2025-01-27');
  expect(await loadedAt(workspace, 'CurrencyRate')).toBe(NOW);
});
