import fc from 'fast-check';
import { expect, test } from 'vitest';
import { excelCsv, STANDARD_CSV, writeCsv } from '$lib/io/formats/csv/write';
import { batchesOf } from '../../../support/datasets';

function csv(types, rows, dialect = STANDARD_CSV) {
  const columns = types.map((type) => ({ name: type, type }));
  return [...writeCsv(columns, batchesOf(columns, rows), dialect)].join('');
}

const TYPES = ['text', 'decimal', 'date', 'datetime', 'boolean'];
const ROW = ['a.b', '-12.5', '2024-12-31', '2024-12-31T09:00:00Z', null];

test('the standard preset has commas, points and CRLF', () => {
  expect(csv(TYPES, [ROW])).toBe(
    'text,decimal,date,datetime,boolean\r\na.b,-12.5,2024-12-31,2024-12-31T09:00:00Z,\r\n'
  );
});

test('the Excel preset has a byte-order mark, and the locale’s separator and decimal mark', () => {
  expect(csv(TYPES, [ROW], excelCsv('ru-RU'))).toBe(
    '\ufefftext;decimal;date;datetime (UTC);boolean\r\na.b;-12,5;2024-12-31;2024-12-31 09:00:00;\r\n'
  );
  expect(csv(['text', 'decimal'], [['a', '1.5']], excelCsv('en-US'))).toBe('\ufefftext,decimal\r\na,1.5\r\n');
});

test.each([
  ['=1+1', "'=1+1"],
  ['-12.50', "'-12.50"],
  ['+7', "'+7"],
  ['@SUM(A1)', "'@SUM(A1)"],
  [' =1', "' =1"],
  ['=1\n+2', `"'=1\n+2"`],
  ['a=1', 'a=1']
])('the text %j is written %j', (text, field) => expect(csv(['text'], [[text]])).toBe(`text\r\n${field}\r\n`));

test('a row of one empty field is not an empty line', () => expect(csv(['text'], [[null]])).toBe('text\r\n""\r\n'));

test('no row is lost between chunks', () => {
  const numbers = Array.from({ length: 4001 }, (_, index) => String(index));
  const rows = numbers.map((number) => [number]);
  expect(csv(['integer'], rows)).toBe(`integer\r\n${numbers.join('\r\n')}\r\n`);
});

test('an RFC 4180 reader gets every text back', () => {
  const texts = fc.string({ unit: fc.constantFrom(...'",;\r\n\t я=') }).map((text) => `a${text}`);
  fc.assert(
    fc.property(fc.array(fc.tuple(texts, texts)), (rows) => {
      const fields = csv(['text', 'text'], rows).matchAll(/(?:"((?:[^"]|"")*)"|([^",\r\n]*))(?:,|\r\n)/gy);
      const read = [...fields].map(([, quoted, plain]) => plain ?? quoted.replaceAll('""', '"'));
      expect(read).toEqual(['text', 'text', ...rows.flat()]);
    }),
    { seed: 6 }
  );
});
