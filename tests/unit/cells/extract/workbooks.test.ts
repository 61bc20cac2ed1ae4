import { describe, expect, test } from 'vitest';
import { UNATTENDED } from '$lib/io/formats/bytes';
import { readSheets } from '$lib/io/formats/workbook/read';
import {
  biff,
  compoundFile,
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
import { read } from './read';

const sheetsOf = (file, encoding?) => readSheets({ bytes: Buffer.from(file), encoding }, { wanted: [] }, UNATTENDED);
const brief = (cell) => (typeof cell === 'object' ? (cell.code ?? `${cell.kind} ${cell.text}`) : cell);
const cellsOf = async (file, encoding?) =>
  (await rowsOf((await sheetsOf(file, encoding))[0])).map(({ cells }) => Array.from(cells, brief));

const HEADINGS = ['name', 'day', 'amount', 'code'];
const odfDay = (day) => odf.cell(`office:value-type="date" office:date-value="${day}"`, 'soon');
const odfSheets = {
  '.Old': odf.row(HEADINGS.map((heading) => odf.text(heading))),
  Data: [
    odf.row(HEADINGS.map((heading) => odf.text(heading))),
    odf.row([
      odf.text('Мак', 'table:number-rows-spanned="2" table:style-name="indented"'),
      odfDay('2025-03-01'),
      odf.number('9.134', '9,13'),
      odf.number(7, '000-007')
    ]),
    '<table:table-row-group>',
    odf.row([
      '<table:covered-table-cell><text:p>covered</text:p></table:covered-table-cell>',
      odfDay('2025-03-02T00:00:00'),
      odf.number('72.937899999999999')
    ]),
    '</table:table-row-group>',
    odf.row([odf.cell('table:number-columns-repeated="16384"')], 'table:number-rows-repeated="1048573"')
  ].join('')
};

/** The same workbook in each kind of file. */
const KINDS = {
  'Excel 97': xls({
    '.Old': HEADINGS.map((heading, at) => biff.text(0, at, heading)),
    Data: [
      biff.level(2, 1),
      biff.number(2, 2, 72.9379),
      ...HEADINGS.map((heading, at) => biff.text(0, at, heading)),
      ...[
        biff.text(1, 0, 'Мак', 'indented'),
        biff.number(1, 1, 45_717, 'date'),
        biff.number(1, 2, 9.134),
        biff.number(1, 3, 7, 'code')
      ],
      ...[biff.text(2, 0, 'covered'), biff.number(2, 1, 45_718, 'date'), biff.merge(1, 2, 0, 0)]
    ]
  }),
  OpenDocument: ods(odfSheets),
  'flat OpenDocument': openDocumentXml(odfSheets),
  'XML 2003': xml2003({
    '.Old': `<Row>${HEADINGS.map((heading) => xmlCell('String', heading)).join('')}</Row>`,
    Data: `<Column ss:Index="4" ss:StyleID="code"/><Row>${HEADINGS.map((heading) => xmlCell('String', heading)).join('')}</Row>
      <Row>${xmlCell('String', '<B>М</B>ак', 'ss:MergeDown="1" ss:StyleID="indented"')}${xmlCell('DateTime', '2025-03-01T00:00:00.000')}
      ${xmlCell('Number', '9.134', 'ss:StyleID="standard"')}${xmlCell('Number', 7)}</Row>
      <Row>${xmlCell('Number', 45_718, 'ss:Index="2" ss:StyleID="date"')}${xmlCell('Number', '72.937899999999999')}</Row>`
  })
};

describe.each(Object.entries(KINDS))('a workbook of %s', (kind, file) => {
  test('gives the dates, whole values, codes and merged cells of its visible sheet', async () =>
    expect(await read('xlsx', file, { name: 'text', day: 'date', amount: 'decimal', code: 'text' })).toEqual([
      ['Мак', '2025-03-01', '9.134', '000-007'],
      ['Мак', '2025-03-02', '72.9379', null]
    ]));

  test('gives the indents and outline levels that it has', async () => {
    const [, first, second] = await rowsOf((await sheetsOf(file))[1]);
    expect([first.indent, second.level]).toEqual([2, kind === 'XML 2003' ? undefined : 1]);
  });

  test('is refused when it is cut off', async () =>
    expect(await read('xlsx', Buffer.from(file).subarray(0, -600), { name: 'text' })).toMatch(/cut off/));
});

describe('an .xls file', () => {
  test('has whole numbers and hundredths packed into 30 bits', async () =>
    expect(
      await cellsOf(xls({ S: [biff.packed(0, 1, (-5 << 2) | 2, (913 << 2) | 3, 0x3ff80000, 0x3ff80001)] }))
    ).toEqual([[undefined, 'number -5', 'number 9.13', 'number 1.5', 'number 0.015']]));

  test('has shared strings that go on in the next record, in another width', async () => {
    const first = record(0xfc, longs(9, 9), shorts(6), [8], shorts(1), 'Bank');
    const globals = [first, record(0x3c, wide(' Я'), shorts(0)), record(0x3c, shorts(0), shorts(2), [0], 'ok')];
    expect(await cellsOf(xls({ S: [biff.shared(0, 0, 0), biff.shared(0, 1, 1)] }, { globals }))).toEqual([
      ['Bank Я', 'ok']
    ]);
  });

  test('has the results of formulas, and errors, but not the cells of a chart', async () => {
    const chart = [biff.begin(0x20), biff.number(0, 0, 99), biff.end];
    const text = [biff.formula(0, 1, [0, 0]), record(0x4bc, [0]), record(0x207, shorts(2), wide('да'))];
    const flags = [
      biff.formula(0, 2, [1, 1]),
      biff.formula(0, 3, [2, 7]),
      biff.flag(0, 4, 0x2a, true),
      biff.flag(0, 5, 0, false)
    ];
    expect(
      await cellsOf(xls({ S: [biff.formula(0, 0, 2.5), ...text, ...flags, biff.formula(0, 6, 0), ...chart] }))
    ).toEqual([['number 2.5', 'да', 'true', 'flaw #DIV/0!', 'flaw #N/A', 'false', 'number 0']]);
  });

  test('has no results where a program that cannot calculate wrote the formulas', async () => {
    const S = [biff.formula(0, 0, 0), biff.formula(0, 1, [3, 0])];
    expect(await cellsOf(xls({ S }))).toEqual([['flaw =', 'flaw =']]);
    expect(await cellsOf(xls({ S }, { globals: [record(0x1c1, longs(0, 0))] }))).toEqual([['number 0']]);
  });

  test('counts days from 1904 where it says so', async () =>
    expect(await cellsOf(xls({ S: [biff.number(0, 0, 1, 'date')] }, { globals: [record(0x22, shorts(1))] }))).toEqual([
      ['date 1904-01-02']
    ]));

  test('of Excel 95 is in the code page that it or its fonts name, and else needs an encoding', async () => {
    const file = (...globals) => xls({ S: [biff.oldText(0, 0, [0xcc, 0xe0, 0xea])] }, { globals, old: true });
    expect(await cellsOf(file(record(0x42, shorts(1251))), 'utf-8')).toEqual([['Мак']]);
    expect(await cellsOf(file(record(0x31, shorts(0, 0, 0, 0, 0, 0, 204))))).toEqual([['Мак']]);
    expect(await cellsOf(file(), 'windows-1251')).toEqual([['Мак']]);
    expect(await read('xlsx', file(), { a: 'text' })).toContain('Set the cell’s encoding');
  });

  test('may be one sheet with no container', async () => {
    const file = Buffer.concat([biff.begin(0x10, 0), biff.oldText(0, 0, 'sum'), biff.number(1, 0, 9.13), biff.end]);
    expect(await read('xlsx', file, { sum: 'decimal' })).toEqual([['9.13']]);
  });

  test('whose sectors or entries link in a circle is refused', async () => {
    const sound = xls({ S: [biff.text(0, 0, 'a')] });
    const [directory, table] = [sound.readInt32LE(48), sound.readInt32LE(76)];
    for (const [at, link] of [
      [(table + 1) * 512 + directory * 4, directory],
      [(directory + 1) * 512 + 2 * 128 + 76, 1]
    ]) {
      const file = Buffer.from(sound);
      file.writeInt32LE(link, at);
      expect(await read('xlsx', file, { a: 'text' })).toContain('damaged');
    }
  });
});

describe('an OpenDocument spreadsheet', () => {
  test('has repeated rows and cells, spaces and lines, and comments that are no part of a value', async () => {
    const note = '<office:annotation><text:p>note</text:p></office:annotation>';
    const text = `<table:table-cell>${note}<text:p>a<text:s text:c="2"/><text:span>b</text:span></text:p><text:p>c</text:p></table:table-cell>`;
    const row = odf.row(
      [odf.number(5, '5', 'table:number-columns-repeated="2"'), odf.cell(''), text],
      'table:number-rows-repeated="2"'
    );
    expect(await cellsOf(ods({ S: row }))).toEqual(Array(2).fill(['number 5', 'number 5', undefined, 'a  b\nc']));
  });

  test('has times, booleans, errors and formulas that were never calculated', async () => {
    const time = (value) => odf.cell(`office:value-type="time" office:time-value="${value}"`);
    const formula = 'table:formula="of:=A1"';
    const cells = [
      ...[
        time('PT10H15M00S'),
        time('PT36H00M00S'),
        odf.cell('office:value-type="boolean" office:boolean-value="false"')
      ],
      ...[odf.number(0, '#DIV/0!', formula), odf.cell(formula), odf.number(0, '0', formula), odf.number(1234, '1 234')]
    ];
    expect(await cellsOf(ods({ S: odf.row(cells) }))).toEqual([
      ['10:15:00', 'number 1.5', 'false', 'flaw #DIV/0!', 'flaw =', 'number 0', 'number 1234']
    ]);
  });
});

test('XML 2003 has errors, times and formulas that were never calculated, and its comments are no values', async () => {
  const commented = '<Cell><Comment><Data>note</Data></Comment></Cell>';
  const cells = [
    xmlCell('Error', '#N/A', 'ss:MergeAcross="1"'),
    commented,
    '<Cell ss:Formula="=1"/>',
    xmlCell('DateTime', '1899-12-31T10:15:00.000')
  ];
  expect(await cellsOf(xml2003({ S: `<Row>${cells.join('')}</Row>` }))).toEqual([
    ['flaw #N/A', undefined, undefined, 'flaw =', '10:15:00']
  ]);
});

test('in XML 2003 an empty cell may stand under a merged one, and a length of time is a number of days', async () => {
  const rows = `<Row>${xmlCell('String', 'a', 'ss:MergeDown="1"')}</Row><Row><Cell/>${xmlCell('DateTime', '1900-01-01T12:00:00.000')}</Row>`;
  expect(await cellsOf(xml2003({ S: rows }))).toEqual([['a'], [undefined, 'number 1.5']]);
  expect(await read('xlsx', xml2003({ S: rows.replace('<Cell/>', '') }), { a: 'text' })).toContain('damaged');
});

test('a time that is spelt out is rounded to the millisecond', async () =>
  expect(
    await cellsOf(
      ods({ S: odf.row([odfDay('2024-03-05T13:14:59.99999999999795'), odfDay('2024-02-30T01:00:00.00001')]) })
    )
  ).toEqual([['date 2024-03-05T13:15:00', 'date 2024-02-30T01:00:00.00001']]));

test('a long sheet is read past the rows that stay in memory, each row once', async () => {
  const rows = Array.from({ length: 2500 }, (_, at) => `<Row>${xmlCell('Number', at)}</Row>`).join('');
  const [, sheet] = await sheetsOf(xml2003({ A: rows, B: rows }));
  expect((await rowsOf(sheet)).map(({ cells }) => Number(cells[0].text))).toEqual([...Array(2500).keys()]);
});

test.each([
  [xls({ S: [] }, { globals: [record(0x2f, shorts(1))] }), 'encrypted'],
  [compoundFile({ EncryptedPackage: Buffer.alloc(9) }), 'encrypted'],
  [ods({ S: '' }, '<manifest><file-entry><encryption-data/></file-entry></manifest>'), 'encrypted'],
  [compoundFile({ WordDocument: Buffer.alloc(9) }), 'not an Excel workbook'],
  [record(0x409, shorts(0, 0x10, 0)), 'before Excel 95'],
  [ods({}), 'not an Excel workbook'],
  [ods({ S: odf.row([odf.text('a')], 'table:number-rows-repeated="999999999"') }), 'far larger than its file'],
  [ods({ S: odf.row([odf.text('a', 'table:number-columns-repeated="999999999"')]) }), 'more than 18,278 columns'],
  [ods({ S: odf.row([odf.text('<text:s text:c="999999999"/>')]) }), 'far larger than its file'],
  [
    xml2003({ S: `<Row>${xmlCell('String', 'a', 'ss:MergeAcross="999999999" ss:MergeDown="9"')}</Row>` }),
    'more than 18,278'
  ],
  [xml2003({ S: `<Row>${xmlCell('Number', 1)}${xmlCell('Number', 2, 'ss:Index="1"')}</Row>` }), 'damaged']
])('workbook %# is refused with its cause', async (file, words) =>
  expect(await read('xlsx', file, { a: 'text' })).toContain(words)
);
