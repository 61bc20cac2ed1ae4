import fc from 'fast-check';
import { expect, test } from 'vitest';
import { UNATTENDED } from '$lib/io/formats/bytes';
import { readSheets } from '$lib/io/formats/csv/read';
import { rowsOf } from '../../../support/workbook';
import { read } from './read';

async function readDelimited(text, wanted) {
  const [sheet] = await readSheets({ bytes: Buffer.from(text) }, { wanted }, UNATTENDED);
  return { delimiter: sheet.delimiter, rows: await rowsOf(sheet) };
}

const FIELDS = { code: 'text', day: 'date', amount: 'decimal' };
const ROWS = [
  ['007', '2024-12-31', '1234.5'],
  ['010', '2025-01-02', '-0.25']
];
const CLEAN = 'code,day,amount\n007,2024-12-31,1234.50\n010,2025-01-02,-0.25\n';

test.each([
  ['a clean file', CLEAN],
  ['semicolons and decimal commas', 'code;day;amount\r\n007;31.12.2024;1\u00a0234,50\r\n010;02.01.2025;-0,25'],
  ['tabs', CLEAN.replaceAll(',', '\t')],
  ['pipes', CLEAN.replaceAll(',', '|')],
  ['a byte-order mark before a quote', `\ufeff${CLEAN.replace('code', '"code"')}`],
  ['UTF-16 with its mark', Buffer.from(`\ufeff${CLEAN}`, 'utf16le')],
  ['big-endian UTF-16 with its mark', Buffer.from(`\ufeff${CLEAN}`, 'utf16le').swap16()],
  ['mixed line ends', CLEAN.replace('\n', '\r').replace('\n', '\r\n')],
  ['a title', `Amounts, as of 2025; draft\ncode\n\n${CLEAN}`],
  ['empty rows', CLEAN.replaceAll('\n', '\n,,\n \n')],
  ['headings in another case, with spaces', CLEAN.replace('code,day,amount', ' CODE ,Day\u00a0,Amount')],
  ['a delimiter after each row', CLEAN.replace(/(\d)\n/g, '$1,\n')],
  ['Excel’s sep line', `sep=:\n${CLEAN.replaceAll(',', ':')}`],
  ['quotes after spaces', 'code, "day", amount\n="007", "31 Dec 2024","1,234.50"\n010, 2025/01/02, -.25'],
  ['a negative in brackets', CLEAN.replace('-0.25', '(0.25)')],
  ['a trailing minus', CLEAN.replace('-0.25', '0.25-')],
  ['repeated headings', CLEAN.replace('010', 'code,day,amount\n010')]
])('%s gives the same rows', async (_, source) => expect(await read('csv', source, FIELDS)).toEqual(ROWS));

test.each([
  ['Report\ncode,date,amount\n1,2,3', 'Line 2: There is no column “day”. The headings are: code, date, amount.'],
  ['code,day,amount,day\n', 'Two columns are headed “day”. Set the field’s “Column” (path) to "#2" or "#4".'],
  [`${CLEAN}"a\nb",2025-01-03,1\n011,2025-01-03,1,5\n`, 'Line 6: The row “011,2025-01-03,1,5” has 4 values, not 3.'],
  [`${CLEAN}011,2025-01-03`, 'Line 4: The row “011,2025-01-03” has 2 values'],
  [`${CLEAN}"011,2025-01-03,1\n012,2025-01-03,1`, 'Line 4: A quote opens a value and is never closed.'],
  [`${CLEAN}"011,2025-01-03,1\n"012",2025-01-03,1`, 'Line 4: A quoted value is not closed before its next quote.'],
  ['code;day;amount\n\n1;2025-01-03;17.918', 'Line 3: amount: “17.918” can be read as a fraction or as thousands.'],
  ['code,day,amount\n1,2025-01-03,"17,918"', 'a decimal comma (decimalMark)'],
  ['code,day,amount\n1,01/02/2024,1', 'Set the field’s pattern'],
  [Buffer.from(`${CLEAN}Я`).subarray(0, -1), 'The bytes are not utf-8 text.'],
  [Buffer.from(CLEAN, 'utf16le'), 'Set the cell’s encoding'],
  ['<!DOCTYPE html><title>Sign in</title>', 'An HTML page came in place of a table: “Sign in”'],
  ['PK\x03\x04', 'The archive is damaged'],
  ['\n', 'The data is empty']
])('mistake %# names its cause', async (source, words) => expect(await read('csv', source, FIELDS)).toContain(words));

test('a point is the decimal mark between commas; elsewhere the column or the option settles it', async () => {
  expect(await read('csv', 'a,b\n17.918,x', { a: 'decimal' })).toEqual([['17.918']]);
  expect(await read('csv', 'a;b\n17.918;x\n0.5;x', { a: 'decimal' })).toEqual([['17.918'], ['0.5']]);
  expect(await read('csv', 'a;b\n17.918;x', { a: { type: 'decimal', decimalMark: ',' } })).toEqual([['17918']]);
});

test('a total is never read unasked, but a row that only has that name is', async () => {
  const source = `${CLEAN}Итого:,,1234.25\n`;
  expect(await read('csv', source, FIELDS)).toContain('Line 4: “Итого: | 1234.25” looks like a total');
  expect(await read('csv', source, FIELDS, { totals: 'skip' })).toEqual(ROWS);
  expect(await read('csv', source, FIELDS, { totals: 'keep' })).toHaveLength(3);
  expect(await read('csv', `${CLEAN}Subtotal,2025-01-03,1`, FIELDS)).toContain('looks like a total');
  expect(await read('csv', `${CLEAN}Total,2025-01-03,1`, FIELDS)).toHaveLength(3);
});

test('one column with decimal commas is not split', async () => {
  expect(await read('csv', 'a\n1,5\n2,25\n', { a: 'decimal' })).toEqual([['1.5'], ['2.25']]);
});

test('columns can be named by number, with no headings, and closing lines left out', async () => {
  const options = { header: 0, footer: 1 };
  expect(await read('csv', 'a;1\nb;2\nPrinted today', { n: { path: '#2' } }, options)).toEqual([['1'], ['2']]);
});

test.each([
  ['csv', 'a\nMüller', {}],
  ['json', '[{"a":"Müller"}]', { rows: '.' }],
  ['xml', '<?xml version="1.0" encoding="windows-1251"?><r><a>Müller</a></r>', { rows: 'r' }]
])('in %s a byte-order mark outranks a label, and nothing else does', async (format, text, options) => {
  const labelled = (source) => read(format, source, { a: 'text' }, { ...options, encoding: 'iso-8859-1' });
  expect(await labelled(`\ufeff${text}`)).toEqual([['Müller']]);
  expect(await labelled(Buffer.from(`\ufeff${text}`, 'utf16le'))).toEqual([['Müller']]);
  expect(await labelled(Buffer.from(text, 'latin1'))).toEqual([['Müller']]);
  expect(await labelled(Buffer.from(text.replace('Müller', '××××'), 'latin1'))).toEqual([['××××']]);
  expect(await labelled(Buffer.from(`\xef\xbb\xbf${text}`, 'latin1'))).toContain('the byte-order mark of utf-8');
});

test('a long whole number that a spreadsheet has rounded is refused, and other exponents are read', async () => {
  const one = (value, type) => read('csv', `a;b\n${value};x`, { a: type });
  expect(await one('4,07028E+19', 'integer')).toContain('Line 2: a: “4,07028E+19” is a long number that');
  expect(await one('7.70708E+11', 'integer')).toContain('its last digits are lost');
  expect(await one('1,5E+3', 'integer')).toEqual([['1500']]);
  expect(await one('7,70708389312E+11', 'integer')).toEqual([['770708389312']]);
  expect(await one('2,5E+12', 'decimal')).toEqual([['2500000000000']]);
});

test.each([
  ['name;sum\n"Ромашка" ООО;9,13\nМак;5,10\nЛютик;1,5', ';'],
  ['Выписка\n\nn;name;sum\n1;"Ромашка" ООО, Тверь;9,13\n2;Мак, Клин;5,10', ';'],
  [`name;sum\n${'Мак;5,10\n'.repeat(30)}Мак;филиал;5,10\nКонец\n`, ';'],
  ['Мак;5,10;x\nЛютик;1,5;y', ';'],
  ['"a;b","c;d"\n"e;f","g;h"', ','],
  ['name,tags\nx,a;b\ny,c;d', ','],
  ['1,2\n3,4', ','],
  ['sum\n1,5\n2,25\n3,5', ';']
])('with no fields yet, the delimiter of %j is %j', async (text, expected) => {
  expect((await readDelimited(text, [])).delimiter).toBe(expected);
});

test('quotes in a name that is not quoted stay as typed, wherever the file is cut into pieces', async () => {
  const names = ['ООО "Ромашка"', '"Лютик" ООО', '"Мак" и "Ко"', '"Мак"-2', 'Труба 5"'];
  const block = `${names.map((name) => `${name};1\n`).join('')}"a;""b"" c\n""d"" e";1\n`;
  const rows = await read('csv', `name;sum\n${block.repeat(700)}`, { name: 'text' });
  expect(rows.flat()).toEqual(
    Array(700)
      .fill([...names, 'a;"b" c\n"d" e'])
      .flat()
  );
});

test.each(['"Мак, Тверь" ООО,1', '"ООО "Мак"",1', '"Мак" "Ко,1'])('the quotes of %s are a mistake', async (line) =>
  expect(await read('csv', `name,sum\n${line}\nx,2\n`, { name: 'text' })).toMatch(/^Line 2: A quote/)
);

test('any table comes back from its quoted text', async () => {
  const cell = fc.string({ unit: fc.constantFrom(...'ab,;|\t"\n я'), maxLength: 5 }).map((text) => `<${text}>`);
  const table = fc.array(fc.tuple(cell, cell), { maxLength: 6 });
  await fc.assert(
    fc.asyncProperty(
      table,
      fc.constantFrom(...',;\t|'),
      fc.constantFrom('\n', '\r\n', '\r'),
      async (rows, delimiter, end) => {
        const all = [['x', 'y'], ...rows];
        const text = all.map((row) => row.map((each) => `"${each.replaceAll('"', '""')}"`).join(delimiter)).join(end);
        expect((await readDelimited(text, ['x', 'y'])).rows.map(({ cells }) => cells)).toEqual(all);
      }
    ),
    { seed: 1, numRuns: 200 }
  );
});
