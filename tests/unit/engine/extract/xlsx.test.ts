import { zipSync } from 'fflate';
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

test('zeros that a format adds survive in text', async () => {
  expect((await column([number('36', 'code'), '008'], 'text')).flat()).toEqual(['036', '008']);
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
  [{ attributes: '', xml: '<f>1+1</f>' }, 'a formula that was never calculated']
])('a cell with no value of its own is never taken for empty', async (cell, words) =>
  expect(await column([1, cell], 'decimal')).toContain(words)
);

test('the sheet is the visible one with the headings, or the one named', async () => {
  const sheets = { Notes: [['Read me']], '.Old': [['a'], ['old']], Jan: [['a'], ['jan']] };
  expect(await read('xlsx', workbook(sheets), { a: 'text' })).toEqual([['jan']]);
  const two = workbook({ ...sheets, Feb: [['a'], ['feb']] });
  expect(await read('xlsx', two, { a: 'text' })).toContain('Several sheets could be meant: Jan, Feb. Set sheet');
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
  expect(await stating(101 * 1024 * 1024)).toContain('larger than the limit of 100 MB');
  expect(await stating(1000)).toContain('The workbook is damaged');
});

test.each([
  ['a,b', 'This is not an Excel workbook'],
  [zipSync({ 'a.txt': new Uint8Array(1) }), 'This is not an Excel workbook'],
  [Buffer.from('d0cf11e0', 'hex'), 'one with a password'],
  [workbook({ S: [['a']] }).subarray(0, 500), 'damaged or cut off']
])('file %# is named for what it is', async (file, words) =>
  expect(await read('xlsx', file, { a: 'text' })).toContain(words)
);
