import { expect, test } from 'vitest';
import { readClipboard } from '$lib/io/formats/clipboard/read';
import { writeClipboard } from '$lib/io/formats/clipboard/write';
import { Batch } from '$lib/table/batch';

test.each([
  ['rows that end in CRLF', 'a\t1\r\nb\t\r\n', '[["a","1"],["b",null]]'],
  ['a cell of several lines', 'a\t"x\n""y"""\t1\r\n', '[["a","x\\n\\"y\\"","1"]]'],
  ['quotes that are part of a name', '"Acme"\t"Ромашка" ООО\t5"\r\n', '[["\\"Acme\\"","\\"Ромашка\\" ООО","5\\""]]'],
  ['ditto marks', 'a\t"\t1\r\nb\t"\t2\r\n', '[["a","\\"","1"],["b","\\"","2"]]'],
  ['an empty cell in one column', '1\n\n3\n', '[["1"],[null],["3"]]'],
  ['short rows, spaces and a guard', " a \t'=1\nb", '[["a","=1"],["b",null]]']
])('a copied range is split: %s', (_, plain, rows) => expect(readClipboard({ plain }).rows).toEqual(JSON.parse(rows)));

test('a copy from a grid keeps its exact values, unless its text was changed since', () => {
  const columns = [{ name: 'a', type: 'text' } as const];
  const rows = [[' x\ny '], [''], [null]];
  const { plain, html } = writeClipboard(columns, [Batch.fromRows(columns, rows)], 'en', 'UTC');
  expect(readClipboard({ plain: plain.replace(/\r?\n/g, '\r\n'), html })).toEqual({ columns, rows });
  expect(readClipboard({ plain: 'edited', html })).toEqual({ rows: [['edited']] });
});
