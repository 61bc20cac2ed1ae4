import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { EXAMPLES } from '$lib/examples';
import { runNotebook, tableRows } from '../../support/harness';
import { hasReference, reference } from '../../support/servers';
import { answering, notebook, reading } from '../../support/notebooks';

const recording = (name) => readFileSync(reference(`recordings/${name}.xml`));
const referenceNotebook = (name) => readFileSync(reference(`notebooks/${name}.yaml`), 'utf8');

/** Some recordings were kept without their envelope, and one without its date. */
function asReply(name) {
  const text = String(recording(name)).replace('#date#', '20190530');
  return name.includes('noenvelope') ? `<Envelope><Body>${text}</Body></Envelope>` : text;
}

const load = (reply) => runNotebook(referenceNotebook('cbr-rates'), { transport: answering(reply) });
const readFeed = (name, options = {}) =>
  runNotebook(notebook(reading({ Name: 'text', Value: 'decimal' }, { rows: '//Valute', ...options })), {
    files: { source: recording(name) }
  });

describe.skipIf(!hasReference)('with the reference material', () => {
  test.each([
    [
      'cbr_soap_GetCursOnDate_20231104_diffgram_noenvelope',
      43,
      '2023-11-04',
      ['JPY', '100', '61.8173'],
      ['99.0111', '93.0351']
    ],
    [
      'cbr_soap_GetCursOnDateXML_2019-05-30_full_noenvelope_TEMPLATED',
      34,
      '2019-05-30',
      ['JPY', '100', '59.41'],
      ['72.4118', '64.9084']
    ],
    ['cbr_soap_GetCursOnDateXML_20231124_2rows', 2, '2023-11-24', ['AUD', '1', '57.7542'], []],
    ['cbr_soap_GetCursOnDateXML_20261017_5rows', 5, '2026-10-17', ['IRR', '1000000', '46.3812'], ['93.7187', '83.6177']]
  ])('%s gives %i rows effective on %s', async (name, count, effective, quote, euroAndDollar) => {
    const { rows, workspace, warnings } = await load(asReply(name));
    expect([rows('rates').length, warnings]).toEqual([count, []]);
    expect(rows('rates')).toContainEqual([...quote, effective]);
    const saved = await tableRows(workspace, 'CurrencyRate');
    expect(saved.map((row) => [row[4], row[7]])).toEqual(euroAndDollar.map((rate) => [rate, effective]));
  });

  test.each([
    ['soap11_fault_NOT_CBR', 'fault: XML syntax error (SOAP-ENV:Client)'],
    ['soap12_fault_dotnet_bad_datetime_NOT_CBR', 'is not a valid AllXsd value. (soap:Sender)']
  ])('%s is shown in its own words', async (name, words) =>
    expect((await load({ status: 500, body: recording(name) })).error).toContain(words)
  );

  test('the daily feed is read from windows-1251', async () => {
    const rows = (await readFeed('cbr_XML_daily_2026-04-25_cp1251')).rows('rows');
    expect(rows).toHaveLength(54);
    expect(rows).toContainEqual(['Доллар США', '75.5273']);
  });

  test('the feed’s refusal fails the run with its text', async () => {
    expect((await readFeed('cbr_XML_daily_error_in_parameters')).error).toContain('“Error in parameters”');
  });

  test('the mislabelled feed is an error that names encoding, and is read once that is set', async () => {
    const name = 'cbr_XML_daily_2023-11-17_MISLABELLED_utf8';
    expect((await readFeed(name)).error).toContain('not windows-1251 text. Set the cell’s encoding');
    expect((await readFeed(name, { encoding: 'utf-8' })).rows('rows')[0]).toEqual(['Австралийский доллар', '57.5573']);
  });

  test('read-a-file reads the ECB’s daily rates', async () => {
    const files = { source: recording('ecb_eurofxref_daily') };
    const rows = (await runNotebook(referenceNotebook('read-a-file'), { files })).rows('rates');
    expect([rows.length, rows[0], rows[3]]).toEqual([
      31,
      ['2015-01-07', 'USD', '1.1831'],
      ['2015-01-07', 'CZK', '27.783']
    ]);
  });

  test('the shipped cbr-rates gives the same table as the reference', async () => {
    const entries = { LOAD_FROM_DT: '2025-01-17', LOAD_TO_DT: '2025-01-21' };
    const table = async (source) => tableRows((await runNotebook(source, { entries })).workspace, 'CurrencyRate');
    const shipped = await table(EXAMPLES.get('cbr-rates'));
    expect([shipped.length, shipped]).toEqual([10, await table(referenceNotebook('cbr-rates'))]);
  });
});
