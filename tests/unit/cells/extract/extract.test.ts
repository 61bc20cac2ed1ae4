import { expect, test } from 'vitest';
import { failureOf, runNotebook, tableRows } from '../../../support/harness';
import { notebook, reading, runOn } from '../../../support/notebooks';

const extract = (source, fields, options = {}) =>
  runNotebook(notebook(reading(fields, options)), { files: { source } });

test('text stays text, trimmed, and an absent, empty or nil value is null', async () => {
  const { rows, warnings } = await extract(
    `<all xmlns:xsi="u"><r><a>${'007'.padEnd(255)}</a></r><r/><r><a> </a></r><r><a xsi:nil="true"/></r></all>`,
    { a: 'text' }
  );
  expect([rows('rows'), warnings]).toEqual([[['007'], [null], [null], [null]], []]);
});

test('each type is read to its one spelling', async () => {
  const { rows } = await runOn(
    [{ a: '010', b: '4.63812E-05', c: '0', d: '2026-08-04T00:00:00+03:00', e: '2026-08-04T00:00:00+03:00' }],
    { a: 'integer', b: 'decimal', c: 'boolean', d: 'date', e: 'datetime' },
    []
  );
  expect(rows('rows')).toEqual([['10', '0.0000463812', false, '2026-08-04', '2026-08-03T21:00:00Z']]);
});

test('a field’s path starts at its row', async () => {
  const { rows } = await extract('<all v="1"><g on="x"><r id="a">p</r></g><g on="y"><r id="b">q</r></g></all>', {
    id: { path: '@id' },
    own: { path: '.' },
    on: { path: '../@on' },
    v: { path: '//@v' }
  });
  expect(rows('rows')).toEqual([
    ['a', 'p', 'x', '1'],
    ['b', 'q', 'y', '1']
  ]);
});

test('a name is tried in any letter case where it finds nothing as written', async () => {
  expect((await extract('<all><R><A>1</A></R></all>', { a: 'text' })).rows('rows')).toEqual([['1']]);
  expect((await extract('<r><A>1</A><a>2</a></r>', { a: 'text' })).rows('rows')).toEqual([['2']]);
});

test('windows-1251 with a decimal comma gives readable names and exact numbers', async () => {
  const xml = '<?xml version="1.0" encoding="windows-1251"?><r><a>\xc5\xe2\xf0\xee</a><b>81,1291</b></r>';
  const { rows } = await extract(Buffer.from(xml, 'latin1'), { a: 'text', b: 'decimal' });
  expect(rows('rows')).toEqual([['Евро', '81.1291']]);
});

test('the cell’s encoding overrides a wrong declaration', async () => {
  const xml = '<?xml version="1.0" encoding="windows-1251"?><r><a>Иена</a></r>';
  expect((await extract(xml, { a: 'text' }, { encoding: 'utf-8' })).rows('rows')).toEqual([['Иена']]);
});

test('the whole column settles a doubtful value, and so does an option', async () => {
  const records = [
    { a: '17,918', b: '17,918', c: '01/02/2024' },
    { a: '0,5', b: null, c: null }
  ];
  const fields = { a: 'decimal', b: { type: 'decimal', decimalMark: '.' }, c: { type: 'date', pattern: 'MM/dd/yyyy' } };
  expect((await runOn(records, fields, [])).rows('rows')[0]).toEqual(['17.918', '17918', '2024-01-02']);
});

test.each([
  ['<all><r><a>1</a></r><r><a>tbc</a></r></all>', 'Row 2: a: “tbc” is not a number.'],
  ['<r><a>1.5</a></r>', 'Row 1: a: “1.5” is not a whole number.'],
  ['<r><a>1</a><a>1</a><a>2</a></r>', 'Row 1: a: The path a finds different values, “1” and “2”.'],
  ['<r><a><b>1</b><b>2</b></a></r>', 'finds an element that holds other elements'],
  ['<ValCurs>\n Error in parameters\n</ValCurs>', 'The document says: “Error in parameters”.'],
  ['<all><r><a>1</a></r><r><a>', 'The XML is cut off']
])('%j fails the cell', async (xml, words) => {
  const { record, error } = await extract(xml, { a: 'integer' });
  expect([record.error.cell, error]).toEqual(['rows', expect.stringContaining(words)]);
});

test('no rows, or a field that no row has, is a warning', async () => {
  expect((await extract('<all/>', { a: 'text' })).warnings).toEqual(['The path //r finds no rows.']);
  expect((await extract('<r/>', { a: 'text' })).warnings[0]).toContain('No row has the field “a”');
  const mistyped = await extract('<r><price>1</price></r>', { a: { type: 'text', path: 'pirce' } });
  expect(mistyped.warnings[0]).toContain('The path pirce finds nothing in any row, so “a” is empty');
});

test('a bad path is refused before the run', async () => {
  expect(await failureOf(() => extract('<r/>', { a: { path: 'b[1]' } }))).toContain('a: “b[1]” is not a path.');
});

test('a DataSet’s schema and the earlier values of its rows are not rows', async () => {
  const schema = '<xs:schema><xs:element name="r" msprop:OnDate="20231104"/></xs:schema>';
  const rows = '<Set><r><Unit_x0020_price>2</Unit_x0020_price></r></Set><diffgr:before><r/></diffgr:before>';
  const fields = { 'Unit price': 'decimal', day: { path: '//@OnDate', type: 'date' } };
  const result = await extract(`<Result>${schema}<diffgr:diffgram>${rows}</diffgr:diffgram></Result>`, fields);
  expect(result.rows('rows')).toEqual([['2', '2023-11-04']]);
});

test('required rows that are absent fail the cell with the reply’s text', async () => {
  const { error } = await extract('<a><b>Quota exceeded</b></a>', { a: 'text' }, { requireRows: true });
  expect(error).toContain('finds no rows. The document says: “Quota exceeded”.');
});

test('a second extract reads the documents that a field holds, and keeps other fields of their rows', async () => {
  const records = [
    { id: '1', held: '&lt;?xml version="1.0" encoding="utf-16"?>&lt;d>&lt;v>1,5&lt;/v>&lt;v>2,125&lt;/v>&lt;/d>' },
    { id: '2', held: null },
    { id: '3', held: '<![CDATA[<d><v>3</v></d>]]>' }
  ];
  const inner = { id: 'inner', kind: 'extract', format: 'xml', rows: '//v', keep: ['id'], fields: { '.': 'decimal' } };
  expect((await runOn(records, { id: 'integer', held: 'text' }, [inner])).rows('inner')).toEqual([
    ['1', '1.5'],
    ['1', '2.125'],
    ['3', '3']
  ]);
  expect(await failureOf(() => runOn(records, { id: 'text', held: 'text' }, [inner]))).toContain(
    'holds the document” (from)'
  );
  const asJson = await runOn(records, { id: 'text', held: 'text' }, [{ ...inner, format: 'json', from: 'held' }]);
  expect(asJson.error).toContain('In held of the input’s row 1: This is not JSON.');
});

test('unreadable rows are set aside up to the limit', async () => {
  const xml = '<all><r><a>1</a></r><r><a>tbc</a></r><r><a>?</a></r></all>';
  const { rows, warnings } = await extract(xml, { a: 'integer' }, { rejects: { count: 2 } });
  expect([rows('rows'), warnings]).toEqual([[['1']], [expect.stringContaining('Row 2: a: “tbc” is not a number.')]]);
  expect((await extract(xml, { a: 'integer' }, { rejects: { count: 1 } })).error).toContain('“tbc”');
});

test('a unit rate that is absent, empty or has an exponent is read exactly, and an empty table keeps its columns', async () => {
  const { rows } = await extract('<all><r/><r><u/></r><r><u>5,88139E-05</u></r></all>', { u: 'decimal' });
  expect(rows('rows')).toEqual([[null], [null], ['0.0000588139']]);
  const steps = [{ kind: 'formula', field: 'twice', value: 'u * 2' }];
  const empty = await runOn([], { u: 'decimal' }, [{ id: 'later', kind: 'transform', steps }]);
  expect([empty.error, empty.rows('later'), empty.warnings[0]]).toEqual([undefined, [], 'The path //r finds no rows.']);
});

test('an ignored error leaves its value unknown, so the row goes on and the stored value stays', async () => {
  const source = `format: 1
id: LENIENT
types: [{ id: Item, attributes: { k: { type: text }, n: { type: integer }, m: { type: integer } }, keys: [[k]] }]
cells:
  - { id: source, kind: file }
  - { id: rows, kind: extract, format: csv, fields: { k: text, n: integer, m: integer }, ignoreErrors: true }
  - { id: save, kind: save, table: Item, map: { k: k, n: n, m: m } }`;
  const { workspace } = await runNotebook(source, { files: { source: 'k,n,m\na,1,1' } });
  const { warnings } = await runNotebook(source, { workspace, files: { source: 'k,n,m\na,x,2' } });
  expect(warnings).toEqual([expect.stringMatching(/^1 error was ignored. Line 2: n: “x”/)]);
  expect(await tableRows(workspace, 'Item')).toEqual([['a', '1', '2']]);
});
