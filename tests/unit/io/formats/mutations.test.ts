import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { LoadbookError } from '$lib/core/error';
import { FORMATS, isSheetFormat } from '$lib/io/formats';
import { unpacked } from '$lib/io/formats/archive';
import { UNATTENDED } from '$lib/io/formats/bytes';
import { windowsOf } from '$lib/io/formats/windows';
import {
  biff,
  longs,
  odf,
  ods,
  openDocumentXml,
  record,
  shorts,
  wide,
  xls,
  xml2003,
  xmlCell
} from '../../../support/other-workbooks';
import { rowsOf } from '../../../support/workbook';

/** Set LOADBOOK_MUTATIONS for a longer search. */
const RUNS = Number(process.env.LOADBOOK_MUTATIONS ?? 100);

const CSV = Buffer.from('day,amount\n2025-03-01,9.13\n2025-03-02,5.10\n');
const ODF = {
  S:
    odf.row([
      odf.text('a<text:s text:c="2"/>b', 'table:number-rows-spanned="2"'),
      odf.number(7, '007', 'table:number-columns-repeated="2"')
    ]) +
    odf.row(
      [
        odf.cell('office:value-type="time" office:time-value="PT10H"'),
        odf.cell('office:value-type="date" office:date-value="2025-03-01T10:00:00.12345"')
      ],
      'table:number-rows-repeated="2"'
    )
};
const XLS = xls(
  {
    S: [
      biff.level(1, 1),
      biff.shared(0, 0, 0),
      biff.text(0, 1, 'b'),
      biff.number(1, 0, 45_717, 'date'),
      biff.packed(1, 1, 6, 7),
      biff.formula(2, 0, [0, 0]),
      record(0x207, shorts(1), wide('x')),
      biff.merge(1, 2, 1, 2)
    ]
  },
  { globals: [record(0xfc, longs(1, 1), shorts(2), [0], 'a'), record(0x3c, wide('я'))] }
);

/** A file, and whether its format can tell any change, or else only that it is cut off. */
const FILES = [
  ['an .xls file', 'xlsx', XLS, 'cut'],
  ['an .ods file', 'xlsx', ods(ODF), 'any'],
  ['a flat OpenDocument', 'xlsx', openDocumentXml(ODF), 'cut'],
  [
    'XML 2003',
    'xlsx',
    xml2003({
      S: `<Row ss:Index="2">${xmlCell('Number', 7, 'ss:MergeDown="1" ss:StyleID="date"')}${xmlCell('DateTime', '1900-01-02T00:00:00')}</Row>`
    }),
    'cut'
  ],
  [
    'a page',
    'html',
    '<html><body><table><caption>c</caption><tfoot><tr><td>f</tfoot><tr><td rowspan=2>a&nbsp;b</td><td colspan="2" x:num="1.5">2<sup>1</sup></td></tr><tr><td><table><tr><td>9,13</table></table></body></html>',
    'cut'
  ],
  [
    'a statement',
    '1c',
    '1CClientBankExchange\r\nВерсияФормата=1.03\r\nСекцияДокумент=Ордер\r\nСумма=9.13\r\nКонецДокумента\r\nКонецФайла',
    'cut'
  ],
  ['a JSON table', 'json', '{"rows":[[0,[1]]],"columns":["a",{"name":"b"}],"data":[[1,2],[3,[4]]]}', 'cut'],
  ['JSON Lines', 'json', '{"a":1}\n[2]\n{"a":3}\n', 'none'],
  ['a gzip', 'csv', gzipSync(CSV), 'any'],
  ['a zip', 'csv', zipSync({ 'a.csv': CSV }, { mtime: '2025-03-01' }), 'any']
] as const;

const treeOf = ({ name, text, children }) => [name, children?.length ? children.map(treeOf) : text];

/** All that the reader gives, or undefined for a refusal in words. Any other error fails the test. */
async function outcome(format, bytes) {
  try {
    const read = [];
    if (isSheetFormat(format)) {
      const { readSheets } = await FORMATS[format].reader();
      for (const sheet of await readSheets(await unpacked({ bytes }, UNATTENDED), { wanted: [] }, UNATTENDED))
        read.push(await rowsOf(sheet));
    } else for await (const { top } of windowsOf({ bytes }, format, UNATTENDED)) read.push(treeOf(top));
    return read;
  } catch (error) {
    if (!(error instanceof LoadbookError)) throw error;
  }
}

/** The first bytes stay, since a file without its signature is of another format. */
function mutationsOf(file) {
  const at = fc.noBias(fc.integer({ min: 4, max: file.length - 1 }));
  const byte = fc.oneof(fc.constantFrom(0, 1, 2, 3, 0xfe, 0xff, ...Buffer.from('9<>"=\n')), fc.nat(255));
  const edit = fc.oneof(
    { weight: 6, arbitrary: fc.tuple(at, byte).map(([start, value]) => [start, start + 1, Buffer.of(value)]) },
    fc.tuple(at, fc.nat(5)).map(([start, value]) => [start, start + 4, longs(value - 2)]),
    fc.tuple(at, fc.nat(20)).map(([start, length]) => [start, start + length, Buffer.of()]),
    fc.tuple(at, at, fc.nat(60)).map(([start, from, length]) => [start, start, file.subarray(from, from + length)])
  );
  const apply = (bytes, [start, end, put]) => Buffer.concat([bytes.subarray(0, start), put, bytes.subarray(end)]);
  return {
    changed: fc.array(edit, { minLength: 1, maxLength: 4 }).map((edits) => edits.reduce(apply, file)),
    cut: at.map((end) => file.subarray(0, end))
  };
}

test.each(FILES)(
  '%s that is damaged is refused in words, or read right as far as its format can tell',
  async (_, format, source, tells) => {
    const file = Buffer.from(source);
    const whole = await outcome(format, file);
    expect(whole).toBeDefined();
    const { changed, cut } = mutationsOf(file);
    const law = (mutations, isTold, numRuns) =>
      fc.assert(
        fc.asyncProperty(mutations, async (bytes) => {
          const read = await outcome(format, bytes);
          if (isTold) expect(read ?? whole).toEqual(whole);
        }),
        { seed: 17, numRuns }
      );
    await law(changed, tells === 'any', RUNS);
    await law(cut, tells !== 'none', Math.min(RUNS / 2, 4 * file.length));
  }
);
