import { describe, expect, test } from 'vitest';
import { documentExtractor } from '$lib/cells/extract/document-extractor';
import { UNATTENDED } from '$lib/io/formats/bytes';
import { withRereading } from '$lib/io/formats/content';
import { rawText } from '$lib/io/formats/sheet';
import { read } from './read';

const causeOf = (reason) => (reason.values?.cause ? causeOf(reason.values.cause) : reason);
const fieldsAt = (paths) => paths.map((path, at) => ({ name: `f${at}`, path, type: 'text' }));

/** Each row as its values joined, or the code of the cause of failure. */
function rowsOf(source, rows, paths, windowSize) {
  const extract = documentExtractor('json', rows, fieldsAt(paths), { windowSize });
  const content = { bytes: Buffer.from(source) };
  return withRereading(async () => {
    const found = [];
    for await (const { count, columns } of extract(content, UNATTENDED))
      for (let at = 0; at < count; at++) found.push(columns.map((column) => rawText(column?.[at])).join());
    return found.join(' ');
  }).catch(({ reason }) => causeOf(reason).code);
}

describe.each([
  ['JSON Lines', '{"a":1,"b":"x"}\r\n\n{"a":2.50}\n', '.', ['a', 'b'], '1,x 2.50,'],
  ['JSON Lines of arrays', '[1,"x"]\n[2,"y"]', '.', ['0', '1'], '1,x 2,y'],
  ['JSON Lines with lists', '{"d":1,"l":[{"a":3},{"a":4}]}\n{"d":2,"l":[{"a":5}]}', 'l', ['../d', 'a'], '1,3 1,4 2,5'],
  ['JSON Lines cut off', '{"a":1}\n{"a":2', '.', ['a'], 'json.cutOff'],
  ['JSON Lines with a stray value', '{"a":1}\n{"a":2}\n7', '.', ['a'], 'json.malformed'],
  [
    'columns and data',
    '{"h":{"columns":["B","a"],"data":[[1,"x"],[null,"y"]]}}',
    'h/data',
    ['a', 'b', '1'],
    'x,1,x y,,y'
  ],
  [
    'columns after the data',
    '{"data":[[1,"x"],[2,"y"],[3,"z"]],"columns":["b","a"]}',
    'data',
    ['a', 'b'],
    'x,1 y,2 z,3'
  ],
  ['columns as objects', '{"fields":[{"name":"b"},{"name":"a"}],"rows":[[1,"x"]]}', 'rows', ['a'], 'x'],
  ['a row that lacks a value', '{"columns":["a","b"],"data":[[1,2],[3]]}', 'data', ['a'], 'json.ragged'],
  ['such a row read by position', '{"columns":["a","b"],"data":[[1,2],[3]]}', 'data', ['0'], '1 3'],
  [
    'parallel arrays',
    '{"v":[5,null,5],"t":["a","b","c"],"u":{"w":[1,2,3]},"k":"K"}',
    't',
    ['.', '../v', '../u/w', '/k'],
    'a,5,1,K b,,2,K c,5,3,K'
  ],
  [
    'parallel arrays in each record',
    '[{"t":["a","b"],"v":[1,2]},{"t":["c"],"v":[3]}]',
    't',
    ['.', '../v'],
    'a,1 b,2 c,3'
  ],
  ['arrays of two lengths', '{"t":["a","b","c"],"v":[5,5]}', 't', ['../v'], 'path.otherLength'],
  ['an array beside a list of objects', '{"t":[{"a":1},{"a":2}],"v":[1,2]}', 't', ['../v'], 'path.severalValues']
])('%s', (_, source, rows, paths, expected) => {
  test(`gives ${expected}, whole and in windows of any size`, async () => {
    for (const size of [Infinity, 1, 2, 3, 5]) expect(await rowsOf(source, rows, paths, size)).toBe(expected);
  });
});

test('JSON Lines in UTF-16 is typed as any JSON is', async () =>
  expect(
    await read('json', Buffer.from('\ufeff{"a":17.918}\n{"a":5.10}\n', 'utf16le'), { a: 'decimal' }, { rows: '.' })
  ).toEqual([['17.918'], ['5.1']]));
