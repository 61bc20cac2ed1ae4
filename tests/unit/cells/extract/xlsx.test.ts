import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import writeExcel from 'write-excel-file/node';
import { number, workbook } from '../../../support/workbook';
import { read } from './read';

const column = (cells, field, options?) =>
  read('xlsx', workbook({ S: [['a'], ...cells.map((cell) => [cell])] }, options), { a: field });

test('a workbook from another writer is read below its title', async () => {
  const day = { value: new Date('2024-12-31T00:00:00Z'), format: 'dd/mm/yyyy' };
  const file = await writeExcel([
    ['Rates'],
    [],
    [null, ' Code ', 'DAY', 'rate'],
    [null, '007 & <b>', day, 17.918]
  ]).toBuffer();
  expect(await read('xlsx', file, { code: 'text', day: 'date', rate: 'decimal' })).toEqual([
    ['007 & <b>', '2024-12-31', '17.918']
  ]);
});

test('a number is what Excel shows, whatever the decimal mark of the texts beside it', async () => {
  const cells = [
    number('72.937899999999999'),
    number('4.63812E-5'),
    number('17.918', 'money'),
    '1 234,5',
    number('9007199254740993')
  ];
  expect((await column(cells, { type: 'decimal', decimalMark: ',' })).flat()).toEqual([
    '72.9379',
    '0.0000463812',
    '17.918',
    '1234.5',
    '9007199254740993'
  ]);
});

test.each([
  ['000', '36', '036'],
  ['000', '12345', '12345'],
  ['000000;@', '123', '000123'],
  ['000\\-000\\-000\\ 00', '1234567890', '012-345-678 90'],
  ['[$-419]"INV-"0000', '42', 'INV-0042'],
  ['[<=99999]00000;00000\\-0000', '2134', '02134'],
  ['[<=99999]00000;00000\\-0000', '21345678', '02134-5678'],
  ['[<=9999999]###\\-####;\\(###\\)\\ ###\\-####', '4951234567', '(495) 123-4567'],
  ['000', '1.5', '1.5'],
  ['0.00', '5', '5'],
  ['#,##0', '1234', '1234'],
  ['#\\ ##0', '1234', '1234'],
  ['0" шт"', '5', '5'],
  ['00%', '5', '5']
])('under the format %s, %s is the text %s and the same number', async (code, value, text) => {
  const file = workbook({ S: [['a'], [number(value, 'code')]] }, { code });
  expect(await read('xlsx', file, { a: 'text', b: { path: 'a', type: 'decimal' } })).toEqual([[text, value]]);
});

test.each(['4.0702810400000003E+19', '4276123456789010'])('%s has lost digits, so it is no id', async (value) => {
  for (const type of ['text', 'integer']) expect(await column([number(value)], type)).toContain('digits are lost');
  expect((await column([number(value)], 'decimal'))[0][0]).toMatch(/^(407028104|427612345678901)0+$/);
});

test('cells are read in any spelling that the format allows', async () => {
  const truths = ['1', 'true', '0', 'false'].map((text) => ({ attributes: 't="b"', xml: `<v>${text}</v>` }));
  expect((await column(truths, 'boolean')).flat()).toEqual([true, true, false, false]);
  expect(await column([{ attributes: 't="inlineStr"', xml: '<f>"x"</f><v>x</v>' }], 'text')).toEqual([['x']]);
  const parts = unzipSync(
    workbook({
      S: [
        ['a', 'b'],
        [null, 5]
      ]
    })
  );
  parts['xl/worksheets/s0.xml'] = strToU8(strFromU8(parts['xl/worksheets/s0.xml']).replace('"B2"', '"b2"'));
  expect(await read('xlsx', zipSync(parts), { a: 'text', b: 'text' })).toEqual([[null, '5']]);
});

test('zeros that stand in for results are refused, and results that are zero are read', async () => {
  const results = (...values) => values.map((value) => ({ attributes: '', xml: `<f>B1</f><v>${value}</v>` }));
  const left = { settings: '<calcPr fullCalcOnLoad="1"/>' };
  expect(await column([7, ...results(0, 0)], 'decimal', left)).toContain('row 3: a: The cell has a formula that');
  expect(await column([0, ...results(0, 5)], 'decimal', left)).toEqual([['0'], ['0'], ['5']]);
  expect(await column(results(0, 0), 'decimal')).toEqual([['0'], ['0']]);
  expect(await column([{ attributes: 't="str"', xml: '<f>""</f><v></v>' }, 'x'], 'text')).toEqual([['x']]);
});

test('a name or a date that is merged down is in each row, and an amount in the first', async () => {
  const rows = [
    ['client', 'day', 'no', 'fee', 'item'],
    ['Alfa', number('45657', 'date'), 17, 100, 'a'],
    [null, null, null, null, 'b'],
    ['hidden', null, null, 100, 'c'],
    [null, null, 18, 5, 'd']
  ];
  const file = workbook({ S: rows }, { merged: ['A2:A4', 'B2:B3', 'C2:C4', 'D2:D4'] });
  expect(await read('xlsx', file, { client: 'text', day: 'date', no: { merged: 'repeat' }, fee: 'decimal' })).toEqual([
    ['Alfa', '2024-12-31', '17', '100'],
    ['Alfa', '2024-12-31', '17', null],
    ['Alfa', null, '17', null],
    [null, null, '18', '5']
  ]);
});

test('a merged whole number is an id in the first column, an amount after the row’s own cells, and else in doubt', async () => {
  const rows = [
    ['no', 'order', 'item', 'boxes'],
    [17, 501, 'a', 3],
    [null, null, 'b', null]
  ];
  const file = workbook({ S: rows }, { merged: ['A2:A3', 'B2:B3', 'D2:D3'] });
  expect(await read('xlsx', file, { no: 'integer', boxes: 'integer' })).toEqual([
    ['17', '3'],
    ['17', null]
  ]);
  expect(await read('xlsx', file, { order: 'integer' })).toContain('3: order is a number that is merged down');
  expect(await read('xlsx', file, { order: { type: 'integer', merged: 'repeat' } })).toEqual([['501'], ['501']]);
});

test.each([100, 99.5, '1 234,50'])('a merged amount of %j is not repeated for being read as text', async (fee) => {
  const rows = [
    ['no', 'code', 'item', 'fee'],
    [17, '007', 'a', fee],
    [null, null, 'b', null]
  ];
  const file = workbook({ S: rows }, { merged: ['A2:A3', 'B2:B3', 'D2:D3'] });
  expect(await read('xlsx', file, { fee: 'text' })).toContain('counts once (merged: once)');
  expect(await read('xlsx', file, { no: 'text', code: 'text', fee: { merged: 'once' } })).toEqual([
    ['17', '007', String(fee)],
    ['17', '007', null]
  ]);
});

test('a heading that is merged down, or a value merged across, is not repeated', async () => {
  const file = workbook({ S: [['a', 'b'], [null, 'x'], ['wide']] }, { merged: ['A1:A2', 'A3:B3'] });
  expect(await read('xlsx', file, { a: 'text', b: 'text' })).toEqual([['wide', null]]);
});

test('a flipped bit never changes a value', async () => {
  const parts = unzipSync(
    workbook({
      S: [
        ['a', 'b'],
        [48259.67, number('45657', 'date')]
      ]
    })
  );
  const file = Buffer.from(zipSync(parts, { level: 0, mtime: '2025-01-01' }));
  const flipped = (at) =>
    read(
      'xlsx',
      file.map((byte, index) => byte ^ Number(index === at)),
      { a: 'text', b: 'text' }
    );
  expect(await flipped(file.indexOf('48259'))).toContain('do not match their checksum');
  for (const at of [file.indexOf('numFmtId="14"') + 11, file.lastIndexOf('styles.xml'), file.lastIndexOf('sharedS')])
    expect(await flipped(at)).toContain('The workbook is damaged');
});

test('date cells need no pattern, in either of Excel’s calendars', async () => {
  const cells = [number('45657', 'date'), number('45657.999305555553', 'russianDate'), '01/02/2024'];
  expect((await column(cells, { type: 'date', pattern: 'dd/MM/yyyy' })).flat()).toEqual([
    '2024-12-31',
    '2024-12-31',
    '2024-02-01'
  ]);
  expect(await column([number('44195', 'date')], 'date', { from1904: true })).toEqual([['2024-12-31']]);
  expect(await column([number('45657.999305555553', 'datetime')], 'text')).toEqual([['2024-12-31T23:59:00']]);
});

test.each([
  [{ attributes: 't="e"', xml: '<f>1/0</f><v>#DIV/0!</v>' }, 'Sheet “S”, row 3: a: The cell shows the error #DIV/0!'],
  [{ attributes: '', xml: '<f>1+1</f>' }, 'a formula that was never calculated'],
  [{ attributes: 't="str"', xml: '<f>1+1</f>' }, 'a formula that was never calculated']
])('a cell with no value of its own is never taken for empty', async (cell, words) =>
  expect(await column([1, cell], 'decimal')).toContain(words)
);

test('the sheet is the visible one with the headings, or the one named', async () => {
  const sheets = { Notes: [['Read me']], '.Old': [['a'], ['old']], Jan: [['a'], ['jan']] };
  expect(await read('xlsx', workbook(sheets), { a: 'text' })).toEqual([['jan']]);
  const two = workbook({ ...sheets, Feb: [['a'], ['feb']] });
  expect(await read('xlsx', two, { a: 'text' })).toContain('Several sheets could be meant: Jan, Feb. Choose one');
  expect(await read('xlsx', two, { a: 'text' }, { sheet: 'feb' })).toEqual([['feb']]);
  expect(await read('xlsx', two, { a: 'text' }, { sheet: 'Mar' })).toContain('has no sheet “Mar”');
});

test('a long sheet loses no row between batches', async () => {
  const texts = Array.from({ length: 8000 }, (_, index) => `row ${index}`);
  expect((await column(texts, 'text')).flat()).toEqual(texts);
});

test('an archive past the limit is refused unopened, and one that understates its size is not inflated', async () => {
  const stating = (size) => {
    const zip = Buffer.from(zipSync({ '_rels/.rels': new Uint8Array(1_000_000) }));
    zip.writeUInt32LE(size, zip.indexOf('PK\x01\x02') + 24);
    return read('xlsx', zip, { a: 'text' });
  };
  expect(await stating(1025 * 1024 * 1024)).toContain('larger than the limit of 1,024 MB');
  expect(await stating(1000)).toContain('The workbook is damaged');
});

test.each([
  ['a,b', 'This is not an Excel workbook'],
  [zipSync({ 'a.txt': new Uint8Array(1) }), 'This is not an Excel workbook'],
  [Buffer.from('d0cf11e0', 'hex'), 'damaged or cut off'],
  [workbook({ S: [['a']] }).subarray(0, 500), 'damaged or cut off']
])('file %# is named for what it is', async (file, words) =>
  expect(await read('xlsx', file, { a: 'text' })).toContain(words)
);
