import CFB from 'cfb';
import { strToU8, zipSync } from 'fflate';

const bytes = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
export const shorts = (...values) => Buffer.from(Uint16Array.from(values).buffer);
export const longs = (...values) => Buffer.from(Int32Array.from(values).buffer);
const double = (value) => Buffer.from(Float64Array.of(value).buffer);
export const record = (type, ...parts) => bytes(shorts(type, bytes(...parts).length), ...parts);
export const wide = (text) => bytes([1], Buffer.from(text, 'utf16le'));

/** Cell styles of an .xls file by name, in the order of its XF records. */
const STYLES = { general: 0, date: 14, code: 164, indented: 0 };
const place = (row, column, style = 'general') => shorts(row, column, Object.keys(STYLES).indexOf(style));

/** The records of a worksheet. Rows and columns count from 0. */
export const biff = {
  begin: (kind, version = 0x600) => record(0x809, shorts(version, kind)),
  end: record(0x0a),
  text: (row, column, text, style?) => record(0x204, place(row, column, style), shorts(text.length), wide(text)),
  oldText: (row, column, codes) => record(0x204, place(row, column), shorts(codes.length), codes),
  shared: (row, column, index) => record(0xfd, place(row, column), longs(index)),
  number: (row, column, value, style?) => record(0x203, place(row, column, style), double(value)),
  packed: (row, column, ...values) =>
    record(
      0xbd,
      shorts(row, column),
      ...values.flatMap((rk) => [shorts(0), longs(rk)]),
      shorts(column + values.length - 1)
    ),
  flag: (row, column, value, isError) => record(0x205, place(row, column), [value, Number(isError)]),
  /** The result is a number, or the kind and the value of any other. */
  formula: (row, column, result) =>
    record(
      6,
      place(row, column),
      Array.isArray(result) ? shorts(result[0], result[1], 0, 0xffff) : double(result),
      shorts(0, 0, 0, 0)
    ),
  level: (row, level) => record(0x208, shorts(row, 0, 0, 0, 0, 0, level, 0)),
  merge: (top, bottom, left, right) => record(0xe5, shorts(1, top, bottom, left, right))
};

export function compoundFile(streams) {
  const container = CFB.utils.cfb_new();
  for (const [name, content] of Object.entries(streams)) CFB.utils.cfb_add(container, name, content);
  return Buffer.from(CFB.write(container, { type: 'buffer' }));
}

/** An .xls file of sheets of records. A name that starts with `.` hides its sheet. `old` makes it one of Excel 95. */
export function xls(sheets, { globals = [], old = false } = {}) {
  const version = old ? 0x500 : 0x600;
  const spelt = (text) => (old ? text : wide(text));
  const bodies = Object.values(sheets).map((records) => bytes(biff.begin(0x10, version), ...records, biff.end));
  const head = (start) =>
    bytes(
      biff.begin(5, version),
      ...globals,
      record(0x41e, shorts(164), old ? [7] : shorts(7), spelt('000-000')),
      ...Object.entries(STYLES).map(([name, id]) => record(0xe0, shorts(0, id, 0, 0, name === 'indented' ? 2 : 0))),
      ...Object.keys(sheets).map((name, at) =>
        record(
          0x85,
          longs(start + bytes(...bodies.slice(0, at)).length),
          [Number(name[0] === '.'), 0, name.length],
          spelt(name)
        )
      ),
      biff.end
    );
  return compoundFile({ [old ? 'Book' : 'Workbook']: bytes(head(head(0).length), ...bodies) });
}

const ODF = ['office', 'table', 'text', 'style']
  .map((prefix) => `xmlns:${prefix}="urn:oasis:names:tc:opendocument:xmlns:${prefix}:1.0"`)
  .join(' ');

/** The XML of an OpenDocument spreadsheet, from that of each sheet's rows. It has the styles `hidden` and `indented`. */
export function openDocumentXml(sheets, root = 'document') {
  const tables = Object.entries(sheets).map(
    ([name, rows]) =>
      `<table:table table:name="${name}"${name[0] === '.' ? ' table:style-name="hidden"' : ''}>${rows}</table:table>`
  );
  return `<office:${root} ${ODF}><office:automatic-styles>
    <style:style style:name="hidden"><style:table-properties table:display="false"/></style:style>
    <style:style style:name="indented"><style:paragraph-properties fo:margin-left="0.706cm"/></style:style>
    </office:automatic-styles><office:body><office:spreadsheet>${tables.join('')}</office:spreadsheet></office:body></office:${root}>`;
}

export function ods(sheets, manifest = '<manifest/>') {
  return zipSync({
    mimetype: strToU8('application/vnd.oasis.opendocument.spreadsheet'),
    'content.xml': strToU8(openDocumentXml(sheets, 'document-content')),
    'META-INF/manifest.xml': strToU8(manifest)
  });
}

export const odf = {
  row: (cells, attributes = '') => `<table:table-row ${attributes}>${cells.join('')}</table:table-row>`,
  cell: (attributes, shown?) =>
    `<table:table-cell ${attributes}>${shown === undefined ? '' : `<text:p>${shown}</text:p>`}</table:table-cell>`,
  text: (text, attributes = '') => odf.cell(`office:value-type="string" ${attributes}`, text),
  number: (value, shown = value, attributes = '') =>
    odf.cell(`office:value-type="float" office:value="${value}" ${attributes}`, shown)
};

/** An XML Spreadsheet 2003, from the XML of each sheet's rows. It has the styles `code`, `date` and `indented`. */
export function xml2003(sheets) {
  const hidden = '<x:WorksheetOptions><x:Visible>SheetHidden</x:Visible></x:WorksheetOptions>';
  return `<?xml version="1.0"?><?mso-application progid="Excel.Sheet"?>
    <Workbook xmlns="urn:schemas-microsoft-com:office:spreadsheet" xmlns:ss="urn:schemas-microsoft-com:office:spreadsheet"><Styles>
    <Style ss:ID="code"><NumberFormat ss:Format="000\\-000"/></Style><Style ss:ID="date"><NumberFormat ss:Format="Short Date"/></Style>
    <Style ss:ID="standard"><NumberFormat ss:Format="Standard"/></Style><Style ss:ID="indented"><Alignment ss:Indent="2"/></Style></Styles>
    ${Object.entries(sheets)
      .map(
        ([name, rows]) =>
          `<Worksheet ss:Name="${name}"><Table>${rows}</Table>${name[0] === '.' ? hidden : ''}</Worksheet>`
      )
      .join('')}</Workbook>`;
}

export const xmlCell = (type, value, attributes = '') =>
  `<Cell ${attributes}><Data ss:Type="${type}">${value}</Data></Cell>`;
