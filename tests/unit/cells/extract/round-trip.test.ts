import fc from 'fast-check';
import { expect, test } from 'vitest';
import { excelCsv, STANDARD_CSV, writeCsv } from '$lib/io/formats/csv/write';
import { writeXlsx } from '$lib/io/formats/xlsx/write';
import { decimal } from '$lib/core/values/decimal';
import { batchesOf } from '../../../support/datasets';
import { read } from './read';

const FIELDS = { id: 'integer', '+name': 'text', note: 'text', amount: 'decimal', day: 'date', paid: 'boolean' };
const COLUMNS = Object.entries(FIELDS).map(([name, type]) => ({ name, type }));

// Reading trims a value, so these are the texts that a load can have stored.
const text = fc
  .string({ unit: fc.constantFrom(...`''=+-@＝"",;|\t\n 07aя`), maxLength: 5 })
  .map((each) => each.trim() || null);
const amount = fc.integer({ min: -1e9, max: 1e9 }).map((cents) => decimal(`${cents}e-2`));
const day = fc.constantFrom('2024-02-01', '1999-12-31');
const table = fc
  .array(fc.tuple(text, text, fc.option(amount), fc.option(day), fc.option(fc.boolean())), { maxLength: 8 })
  .map((rows) => rows.map((row, index) => [String(index + 1), ...row]));

test.each([
  ['standard CSV', 'csv', (rows) => [...writeCsv(COLUMNS, batchesOf(COLUMNS, rows), STANDARD_CSV)].join('')],
  [
    'CSV for Russian Excel',
    'csv',
    (rows) => [...writeCsv(COLUMNS, batchesOf(COLUMNS, rows), excelCsv('ru-RU'))].join('')
  ],
  ['a workbook', 'xlsx', (rows) => Buffer.concat([...writeXlsx(COLUMNS, batchesOf(COLUMNS, rows), 'Sheet')])]
])('a table exported as %s loads back the same', (_, format, write) =>
  fc.assert(
    fc.asyncProperty(table, async (rows) => {
      expect(await read(format, write(rows), FIELDS)).toEqual(rows);
    }),
    { seed: 14, numRuns: 60 }
  )
);

test('a long whole number that ends in zeros comes back from a workbook', async () => {
  const rows = [['4276123456789010'], ['40702810400000000000']];
  const columns = [{ name: 'id', type: 'integer' }];
  const file = Buffer.concat([...writeXlsx(columns, batchesOf(columns, rows), 'Sheet')]);
  expect(await read('xlsx', file, { id: 'integer' })).toEqual(rows);
});

test('only the apostrophe that guards a formula is taken off', async () => {
  const rows = await read('csv', "a\n'+70001234567\n''=1\n't Hooft\n'007\n+7", { a: 'text' });
  expect(rows.flat()).toEqual(['+70001234567', "'=1", "'t Hooft", "'007", '+7']);
});
