import { expect, test } from 'vitest';
import { EXAMPLES } from '$lib/examples';
import { sampleTransport } from '$lib/examples/sample-service';
import { newWorkspace, NOW, runNotebook, tableRows } from '../../support/harness';
import { runOver } from '../cells/transform/shaping';

/** A workspace that also tracks these currencies, each written as its code and its bank code. */
async function tracking(currencies, workspace = undefined) {
  const save = { id: 'save', kind: 'save', table: 'Currency', map: { code: 'code', bank_code: 'bank' } };
  return (await runOver({ source: `code bank | ${currencies}` }, [save], { workspace })).workspace;
}

async function load(example, entries, workspace, alter = (text) => text) {
  const sample = sampleTransport(() => NOW);
  let requests = 0;
  const send = async (...args) => {
    requests++;
    const reply = await sample.send(...args);
    return { ...reply, bytes: Buffer.from(alter(Buffer.from(reply.bytes).toString())) };
  };
  const transport = { ...sample, send };
  const run = await runNotebook(EXAMPLES.get(example), { entries, workspace, transport });
  expect(run.error).toBeUndefined();
  return { ...run, requests, lines: (await tableRows(run.workspace, 'CurrencyRate')).map(String) };
}

const range = (LOAD_FROM_DT, LOAD_TO_DT) => ({ LOAD_FROM_DT, LOAD_TO_DT });
const daysOf = (lines, code) => lines.filter((line) => line.startsWith(code)).map((line) => line.split(',')[2]);

test('in a new workspace, a range that starts in the January holidays equals the daily load', async () => {
  const days = range('2025-01-03', '2025-01-20');
  const history = await load('cbr-history', days, await newWorkspace());
  expect(history.lines).toEqual((await load('cbr-rates', days, await newWorkspace())).lines);
  expect([history.lines.length, history.requests, history.warnings]).toEqual([36, 4, []]);
});

test('a withdrawn currency ends with its last table, and one with two bank codes has no gap', async () => {
  const days = range('2014-12-12', '2015-01-14');
  const currencies = 'LTL R01435 | TRY R01700J';
  const { lines } = await load('cbr-history', days, await tracking(currencies));
  expect(lines).toEqual((await load('cbr-rates', days, await tracking(currencies))).lines);
  expect([daysOf(lines, 'LTL').at(-1), daysOf(lines, 'TRY').length]).toEqual(['2015-01-09', 34]);
});

test('a currency with no bank code is reported, and loaded if the directory knows it', async () => {
  const day = range('2025-01-15', '2025-01-15');
  const { lines, warnings, requests } = await load('cbr-history', day, await tracking('JPY - | XYZ -'));
  expect(requests).toBe((await load('cbr-history', day, await tracking('JPY -'))).requests);
  expect(lines.map((line) => line.slice(0, 3))).toEqual(['EUR', 'JPY', 'USD']);
  expect(warnings).toEqual([
    expect.stringContaining('XYZ: No bank code is known'),
    expect.stringContaining('JPY: The Currencies table has no bank code')
  ]);
});

test('another currency’s bank code never brings its rates', async () => {
  const day = range('2025-01-15', '2025-01-15');
  const { lines, warnings } = await load('cbr-history', day, await tracking('JPY R01235'));
  expect(lines).toEqual((await load('cbr-rates', day, await tracking('JPY -'))).lines);
  expect(warnings).toEqual([expect.stringContaining('JPY / R01235: This bank code is another currency’s')]);
});

test.each([
  ['cbr-history', range('2025-01-30', '2025-02-01')],
  ['cbr-gaps', { SINCE: '2025-01-30' }]
])(
  '%s stores a quote under a code that the directory lacks, but none under another currency’s',
  async (example, days) => {
    const recode = (text) =>
      text
        .replace(/(2025-01-30T[^<]*<\/CursDate><Vcode>)R01239/, '$1R01035')
        .replace(/(2025-01-31T[^<]*<\/CursDate><Vcode>)R01239/, '$1R01239A');
    const { lines, warnings } = await load(example, days, await newWorkspace(), recode);
    expect([daysOf(lines, 'EUR'), daysOf(lines, 'USD').length]).toEqual([['2025-01-31', '2025-02-01'], 3]);
    expect(warnings).toEqual([expect.stringContaining('EUR / R01035 / GBP: The bank sent quotes under another')]);
  }
);

test('cbr-gaps loads just the missing days of each currency, and then finds none', async () => {
  const { workspace } = await load('cbr-rates', range('2025-01-20', '2025-01-24'), await newWorkspace());
  await load('cbr-rates', range('2025-01-27', '2025-02-01'), workspace);
  await tracking('GBP R01035', workspace);
  const { lines, record } = await load('cbr-gaps', { SINCE: '2025-01-20' }, workspace);
  expect(record.cells.save.saved).toEqual({ new: 2 + 2 + 13, changed: 0, unchanged: 0, duplicate: 0 });
  expect(lines).toEqual((await load('cbr-rates', range('2025-01-20', '2025-02-01'), await tracking('GBP -'))).lines);
  expect((await load('cbr-gaps', { SINCE: '2025-01-20' }, workspace)).record.cells.request).toBeUndefined();
});
