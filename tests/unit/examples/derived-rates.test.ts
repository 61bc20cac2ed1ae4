import { expect, test } from 'vitest';
import { EXAMPLES } from '$lib/examples';
import { runNotebook, tableRows } from '../../support/harness';
import { runOver, written } from '../cells/transform/shaping';

async function derive(example, table, entries, rates) {
  const map = { currency: 'code', base: '"RUB"', nominal: '1', rate: 'rate', quoted: 'rate' };
  const days = { start_date: 'day', end_date: 'day', effective_date: 'day' };
  const save = { id: 'save', kind: 'save', table: 'CurrencyRate', map: { ...map, ...days } };
  const { workspace } = await runOver({ source: ['code day rate', ...rates].join('|') }, [save]);
  const { error, warnings } = await runNotebook(EXAMPLES.get(example), { workspace, entries });
  return { error, warnings, rows: written(await tableRows(workspace, table)) };
}

test('a cross rate is rounded once, half away from zero, and a day with no base is reported', async () => {
  const rates = ['USD 2025-01-14 80', 'EUR 2025-01-14 90', 'EUR 2025-01-15 91'];
  expect(await derive('cross-rates', 'CrossRate', { PLACES: '2' }, rates)).toEqual({
    rows: 'EUR USD 2025-01-14 1.13',
    warnings: [expect.stringContaining('2025-01-15: The base currency has no rouble rate')]
  });
});

test('a month has the mean of all its days and the rate of its last, unless it lacks a day', async () => {
  const february = Array.from(
    { length: 29 },
    (_, at) => `USD 2024-02-${String(at + 1).padStart(2, '0')} ${at < 28 ? 90 : 91.5}`
  );
  expect(await derive('monthly-rates', 'MonthlyRate', { PLACES: '4' }, [...february, 'USD 2024-03-01 92'])).toEqual({
    rows: 'USD 2024-02-01 90.0517 91.5',
    warnings: [expect.stringContaining('USD / 2024-03-01: Some days have no rate')]
  });
});

test.each(['cross-rates', 'monthly-rates'])('%s says so where no rates are stored', async (example) => {
  const { error, warnings } = await runNotebook(EXAMPLES.get(example));
  expect([error, warnings]).toEqual([undefined, [expect.stringContaining('Load them first.')]]);
});
