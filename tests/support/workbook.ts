import { strToU8, zipSync } from 'fflate';

const RELATION = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';

/** Cell styles by name, in the order of the workbook's styles. */
const STYLES = { general: 0, date: 14, datetime: 22, code: 164, russianDate: 165, money: 166, indented: 0 };
const FORMATS = { 165: '[$-419]d\\ mmmm\\ yyyy', 166: '#,##0.00\\ &quot;days&quot;;[Red]-0.00' };

/** A numeric cell written as this text. */
export const number = (text, style = 'general') => ({
  attributes: `s="${Object.keys(STYLES).indexOf(style)}"`,
  xml: `<v>${text}</v>`
});

/** A row at this level of the sheet's outline. */
export const level = (depth, ...cells) => Object.assign(cells, { attributes: ` outlineLevel="${depth}"` });

/**
 * An .xlsx file. A sheet is rows of cells: text, a number, null, or `{attributes, xml}`. A name that starts with `.` hides it.
 * `merged` lists ranges such as `A2:A3`, `code` is the number format of the style `code`, and `settings` is XML for the workbook.
 */
export function workbook(sheets, { from1904 = false, merged = [], code = '000', settings = '' } = {}) {
  const strings = [];
  const cell = (value, column, row) => {
    if (value === null) return '';
    const text = () => ({ attributes: 't="s"', xml: `<v>${strings.push(value) - 1}</v>` });
    const { attributes, xml } = typeof value === 'string' ? text() : typeof value === 'number' ? number(value) : value;
    return `<c r="${String.fromCharCode(65 + column)}${row}" ${attributes}>${xml}</c>`;
  };
  const row = (cells, index) =>
    `<row r="${index + 1}"${cells.attributes ?? ''}>${cells.map((value, at) => cell(value, at, index + 1)).join('')}</row>`;
  const link = (id, type, target) => `<Relationship Id="${id}" Type="${RELATION}/${type}" Target="${target}"/>`;
  const names = Object.keys(sheets);
  const each = (write) => names.map(write).join('');
  const parts = {
    ...Object.fromEntries(
      names.map((name, at) => [
        `xl/worksheets/s${at}.xml`,
        `<worksheet><sheetData>${sheets[name].map(row).join('')}</sheetData><mergeCells>${merged.map((ref) => `<mergeCell ref="${ref}"/>`).join('')}</mergeCells></worksheet>`
      ])
    ),
    '_rels/.rels': `<Relationships>${link('w', 'officeDocument', 'xl/workbook.xml')}</Relationships>`,
    'xl/workbook.xml': `<workbook><workbookPr date1904="${Number(from1904)}"/><sheets>${each(
      (name, at) => `<sheet name="${name}" r:id="s${at}"${name.startsWith('.') ? ' state="hidden"' : ''}/>`
    )}</sheets>${settings}</workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${each((_, at) => link(`s${at}`, 'worksheet', `worksheets/s${at}.xml`))}${link('y', 'styles', '/xl/styles.xml')}${link('t', 'sharedStrings', 'sharedStrings.xml')}</Relationships>`,
    'xl/styles.xml': `<styleSheet><numFmts>${Object.entries({
      ...FORMATS,
      164: code.replaceAll('"', '&quot;').replaceAll('<', '&lt;')
    })
      .map(([id, code]) => `<numFmt numFmtId="${id}" formatCode="${code}"/>`)
      .join('')}</numFmts><cellXfs>${Object.entries(STYLES)
      .map(([name, id]) => `<xf numFmtId="${id}"><alignment indent="${name === 'indented' ? 2 : 0}"/></xf>`)
      .join('')}</cellXfs></styleSheet>`,
    'xl/sharedStrings.xml': `<sst>${strings.map((text) => `<si><t>${text}</t></si>`).join('')}</sst>`
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])));
}

/** All the rows of a sheet that a reader gave. */
export async function rowsOf(sheet) {
  const rows = [];
  for await (const batch of sheet.rows({ yieldToEventLoop: async () => {} })) rows.push(...batch);
  return rows;
}
