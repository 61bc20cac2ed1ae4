import { expect, test } from 'vitest';
import { EXAMPLES } from '$lib/examples';
import { envelope } from '../../support/bank';
import { failureOf, runNotebook, tableRows } from '../../support/harness';
import { answering } from '../../support/notebooks';

const SOURCE = EXAMPLES.get('cbr-rates');
const quote = (code, nominal, quoted, rest = '') =>
  `<ValuteCursOnDate><Vnom>${nominal}</Vnom><Vcurs>${quoted}</Vcurs>${code && `<VchCode>${code}</VchCode>`}${rest}</ValuteCursOnDate>`;
const table = (day, ...quotes) => envelope(`<ValuteData OnDate="${day}">${quotes.join('')}</ValuteData>`);

async function load(from, to, ...replies) {
  const transport = answering(...replies);
  const run = await runNotebook(SOURCE, { entries: { LOAD_FROM_DT: from, LOAD_TO_DT: to }, transport });
  return { ...run, calls: transport.calls, lines: (await tableRows(run.workspace, 'CurrencyRate')).map(String) };
}

test('each day is asked for with no zone, and its rate is divided by that day’s nominal', async () => {
  const { lines, calls } = await load(
    '2024-02-29',
    '2024-03-01',
    table('20240229', quote('USD', 10, '72.9379', '<VunitRate/>')),
    table('20240301', quote('USD', 1_000_000, '46.3812', '<VunitRate>4.63812E-05</VunitRate>'))
  );
  expect(calls.map(({ body }) => /<On_date>(.*)</.exec(body)[1])).toEqual([
    '2024-02-29T00:00:00',
    '2024-03-01T00:00:00'
  ]);
  expect(lines).toEqual([
    'USD,RUB,2024-02-29,2024-02-29,7.29379,10,72.9379,2024-02-29',
    'USD,RUB,2024-03-01,2024-03-01,0.0000463812,1000000,46.3812,2024-03-01'
  ]);
});

test('a day with no table of its own keeps both dates', async () => {
  const { lines } = await load('2025-01-09', '2025-01-09', table('20241229', quote('EUR', 1, '106.1000')));
  expect(lines).toEqual(['EUR,RUB,2025-01-09,2025-01-09,106.1,1,106.1,2024-12-29']);
});

test('a redenomination is stored as published', async () => {
  const replies = [table('19971230', quote('USD', 1, '5960.0000')), table('19980101', quote('USD', 1, '5.9600'))];
  const { lines } = await load('1997-12-31', '1998-01-01', ...replies);
  expect(lines.map((line) => line.split(',')[4])).toEqual(['5960', '5.96']);
});

test('a row with no code or an unknown one is left out, and a repeated one is saved once', async () => {
  const quotes = [quote('', 1, '2'), quote('DEM', 1, '3'), quote('USD', 1, '4'), quote('USD', 1, '4.0')];
  const { record } = await load('2000-01-01', '2000-01-01', table('20000101', ...quotes));
  expect(record.cells.save.saved).toEqual({ new: 1, changed: 0, unchanged: 0, duplicate: 1 });
});

test('an empty table is a warning that names its day, and the load goes on', async () => {
  const { record, lines } = await load('2025-01-14', '2025-01-15', table(''), table('20250115', quote('USD', 1, '9')));
  expect(record).toMatchObject({
    status: 'succeeded',
    warnings: [{ cell: 'rates', parameters: { LOAD_FROM_DT: '2025-01-14' } }]
  });
  expect(lines).toHaveLength(1);
});

test.each([
  ['rates', quote('USD', 1, 'tbc')],
  ['process', quote('USD', 0, '9')],
  ['save', quote('USD', 1, '0')],
  ['save', quote('USD', 1, '')]
])('a bad quote fails the cell %s, and only the days before it stay', async (cell, bad) => {
  const good = quote('EUR', 1, '9');
  const { record, lines } = await load(
    '2025-01-14',
    '2025-01-16',
    table('20250114', good),
    table('20250115', good, bad)
  );
  expect(record.error).toMatchObject({ cell, parameters: { LOAD_FROM_DT: '2025-01-15' } });
  expect(lines).toEqual(['EUR,RUB,2025-01-14,2025-01-14,9,1,9,2025-01-14']);
});

test.each([quote('JPY', 1, 'tbc'), quote('JPY', 0, '9'), quote('', 'x', '9')])(
  'a bad quote of a currency that is not tracked is only a warning',
  async (bad) => {
    const { record, warnings, lines } = await load(
      '2025-01-14',
      '2025-01-14',
      table('20250114', quote('EUR', 1, '9'), bad)
    );
    expect([record.status, lines.length]).toEqual(['succeeded', 1]);
    expect(warnings).toEqual([expect.stringContaining('1 row was set aside. Row 2:')]);
  }
);

test('a range of over a year points to cbr-history', async () => {
  const { warnings } = await load('2023-01-01', '2025-01-01', { status: 403, body: '' });
  expect(warnings).toEqual([expect.stringContaining('(cbr-history)')]);
});

test('a future day, or dates out of order, start no run', async () => {
  expect(await failureOf(() => load('2025-02-01', '2025-02-02'))).toContain('LOAD_TO_DT: 2025-02-02 is in the future');
  expect(await failureOf(() => load('2025-01-02', '2025-01-01'))).toContain('must not be after the last');
});

test('the dates default to Moscow’s today', async () => {
  expect((await runNotebook(SOURCE)).record.parameters).toEqual({
    LOAD_FROM_DT: '2025-02-01',
    LOAD_TO_DT: '2025-02-01'
  });
});

test('a second load of the same days reports every row as unchanged', async () => {
  const entries = { LOAD_FROM_DT: '2024-12-25', LOAD_TO_DT: '2025-01-15' };
  const { workspace } = await runNotebook(SOURCE, { entries });
  const { record } = await runNotebook(SOURCE, { entries, workspace });
  expect(record.cells.save.saved).toEqual({ new: 0, changed: 0, unchanged: 44, duplicate: 0 });
});

test('without its branch the notebook cannot be started, and with a wrong one it stores no day to come', async () => {
  const source = EXAMPLES.get('cbr-rates');
  const endless = source.replace('kind: branch', 'kind: branch\n    disabled: true').replace('    next: end\n', '');
  expect(await failureOf(() => runNotebook(endless))).toContain('a loop with no way out');

  const { error, workspace } = await runNotebook(source.replace('attr("LOAD_FROM_DT") < attr("LOAD_TO_DT")', 'true'));
  expect(error).toContain('This day has not come yet in Moscow');
  expect((await tableRows(workspace, 'CurrencyRate')).map((row) => row[2])).toEqual(['2025-02-01', '2025-02-01']);
});
