import { columnNumber, headingKey, apparentType, shownText, type Raw, type SheetRow } from '$lib/io/formats/sheet';
import { excerpt, message, type Message } from '$lib/messages/message';
import { fail, LoadbookError } from '$lib/core/error';
import { isNumeric } from '$lib/core/values/value';
import { splitZone, withZone } from '$lib/core/time/zone-text';
import type { Extractor } from '../extractor';
import { groupNumber } from './groups';
import { openSheet, type OpenSheet, type SheetOptions } from './open-sheet';
import type { Field } from '../options';
import { sheetValue } from '../raw-values';

const QUOTED_TOTALS = 3;

/** Cuts columns out of delimited text or a worksheet by their headings. */
export function sheetExtractor(options: SheetOptions, fields: readonly Field[]): Extractor {
  const paths = fields.map(({ name, path }) => path ?? name);
  return async function* (page, context) {
    const sheet = await openSheet(page, fields, options, context);
    if (sheet.doubtful) refuse(sheet, sheet.doubtful[0], 'extract.openHeader');
    const readers = fields.map((field, at) => {
      const column = columnAt(sheet, paths[at]);
      const open = typeof column === 'number' && openMerge(sheet, column, field);
      if (open) throw new LoadbookError(onLine(sheet, open.line, message('extract.openMerge', { field: field.name })));
      return cellReader(sheet, column, field);
    });
    const [total] = options.totals ? [] : sheet.totals;
    if (total) refuse(sheet, total, sheet.groups?.heads.has(total) ? 'extract.groups' : 'extract.total');
    const { rows, delimiter } = sheet;
    if (delimiter !== undefined) refuseRagged(sheet);
    const note = leftOut(sheet, options);
    if (note) context.log('stages', note);
    yield {
      count: rows.length,
      columns: readers.map((read) => rows.map(read)),
      place: (index, cause) => onLine(sheet, rows[index].line, cause),
      openPoint: delimiter !== ',',
      absence: rows.length > 0 ? undefined : { reason: message('extract.onlyHeadings'), refusal: false }
    };
  };
}

/** A column's index, or the depth of the groups whose names it holds. */
export type SheetColumn = number | { group: number };

/**
 * Reads a column for a field. Unless the field says otherwise, a cell that is merged down is in each of its rows, but an
 * amount only in the first. A whole number in the table's first column is an id, and no amount.
 */
export function cellReader(sheet: OpenSheet, column: SheetColumn, { type, merged }: Field): (row: SheetRow) => Raw {
  const { headings, groups } = sheet;
  if (typeof column === 'object') return (row) => groups?.names.get(row)?.[column.group] ?? '';
  const isAmount = isNumeric({ type }) && !(type === 'integer' && column === firstColumn(sheet));
  const repeats = merged ? merged === 'repeat' : !isAmount;
  const timeZone = type === 'datetime' ? splitZone(headings[column] ?? '').timeZone : undefined;
  return (row) => {
    const raw = sheetValue((repeats ? mergedOver(sheet, row, column) : undefined) ?? row.cells[column] ?? '', type);
    return timeZone ? inHeadingZone(raw, timeZone) : raw;
  };
}

const firstColumn = ({ headings }: OpenSheet): number => Math.max(0, headings.findIndex(Boolean));

/** The value that is merged down over this cell from an earlier row of data. */
function mergedOver({ header }: OpenSheet, { merged }: SheetRow, column: number): Raw | undefined {
  const above = merged?.[column];
  return above && above.line > (header?.line ?? 0) ? above.value : undefined;
}

/** The first merged number that may as well be an id as an amount, where neither its field nor its place tells. */
export function openMerge(sheet: OpenSheet, column: number, { type, merged }: Field): SheetRow | undefined {
  if (merged || (type !== 'integer' && type !== 'text')) return undefined;
  const isFirst = column === firstColumn(sheet);
  return sheet.rows.find((row) => {
    const value = mergedOver(sheet, row, column);
    if (!value) return false;
    if (type === 'integer') return !isFirst && row.cells.findIndex(Boolean) > column;
    const text = shownText(value);
    const isId = /^0\d/.test(text) || (isFirst && /^\d+$/.test(text));
    return apparentType(value) === 'figure' && !isId;
  });
}

/** Each time takes its heading's zone along, so that a row which is set aside is later read the same. */
function inHeadingZone(raw: Raw, timeZone: string): Raw {
  if (typeof raw === 'object') return raw.kind === 'date' ? { ...raw, text: withZone(raw.text, timeZone) } : raw;
  return raw === '' || splitZone(raw).timeZone ? raw : withZone(raw, timeZone);
}

/** Says which totals were left out, so that a row mistaken for one does not go unseen. */
export function leftOut({ totals }: OpenSheet, options: SheetOptions): Message | undefined {
  if (options.totals !== 'skip' || totals.length === 0) return undefined;
  const texts = totals.slice(0, QUOTED_TOTALS).map(rowText).join('; ') + (totals.length > QUOTED_TOTALS ? '; …' : '');
  return message('extract.leftOut', { count: totals.length, texts });
}

function refuse(sheet: OpenSheet, row: SheetRow, code: `extract.${'openHeader' | 'groups' | 'total'}`): never {
  throw new LoadbookError(onLine(sheet, row.line, message(code, { text: rowText(row) })));
}

function columnAt(sheet: OpenSheet, path: string): SheetColumn {
  const group = groupNumber(path);
  if (group !== undefined && (group < (sheet.groups?.depth ?? 0) || sheet.rows.length === 0)) return { group };
  if (group !== undefined) fail('extract.noGroups', { path });
  const [first, second] = columnsNamed(sheet, path);
  if (first !== undefined && second === undefined) return first;
  const known = excerpt(sheet.headings.filter(Boolean).join(', '), 300) || '—';
  const cause =
    first === undefined
      ? message('extract.noColumn', { heading: path, known })
      : message('extract.columnTwice', { heading: path, first: String(first + 1), second: String(second + 1) });
  throw new LoadbookError(onLine(sheet, sheet.header?.line ?? 1, cause));
}

/** The indexes of the columns that a heading or a number such as `#3` names. */
export function columnsNamed({ headings, rows }: OpenSheet, path: string): number[] {
  const where = (fits: (heading: string) => boolean): number[] =>
    headings.flatMap((heading, index) => (fits(heading) ? [index] : []));
  const exact = where((heading) => heading === path);
  if (exact.length > 0) return exact;
  const number = columnNumber(path);
  if (number === undefined) return where((heading) => headingKey(heading) === headingKey(path));
  return number < headings.length || rows.length === 0 || rows.some(({ cells }) => number < cells.length)
    ? [number]
    : [];
}

export function rowText({ cells }: SheetRow): string {
  return excerpt(cells.filter(Boolean).map(shownText).join(' | '));
}

function onLine({ sheet }: OpenSheet, line: number, cause: Message): Message {
  return sheet === undefined
    ? message('at.line', { line: String(line), cause })
    : message('at.sheetRow', { sheet, row: String(line), cause });
}

/** A value too many or too few moves the others to wrong columns, so such a row is never read or set aside. */
function refuseRagged(sheet: OpenSheet): void {
  const { header, headings, rows, delimiter = '' } = sheet;
  const usual = rows[0]?.cells.length;
  const named = headings.findLastIndex(Boolean) + 1;
  // Some programs end every row with a delimiter, or only the headings.
  const even =
    usual >= named && rows.every(({ cells }) => cells.length === usual && !cells.slice(headings.length).some(Boolean));
  if (even) return;
  const expected = header ? headings.length : usual;
  const odd = rows.find(({ cells }) => cells.length !== expected);
  if (!odd) return;
  const text = excerpt(odd.cells.join(delimiter));
  throw new LoadbookError(
    onLine(sheet, odd.line, message('extract.ragged', { count: odd.cells.length, expected, text }))
  );
}
