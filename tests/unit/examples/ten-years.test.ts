import { expect, test } from 'vitest';
import { EXAMPLES } from '$lib/examples';
import { directTransport } from '$lib/io/http/direct';
import { csvLines } from '../../support/bank';
import { runNotebook, tableRows } from '../../support/harness';
import { hasReference, startStandIn } from '../../support/servers';

const [FROM, TO] = ['2015-01-01', '2024-12-31'];

test.skipIf(!hasReference)(
  'cbr-currencies and then cbr-history give the stand-in’s table of ten years in under 50 requests',
  { timeout: 120_000 },
  async ({ onTestFinished }) => {
    const bank = await startStandIn();
    onTestFinished(bank.close);
    const direct = directTransport(bank.address);
    const send = (call, ...rest) => direct.send({ ...call, url: bank.address + new URL(call.url).pathname }, ...rest);
    const transport = { ...direct, send };
    const { workspace } = await runNotebook(EXAMPLES.get('cbr-currencies'), { transport });
    const entries = { LOAD_FROM_DT: FROM, LOAD_TO_DT: TO };
    expect((await runNotebook(EXAMPLES.get('cbr-history'), { workspace, transport, entries })).error).toBeUndefined();

    const get = (path) => fetch(bank.address + path);
    const [, ...padded] = csvLines(await (await get(`/expected.csv?from=${FROM}&to=${TO}`)).text());
    const expected = new Set(padded.map((line) => line.replace(/\.?0+(,[\d-]+)$/, '$1')));
    const own = (await tableRows(workspace, 'CurrencyRate')).map(String);
    expect([own.length, expected.size, own.find((line) => !expected.has(line))]).toEqual([157_079, 157_079, undefined]);
    expect((await (await get('/stats')).json()).requests).toBeLessThan(50);
  }
);
