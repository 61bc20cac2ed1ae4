import { headingKey, apparentType, rawText, type SheetRow } from './sheet';

/** A title, notes and empty rows above the headings may take this many rows. */
export const HEADER_SEARCH = 100;

export interface Header {
  /** Its index among the rows, or -1 where there is none. */
  index: number;
  /** The index of the first row of data. */
  start: number;
  /** How many of the wanted headings it has. */
  found: number;
  /** Where the file does not show where its data begins: the rows that may be its headings. */
  doubtful?: SheetRow[];
}

/**
 * The row of headings: the one on `line`, else the one with the most wanted headings, else the one that stands between
 * the title and the data. Line 0 means that there is none.
 */
export function findHeader(rows: readonly SheetRow[], wanted: readonly string[], line?: number): Header {
  const keys = wanted.map(headingKey);
  const at = (index: number): Header => {
    const headings = new Set(rows[index]?.cells.map((cell) => headingKey(rawText(cell))));
    return { index, start: index + 1, found: keys.filter((key) => headings.has(key)).length };
  };
  if (line !== undefined) return at(line === 0 ? -1 : rows.findIndex((row) => row.line >= line));
  const top = rows.slice(0, HEADER_SEARCH);
  const headers = top.map((_, index) => at(index));
  const most = Math.max(0, ...headers.map(({ found }) => found));
  const best = headers.filter(({ found }) => found === most).map(({ index }) => index);
  const counts = best.map((index) => filled(top[index]));
  // One row of data with a remark beside it does not make the table wider.
  const repeated = counts.filter((count, at) => most === 0 && count > 1 && counts.indexOf(count) < at);
  const fullest = Math.max(0, ...(repeated.length > 0 ? repeated : counts));
  const end = (index: number): number => top[index].cells.findLastIndex(Boolean);
  const last = Math.max(...best.map(end));
  // A title can be the very word that heads a column, but it stands alone in its row.
  const enough = (index: number): number =>
    Math.min(fullest, most > 0 ? 2 : Math.max(2, fullest * (end(index) === last ? 0.5 : 0.7)));
  const first = best.find((index) => filled(top[index]) >= enough(index));
  if (first === undefined) return at(-1);

  const rival = best.findLast((index) => index > first && mayFollowTitle(top, first, index));
  const isSure = rival === undefined || most > 0 || isTitle(top, first, rival);
  const index = rival !== undefined && (isSure || filled(top[rival]) > filled(top[first])) ? rival : first;
  // A heading that is wanted by name has either been found, or its absence is the thing to report.
  if (keys.length > 0) return at(index);
  if (!isSure) return { ...at(index), doubtful: [top[first], ...wordRowsFrom(top, rival)] };
  if (headsFigures(top, index)) return at(index);
  const dated = columnsOf(top[index], 'date').find((column) => apparentType(top[index + 1]?.cells[column]) === 'date');
  if (dated === undefined) return { ...at(isWords(top[index]) ? index : -1), doubtful: [top[index]] };
  // A date above dates is no heading. Rows above it that have a date or a figure where it does are data too.
  const values = [dated, ...columnsOf(top[index], 'figure')];
  const isData = ({ cells }: SheetRow): boolean =>
    values.some((column) => apparentType(cells[column]) === apparentType(top[index].cells[column]));
  let start = index;
  while (start > 0 && isData(top[start - 1])) start--;
  return { index: -1, start, found: 0 };
}

/** Usual headings of figures and dates. One that is not listed costs a question, and never a row. */
const USUAL_HEADING =
  /^(amount|sum|total|price|cost|rate|value|balance|debit|credit|quantity|qty|count|id|number|date|day|year|сумма|цена|стоимость|курс|остаток|сальдо|дебет|кредит|количество|кол-во|номер|№|дата|день|год)($|, | ?\()/;

/**
 * Words over figures may also be data with its figures missing, as `Alpha,n/a` is. They are surely headings if one is among
 * `names`, or is a usual heading for the figures or dates below it.
 */
export function isEvidentHeader(rows: readonly SheetRow[], index: number, names: readonly string[]): boolean {
  const keys = Array.from(rows[index].cells, (cell) => headingKey(rawText(cell)));
  return (
    names.some((name) => keys.includes(headingKey(name))) ||
    valuesBelow(rows.slice(0, HEADER_SEARCH), index).some((look, column) => look && USUAL_HEADING.test(keys[column]))
  );
}

/** The last line of a title, if nothing sets it apart from the data at `start`: it may be a row with its values missing. */
export function adjoiningTitle(rows: readonly SheetRow[], start: number): SheetRow | undefined {
  return start > 0 && !hasGapAbove(rows, start) && !endsInColon(rows[start - 1]) ? rows[start - 1] : undefined;
}

const filled = ({ cells }: SheetRow): number => cells.filter(Boolean).length;
const isValue = (look: ReturnType<typeof apparentType>): boolean => look === 'figure' || look === 'date';
const isWords = ({ cells }: SheetRow): boolean => !cells.some((cell) => isValue(apparentType(cell)));

function columnsOf({ cells }: SheetRow, look: 'figure' | 'date'): number[] {
  return cells.flatMap((cell, column) => (apparentType(cell) === look ? column : []));
}

/** By column, whether most cells below a row are figures or dates. Other columns are holes. */
function valuesBelow(rows: readonly SheetRow[], index: number): ('figure' | 'date' | undefined)[] {
  return Array.from(rows[index].cells, (_, column) => {
    const below = rows.slice(index + 1).flatMap(({ cells }) => apparentType(cells[column]) ?? []);
    return (['figure', 'date'] as const).find(
      (look) => below.filter((each) => each === look).length * 2 > below.length
    );
  });
}

/** Whether a row has only words, and one of them stands over a column of figures or dates. */
function headsFigures(rows: readonly SheetRow[], index: number): boolean {
  const row = rows[index];
  return isWords(row) && valuesBelow(rows, index).some((look, column) => look && apparentType(row.cells[column]));
}

/** A row, and the last of the rows of words that follow it, if figures or dates come next. */
function wordRowsFrom(rows: readonly SheetRow[], index: number): SheetRow[] {
  const last = rows.findIndex((row, at) => at > index && !isWords(row)) - 1;
  return last > index ? [rows[index], rows[last]] : [rows[index]];
}

/** Whether a later row could be the headings, with the first one and those between as its title. */
function mayFollowTitle(rows: readonly SheetRow[], first: number, later: number): boolean {
  const row = rows[later];
  const texts = row.cells.filter(Boolean).map(rawText);
  const isSame = texts.join() === rows[first].cells.filter(Boolean).map(rawText).join();
  if (isSame || texts.length < filled(rows[first]) || new Set(texts).size < texts.length) return false;
  const isNote = (each: SheetRow): boolean => filled(each) < texts.length || endsInColon(each);
  const isSetOff = isWords(row) && texts.length > filled(rows[first]) + (hasGapAbove(rows, later) ? 0 : 1);
  return rows.slice(first + 1, later).every(isNote) && (isSetOff || headsFigures(rows, later));
}

/** A title has a colon, or an empty line below, or is neither a heading nor a value for some column of the table. */
function isTitle(rows: readonly SheetRow[], first: number, later: number): boolean {
  const looks = Array.from(rows[first].cells, apparentType);
  const misfits = valuesBelow(rows, later).some((look, at) => look && looks[at] !== 'text' && looks[at] !== look);
  return misfits || endsInColon(rows[first]) || hasGapAbove(rows, later);
}

const endsInColon = ({ cells }: SheetRow): boolean => rawText(cells.find(Boolean)).endsWith(':');

function hasGapAbove(rows: readonly SheetRow[], index: number): boolean {
  const { line, cells } = rows[index - 1];
  return rows[index].line > line + cells.map(rawText).join().split('\n').length;
}
