import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { runNotebook } from '../../support/harness';
import { hasReference, reference } from '../../support/servers';
import { read } from '../cells/extract/read';
import { notebook } from '../../support/notebooks';

const recording = (name) => readFileSync(reference(`recordings/${name}`));
const day = (path) => ({ path, type: 'date' });

describe.skipIf(!hasReference)('with the reference material', () => {
  test.each([
    [
      'cbr_XML_dynamic_USD_2026-03_cp1251.xml',
      { rows: '//Record' },
      { d: day('@Date'), Value: 'decimal' },
      3,
      ['2026-03-03', '77.1734']
    ],
    [
      'cbr_XML_dynamic_IRR_exponent_2026-03_cp1251.xml',
      { rows: '//Record' },
      { VunitRate: 'decimal' },
      3,
      ['0.0000588139']
    ],
    [
      'cbr_soap_GetCursDynamicXML_USD_2023-11_2rows.xml',
      { rows: '//ValuteCursDynamic' },
      { CursDate: 'date', Vcurs: 'decimal' },
      2,
      ['2023-11-01', '92.0226']
    ],
    [
      'cbr_soap_EnumValutesXML_2rows.xml',
      { rows: '//EnumValutes' },
      { Vcode: 'text', Vname: 'text' },
      2,
      ['R01235', 'Доллар США']
    ],
    [
      'cbr_soap_KeyRateXML_2021-11-29_2021-12-06.xml',
      { rows: '//KR' },
      { DT: 'date', Rate: 'decimal' },
      6,
      ['2021-12-06', '7.5']
    ],
    [
      'cbr_soap_DragMetDynamicXML_2023-06_EDITED.xml',
      { rows: '//DrgMet' },
      { DateMet: 'date', price: 'decimal' },
      8,
      ['2023-06-22', '5228.8']
    ],
    [
      'cbr_sister_CreditOrgInfo_soap12_regions.xml',
      { rows: '//ER' },
      { total: { path: '//@TotalRegions' } },
      89,
      ['89']
    ],
    [
      'cbr_sister_CreditOrgInfo_soap12_scalar_datetime.xml',
      { rows: '//LastUpdateResult' },
      { '.': 'datetime' },
      1,
      ['2025-04-21T23:45:50.58Z']
    ],
    [
      'cbrxmldaily_daily_json_2021-12-31.json',
      { rows: 'Valute/*' },
      { 'name()': 'text', NumCode: 'text', Value: 'decimal', d: day('/Date') },
      34,
      ['AUD', '036', '53.9141', '2021-12-31']
    ],
    [
      'nbp_tableA_2026-03.json',
      { rows: 'rates' },
      { d: day('../effectiveDate'), code: 'text', mid: 'decimal' },
      128,
      ['2026-03-02', 'THB', '0.1146']
    ],
    [
      'worldbank_countries_page1of5.json',
      { rows: '1' },
      { id: 'text', 'region/id': 'text', longitude: 'decimal' },
      50,
      ['ABW', 'LCN', '-70.0167']
    ],
    [
      'cnb_denni_kurz.txt',
      { format: 'csv' },
      { kód: 'text', kurz: { type: 'decimal', decimalMark: ',' } },
      32,
      ['AUD', '17.918']
    ],
    [
      'cbr_EnumValutes_2016_as_csv_cp1251.csv',
      { encoding: 'windows-1251' },
      { char_code: 'text', '#6': 'text' },
      60,
      ['AUD', 'Австралийский доллар']
    ]
  ])('%s gives its rows', async (name, options, fields, count, first) => {
    const rows = await read(name.split('.').at(-1), recording(name), fields, options);
    expect([rows.length, rows[0]]).toEqual([count, first]);
  });

  test('the Czech rates all have three decimals, so their mark must be stated', async () => {
    expect(await read('csv', recording('cnb_denni_kurz.txt'), { kurz: 'decimal' })).toContain(
      'Line 3: kurz: “17,918” can be read'
    );
  });

  test('the bank’s Excel export equals the same history as CSV', async () => {
    const fromExcel = await read('xlsx', recording('history_cbr_USD_1992-2025_export.xlsx'), {
      data: 'date',
      nominal: 'integer',
      curs: 'decimal'
    });
    const fromText = await read('csv', recording('history_cbr_USD_1992-2025.csv'), {
      date: 'date',
      nominal: 'integer',
      rate: 'decimal'
    });
    expect(fromText).toHaveLength(7605);
    expect(fromExcel.toReversed()).toEqual(fromText);
  });

  test('the Hungarian bank’s XML is read from the string that holds it', async () => {
    const fields = { d: day('../@date'), '@curr': 'text', '.': 'decimal' };
    const cells = [
      { id: 'source', kind: 'file' },
      { id: 'outer', kind: 'extract', format: 'xml', rows: '//GetExchangeRatesResult', fields: { '.': 'text' } },
      { id: 'inner', kind: 'extract', format: 'xml', rows: '//Rate', fields }
    ];
    const source = recording('mnb_soap_GetExchangeRates_escaped_xml.xml');
    const rows = (await runNotebook(notebook(cells), { files: { source } })).rows('inner');
    expect([rows.length, rows[0]]).toEqual([160, ['2025-03-28', 'AUD', '235.26']]);
  });
});
