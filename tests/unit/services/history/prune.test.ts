import { expect, test } from 'vitest';
import { pruneRuns, storeRetention } from '$lib/services/history/prune';
import { rowHistory } from '$lib/store/repositories/row-history';
import { failureOf, runNotebook } from '../../../support/harness';
import { openOffice, RATES } from '../schedules/office';

test('old and surplus runs go with their logs, a superseded one too, the latest stays, and rows keep their history', async () => {
  const { workspace, at, bank, host, runs } = await openOffice();
  const ids = [];
  for (const day of ['11', '12', '13', '14', '15']) {
    at(`${day}T09:00`);
    bank.answer = () => day === '12' && 'refuse';
    ids.push((await runNotebook(day === '11' ? `${RATES}\n# First` : RATES, { workspace, ...host })).record.id);
  }
  expect(await pruneRuns(workspace)).toBe(0);
  await storeRetention(workspace, { days: 3, runs: 2 });
  expect(await pruneRuns(workspace)).toBe(3);
  at('30T09:00');
  expect(await pruneRuns(workspace)).toBe(1);

  expect((await runs()).map(({ id }) => id)).toEqual([ids[4]]);
  const keys = await workspace.storage.keys('');
  expect(new Set(keys.filter((key) => key.includes(ids[0])).map((key) => key.split('/')[0]))).toEqual(
    new Set(['access', 'changes'])
  );
  expect(keys.filter((key) => key.startsWith('definition/'))).toHaveLength(1);
  expect((await rowHistory(workspace, 'CurrencyRate', 1).next()).value).toMatchObject({
    kind: 'added',
    writer: ids[0]
  });
  expect(await failureOf(() => storeRetention(workspace, { days: 0, runs: 1.5 }))).toContain('whole numbers');
});
