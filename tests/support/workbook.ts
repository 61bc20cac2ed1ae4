import { strToU8, zipSync } from 'fflate';

const RELATION = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';

/** Cell styles by name, in the order of the workbook's styles. */
const STYLES = { general: 0, date: 14, datetime: 22, code: 164, russianDate: 165, money: 166 };
const FORMATS = { 164: '000', 165: '[$-419]d\\ mmmm\\ yyyy', 166: '#,##0.00\\ &quot;days&quot;;[Red]-0.00' };

/** A numeric cell written as this text. */
export const number = (text, style = 'general') => ({
  attributes: `s="${Object.keys(STYLES).indexOf(style)}"`,
  xml: `<v>${text}</v>`
});

/** An .xlsx file. A sheet is rows of cells: text, a number, null, or `{attributes, xml}`. A name that starts with `.` hides it. */
export function workbook(sheets, { from1904 = false } = {}) {
  const strings = [];
  const cell = (value, column, row) => {
    if (value === null) return '';
    const text = () => ({ attributes: 't="s"', xml: `<v>${strings.push(value) - 1}</v>` });
    const { attributes, xml } = typeof value === 'string' ? text() : typeof value === 'number' ? number(value) : value;
    return `<c r="${String.fromCharCode(65 + column)}${row}" ${attributes}>${xml}</c>`;
  };
  const row = (cells, index) =>
    `<row r="${index + 1}">${cells.map((value, at) => cell(value, at, index + 1)).join('')}</row>`;
  const link = (id, type, target) => `<Relationship Id="${id}" Type="${RELATION}/${type}" Target="${target}"/>`;
  const names = Object.keys(sheets);
  const each = (write) => names.map(write).join('');
  const parts = {
    ...Object.fromEntries(
      names.map((name, at) => [
        `xl/worksheets/s${at}.xml`,
        `<worksheet><sheetData>${sheets[name].map(row).join('')}</sheetData></worksheet>`
      ])
    ),
    '_rels/.rels': `<Relationships>${link('w', 'officeDocument', 'xl/workbook.xml')}</Relationships>`,
    'xl/workbook.xml': `<workbook><workbookPr date1904="${Number(from1904)}"/><sheets>${each(
      (name, at) => `<sheet name="${name}" r:id="s${at}"${name.startsWith('.') ? ' state="hidden"' : ''}/>`
    )}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${each((_, at) => link(`s${at}`, 'worksheet', `worksheets/s${at}.xml`))}${link('y', 'styles', '/xl/styles.xml')}${link('t', 'sharedStrings', 'sharedStrings.xml')}</Relationships>`,
    'xl/styles.xml': `<styleSheet><numFmts>${Object.entries(FORMATS)
      .map(([id, code]) => `<numFmt numFmtId="${id}" formatCode="${code}"/>`)
      .join('')}</numFmts><cellXfs>${Object.values(STYLES)
      .map((id) => `<xf numFmtId="${id}"/>`)
      .join('')}</cellXfs></styleSheet>`,
    'xl/sharedStrings.xml': `<sst>${strings.map((text) => `<si><t>${text}</t></si>`).join('')}</sst>`
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])));
}
