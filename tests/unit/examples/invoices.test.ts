import Big from 'big.js';
import { expect, test } from 'vitest';
import { EXAMPLES } from '$lib/examples';
import { addKeys } from '$lib/store/add-keys';
import { replayRejected } from '$lib/store/replay';
import { Pacer } from '$lib/transport/pacer';
import { envelope } from '../../support/bank';
import { runNotebook, tableRows, testClock } from '../../support/harness';
import { answering } from '../engine/notebooks';
import { written } from '../engine/steps/shaping';

const SOURCE = EXAMPLES.get('invoices');
const csv = (...lines) => ({ source: ['number,date,currency,amount', ...lines].join('\n') });

test('an invoice takes its own day’s rate, rounded to kopecks, and a day to come is never asked for', async () => {
  const quote = '<ValuteCursOnDate><Vnom>10</Vnom><Vcurs>900.05</Vcurs><VchCode>USD</VchCode></ValuteCursOnDate>';
  const transport = answering(envelope(`<ValuteData OnDate="20250115">${quote}</ValuteData>`));
  const files = csv('1,2025-01-15,USD,1.00', '2,2025-01-20,RUB,5.00', '3,2025-03-01,USD,1.00', '4,2024-12-01,RUB,7.00');
  const { workspace, warnings } = await runNotebook(SOURCE, { files, transport });
  expect(transport.calls).toHaveLength(1);
  expect(written(await tableRows(workspace, 'InvoiceMonth'))).toBe('2024-12-01 1 7 | 2025-01-01 2 95.01');
  expect(warnings).toEqual([expect.stringContaining('USD / 2025-03-01: There is no rate for this day.')]);
});

test('the sample file’s invoice in yen waits, and joins the totals once it is replayed', async () => {
  const { workspace, record, warnings } = await runNotebook(SOURCE, { sample: true });
  expect(warnings).toEqual([expect.stringContaining('Currency has no row “JPY”')]);
  await addKeys(workspace, { table: 'Currency', attributes: ['code'], keys: [['JPY']], timeZone: 'UTC' });
  await runNotebook(EXAMPLES.get('cbr-gaps'), { workspace, entries: { SINCE: '2025-01-26' } });
  const settings = { transport: answering(), pacer: new Pacer(testClock()), signal: new AbortController().signal };
  const report = await replayRejected(workspace, { run: record.id, notebook: 'INVOICES', cell: 'convert' }, settings);
  expect(report).toEqual({ passed: 1, rejectedAgain: 0 });

  const january = (await tableRows(workspace, 'Invoice')).filter(([, date]) => date >= '2025');
  const total = january.reduce((sum, row) => sum.plus(row[5]), Big(0)).toFixed();
  expect((await tableRows(workspace, 'InvoiceMonth'))[1]).toEqual(['2025-01-01', '5', total]);
});

test('a file that cannot be read is announced, and the run fails', async () => {
  const announced = [];
  const announce = (_, text) => announced.push(text) > 0;
  const { record } = await runNotebook(SOURCE, { files: csv('1,soon,USD,1.00'), announce });
  expect([record.status, announced]).toEqual(['failed', [expect.stringContaining('“soon” is not a date')]]);
});
