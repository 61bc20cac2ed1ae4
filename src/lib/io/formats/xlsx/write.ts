import { strToU8, Zip, ZipDeflate } from 'fflate';
import { fail } from '$lib/core/error';
import { isNumeric, type Column, type Value } from '$lib/core/values/value';
import { wallClock } from '$lib/core/time/wall-clock';
import { withZone } from '$lib/core/time/zone-text';
import type { Batch } from '$lib/table/batch';
import { textPieces } from '../text-pieces';
import { serialDate, serialTime } from './serial-date';

/** Excel's limits. The headings take one more row. */
export const XLSX_MAX_ROWS = 1_048_575;
const MAX_TEXT = 32_767;
const MAX_DIGITS = 15;

/** Stands for the cell of a text over `MAX_TEXT` until its row is known. No cell's XML is like it. */
const TOO_LONG = 'too long';

const OPENXML = 'http://schemas.openxmlformats.org';
const MAIN = `xmlns="${OPENXML}/spreadsheetml/2006/main"`;
const RELATIONS = `${OPENXML}/officeDocument/2006/relationships`;
const PROLOG = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';

/** Indexes into `cellXfs` below. */
const STYLE = { heading: 1, date: 2, datetime: 3, text: 4, whole: 5 };

/**
 * A workbook of one sheet, in pieces, so that memory does not grow with the rows. References must be their keys.
 * Times are in `timeZone`, which their heading names.
 */
export function* writeXlsx(
  fields: readonly Column[],
  batches: Iterable<Batch>,
  title: string,
  timeZone = 'UTC'
): Generator<Uint8Array> {
  const columns = fields.map((each) =>
    each.type === 'datetime' ? { ...each, name: withZone(each.name, timeZone) } : each
  );
  const ready: Uint8Array[] = [];
  const zip = new Zip((error, bytes) => {
    if (error) throw error;
    ready.push(bytes);
  });
  const open = (name: string): ZipDeflate => {
    const part = new ZipDeflate(name, { level: 1 });
    zip.add(part);
    return part;
  };
  for (const [name, xml] of Object.entries(fixedParts(title))) open(name).push(strToU8(PROLOG + xml), true);

  const sheet = open('xl/worksheets/sheet1.xml');
  const letters = columns.map((_, at) => columnLetters(at));
  const headings = columns.map(({ name }, at) => `<c r="${letters[at]}1"${textCell(name, STYLE.heading)}</c>`);
  const pieces = textPieces(batches, {
    start: `${PROLOG}<worksheet ${MAIN}>${layout(columns)}<sheetData><row r="1">${headings.join('')}</row>`,
    fields: columns.map((column) => {
      const write = cellWriter(column, timeZone);
      return (value) => (value === null ? '' : String(value).length > MAX_TEXT ? TOO_LONG : write(value));
    }),
    row(cells, index) {
      const line = String(index + 2);
      let xml = `<row r="${line}">`;
      cells.forEach((cell, at) => {
        if (cell === TOO_LONG) fail('export.textTooLong', { row: index + 1, field: columns[at].name, limit: MAX_TEXT });
        if (cell) xml += `<c r="${letters[at]}${line}"${cell}</c>`;
      });
      return `${xml}</row>`;
    },
    end: '</sheetData></worksheet>'
  });
  for (const piece of pieces) {
    sheet.push(strToU8(piece));
    yield* ready.splice(0);
  }
  sheet.push(new Uint8Array(), true);
  zip.end();
  yield* ready;
}

/** Gives a cell from its attributes to its content. What Excel would change is written as text. */
function cellWriter(column: Column, timeZone: string): (value: Value) => string {
  const { type } = column;
  // In a number cell, the closing zeros of a long id could not be told from digits that Excel had dropped.
  if (type === 'integer') return (value) => (/\d{16}/.test(String(value)) ? textCell : numberCell)(String(value));
  if (isNumeric(column)) return (value) => numberCell(String(value));
  if (type === 'boolean') return (value) => ` t="b"><v>${Number(value)}</v>`;
  if (type !== 'date' && type !== 'datetime') return (value) => textCell(String(value));
  const clock = wallClock(timeZone);
  return (value) => {
    const text = String(value);
    const serial = type === 'date' ? serialDate(text) : serialTime(text, clock);
    if (serial === undefined) return textCell(type === 'date' ? text : clock.local(text));
    return ` s="${STYLE[type]}"><v>${serial}</v>`;
  };
}

function numberCell(number: string): string {
  if (number.length <= 11) return `><v>${number}</v>`;
  const significant = number.replace(/^[-0.]+|\./g, '').replace(/0+$/, '').length;
  if (significant > MAX_DIGITS || number.length > 300) return textCell(number);
  // In the General format a whole number of twelve digits shows as 1.23457E+11.
  return `${number.includes('.') ? '' : ` s="${STYLE.whole}"`}><v>${number}</v>`;
}

function textCell(text: string, style = STYLE.text): string {
  return ` s="${style}" t="inlineStr"><is><t xml:space="preserve">${escaped(text)}</t></is>`;
}

/** `_x0001_` is the format's spelling of a character that XML cannot hold, so text that looks like it is escaped too. */
function escaped(text: string): string {
  return text
    .replace(/[&<>"\r]/g, (mark) => `&#${mark.charCodeAt(0)};`)
    .replace(
      /_(?=x[\da-f]{4}_)|[^\P{Cc}\t\n\x7f-\x9f]|[\ufffe\uffff]/giu,
      (mark) => `_x${mark.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`
    );
}

function columnLetters(index: number): string {
  return (index >= 26 ? columnLetters(Math.floor(index / 26) - 1) : '') + String.fromCharCode(65 + (index % 26));
}

/** The headings stay in sight, and no date is too wide for its column. */
function layout(columns: readonly Column[]): string {
  const widths = columns.map(({ name, type }, at) => {
    const width = Math.min(50, Math.max(name.length + 3, type === 'datetime' || type === 'text' ? 21 : 14));
    return `<col min="${at + 1}" max="${at + 1}" width="${width}" customWidth="1"/>`;
  });
  const pane = '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>';
  return `<sheetViews><sheetView workbookViewId="0">${pane}</sheetView></sheetViews><cols>${widths.join('')}</cols>`;
}

function fixedParts(title: string): Record<string, string> {
  const relations = (...targets: [type: string, target: string][]): string =>
    `<Relationships xmlns="${OPENXML}/package/2006/relationships">${targets
      .map(([type, target], at) => `<Relationship Id="rId${at + 1}" Type="${RELATIONS}/${type}" Target="${target}"/>`)
      .join('')}</Relationships>`;
  const override = (part: string, type: string): string =>
    `<Override PartName="/xl/${part}.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${type}+xml"/>`;
  const style = (format: number, font = 0): string =>
    `<xf numFmtId="${format}" fontId="${font}" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1"/>`;
  const font = (weight: string): string => `<font>${weight}<sz val="11"/><name val="Calibri"/></font>`;
  const name =
    title
      .replace(/[\\/?*[\]:'\p{Cc}]/gu, ' ')
      .slice(0, 31)
      .trim() || 'Sheet1';
  return {
    '[Content_Types].xml':
      `<Types xmlns="${OPENXML}/package/2006/content-types">` +
      '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>' +
      '<Default Extension="xml" ContentType="application/xml"/>' +
      `${override('workbook', 'sheet.main')}${override('worksheets/sheet1', 'worksheet')}${override('styles', 'styles')}</Types>`,
    '_rels/.rels': relations(['officeDocument', 'xl/workbook.xml']),
    'xl/_rels/workbook.xml.rels': relations(['worksheet', 'worksheets/sheet1.xml'], ['styles', 'styles.xml']),
    'xl/workbook.xml': `<workbook ${MAIN} xmlns:r="${RELATIONS}"><sheets><sheet name="${escaped(name)}" sheetId="1" r:id="rId1"/></sheets></workbook>`,
    'xl/styles.xml':
      `<styleSheet ${MAIN}><numFmts count="1"><numFmt numFmtId="164" formatCode="yyyy\\-mm\\-dd\\ hh:mm:ss"/></numFmts>` +
      `<fonts count="2">${font('')}${font('<b/>')}</fonts>` +
      '<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>' +
      '<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>' +
      '<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>' +
      `<cellXfs count="6">${style(0)}${style(49, 1)}${style(14)}${style(164)}${style(49)}${style(1)}</cellXfs>` +
      '<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>'
  };
}
