import { expect, test } from 'vitest';
import { EXAMPLE_ORIGINS, EXAMPLES } from '$lib/examples';
import { newWorkspace, runNotebook, tableRows } from '../../support/harness';
import { answering } from '../../support/notebooks';

const run = (name, options = {}) => runNotebook(EXAMPLES.get(name), options);

test('cbr-currencies gives each code one row, with its later bank code, and leaves out an entry with none', async () => {
  const { workspace, rows, error, warnings } = await run('cbr-currencies');
  const table = await tableRows(workspace, 'Currency');
  expect([error, warnings, rows('entries').length, table.length]).toEqual([undefined, [], 17, 16]);
  expect(table.filter(([code]) => code === 'TRY')).toEqual([['TRY', 'Турецкая лира', '949', 'R01700J']]);
});

test('cbr-key-rate saves the working days of a range', async () => {
  const { workspace } = await run('cbr-key-rate', {
    entries: { LOAD_FROM_DT: '2025-01-17', LOAD_TO_DT: '2025-01-20' }
  });
  const rate = expect.stringMatching(/^\d+(\.(25|5|75))?$/);
  expect(await tableRows(workspace, 'KeyRate')).toEqual([
    ['2025-01-17', rate],
    ['2025-01-20', rate]
  ]);
});

test('cbr-daily-feed saves the same rows as cbr-rates', async () => {
  const load = async (name, entries) => {
    const workspace = await newWorkspace();
    await run('cbr-currencies', { workspace });
    await run(name, { workspace, entries });
    return tableRows(workspace, 'CurrencyRate');
  };
  const sunday = '2025-01-05';
  const fromFeed = await load('cbr-daily-feed', { DAY: sunday });
  expect(fromFeed).toHaveLength(14);
  expect(fromFeed).toEqual(await load('cbr-rates', { LOAD_FROM_DT: sunday, LOAD_TO_DT: sunday }));
});

test('cbr-daily-feed fails with the feed’s refusal', async () => {
  const transport = answering('<ValCurs>Error in parameters</ValCurs>');
  expect((await run('cbr-daily-feed', { transport })).error).toContain('“Error in parameters”');
  expect(transport.calls[0].url).toContain('date_req=01%2F02%2F2025');
});

test('ecb-rates gives each rate its own day', async () => {
  const table = await tableRows((await run('ecb-rates')).workspace, 'EcbRate');
  expect([table.length, table[0][0], table.at(-1).slice(0, 2)]).toEqual([65 * 8, '2024-11-04', ['2025-01-31', 'USD']]);
});

test('the proxy allows every service that an example calls', () => {
  const called = [...EXAMPLES.values()].flatMap((source) => [...source.matchAll(/^ +url: (https:[^\s]+)/gm)]);
  expect(new Set(called.map(([, url]) => new URL(url).origin))).toEqual(new Set(EXAMPLE_ORIGINS));
});
