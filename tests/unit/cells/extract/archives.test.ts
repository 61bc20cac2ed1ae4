import { gzipSync } from 'node:zlib';
import { strToU8, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { unpacked } from '$lib/io/formats/archive';
import { readRange, SMALL_FILE_BYTES, StreamedBytes, UNATTENDED } from '$lib/io/formats/bytes';
import { likelyFormat } from '$lib/io/formats/detect';
import { odf, ods, xml2003, xmlCell } from '../../../support/other-workbooks';
import { workbook } from '../../../support/workbook';
import { read } from './read';

const zip = (bytes) => zipSync({ 'in/': new Uint8Array(), 'in/data': bytes, '__MACOSX/in/._data': strToU8('x') });
const SOURCES = [
  ['csv', 'a,b\nx,1'],
  ['json', '[{"a":"x"}]', '.'],
  ['xml', '<r><a>x</a></r>', 'r'],
  ['html', '<table><tr><td>a<tr><td>x</table>'],
  ['1c', '1CClientBankExchange\nСекцияДокумент\nСумма=1\na=x\nКонецДокумента\nКонецФайла', '//СекцияДокумент'],
  ['xlsx', workbook({ S: [['a'], ['x']] })],
  ['xlsx', ods({ S: odf.row([odf.text('a')]) + odf.row([odf.text('x')]) })],
  ['xlsx', xml2003({ S: `<Row>${xmlCell('String', 'a')}</Row><Row>${xmlCell('String', 'x')}</Row>` })]
];

describe.each([
  ['zip', zip],
  ['gzip', gzipSync]
])('a %s', (_, pack) => {
  test.each(SOURCES.map(([format, source, rows]) => ({ format, source, rows })))(
    'of one $format file is recognized and read as that file',
    async ({ format, source, rows }) => {
      const bytes = pack(Buffer.from(source));
      expect([await likelyFormat({ bytes }), await likelyFormat({ bytes: Buffer.from(source) })]).toEqual([
        format,
        format
      ]);
      expect(await read(format, bytes, { a: 'text' }, { rows })).toEqual([['x']]);
    }
  );

  test('that is cut off or changed is refused', async () => {
    const bytes = Buffer.from(pack(Buffer.from(`a\n${[...Array(200).keys()].join('\n')}`)));
    const changed = Buffer.from(bytes).fill(bytes[200] ^ 1, 200, 201);
    for (const damaged of [bytes.subarray(0, 200), changed])
      expect(await read('csv', damaged, { a: 'text' })).toContain('The archive is damaged');
  });

  test('of a large file is unpacked for each pass, which Cancel stops', async () => {
    const source = Buffer.alloc(SMALL_FILE_BYTES + 100_000, '0123456789\n');
    const { bytes } = await unpacked({ bytes: pack(source) }, UNATTENDED);
    expect(bytes).toBeInstanceOf(StreamedBytes);
    expect(source.subarray(40_000, -7).equals(await readRange(bytes, 40_000, source.length - 7))).toBe(true);
    const cancelled = { yieldToEventLoop: () => Promise.reject(new Error('Cancelled')) };
    await expect(drain(bytes.chunks(cancelled))).rejects.toThrow('Cancelled');
  });
});

async function drain(chunks) {
  for await (const chunk of chunks) void chunk;
}

/** A zip of one file, with a number in its directory entry changed. */
function zipWith(offset, value, size = 2) {
  const bytes = Buffer.from(zipSync({ a: strToU8('a\nx') }));
  bytes.writeUIntLE(value, bytes.indexOf('PK\x01\x02') + offset, size);
  return bytes;
}

test.each([
  [zipSync({ 'a.csv': strToU8('a'), 'b.csv': strToU8('b') }), 'several files (2): a.csv, b.csv'],
  [zipSync({ 'a/': new Uint8Array() }), 'no files'],
  [zipWith(8, 1), 'has a password'],
  [zipWith(10, 14), 'other than Deflate'],
  [zipWith(24, 2 ** 31, 4), 'larger than the limit'],
  [workbook({ S: [['a']] }), 'set the format to xlsx']
])('archive %# is refused with its cause', async (file, words) =>
  expect(await read('csv', file, { a: 'text' })).toContain(words)
);
