import { headingKeys, joinedHeading, MAX_HEADING_ROWS, stackedHeadings } from './heading-rows';
import { headingKey, apparentType, isQuantity, rawText, type Raw, type SheetRow } from './sheet';

/** A title, notes and empty rows above the headings may take this many rows. */
export const HEADER_SEARCH = 100;

export interface Header {
  /** The index of its first row, or -1 where there is none. */
  index: number;
  /** The index of the first row of data. */
  start: number;
  /** How many of the wanted headings it has. */
  found: number;
  /** Where the file does not show where its data begins: the rows that may be its headings. */
  doubtful?: SheetRow[];
}

/** The headings, in one row or in several that belong together. `line` is the first of them. */
export function findHeader(rows: readonly SheetRow[], wanted: readonly string[], line?: number): Header {
  const keys = wanted.map(headingKey);
  const top = line === undefined ? rows.slice(0, HEADER_SEARCH) : rows;
  const single = findHeadingRow(rows, keys, line);
  const header = single.index < 0 ? single : extended(top, single, keys, line === undefined);
  if (header.found === keys.length || line === 0) return header;
  // Rows also belong together where a wanted heading is made of theirs.
  const starts = line === undefined ? [...top.keys()] : single.index < 0 ? [] : [single.index];
  const joined = starts.flatMap((index) => namedByJoining(top, index, keys));
  return joined.reduce((best, each) => (each.found > best.found ? each : best), header);
}

function headerOf(rows: readonly SheetRow[], index: number, start: number, keys: readonly string[]): Header {
  const headings = headingKeys(index < 0 ? [] : rows.slice(index, start));
  return { index, start, found: keys.filter((key) => headings.has(key)).length };
}

/** With the rows above and below that belong to it. */
function extended(rows: readonly SheetRow[], single: Header, keys: readonly string[], upwards: boolean): Header {
  let { index, start } = single;
  while (start - index < MAX_HEADING_ROWS && start < rows.length && continuesHeadings(rows, start)) start++;
  while (upwards && start - index < MAX_HEADING_ROWS && index > 0 && continuesHeadings(rows, index)) index--;
  const isInside = (row: SheetRow): boolean => rows.slice(index, start).includes(row);
  const staysDoubtful = single.doubtful && !(single.doubtful.every(isInside) && headsFigures(rows, start - 1));
  return start - index === 1 || staysDoubtful ? single : headerOf(rows, index, start, keys);
}

/** The headers of two and three rows from this one in which a wanted heading is joined from several. */
function namedByJoining(rows: readonly SheetRow[], index: number, keys: readonly string[]): Header[] {
  const begins = (cell: Raw | undefined): boolean => {
    const part = `${headingKey(rawText(cell))} `;
    return keys.some((key) => key.startsWith(part));
  };
  if (!rows[index].cells.some((cell) => cell && begins(cell))) return [];
  return [index + 2, index + 3].flatMap((start) => {
    const isWanted = (parts: string[]): boolean =>
      parts.at(-1) !== '' && parts.filter(Boolean).length > 1 && keys.includes(headingKey(joinedHeading(parts)));
    if (start > rows.length || !stackedHeadings(rows.slice(index, start)).some(isWanted)) return [];
    return extended(rows, headerOf(rows, index, start, keys), keys, false);
  });
}

/**
 * Whether a row goes on with the headings above it. A cell is merged down into it, or else one of those stands over two of
 * its words that head figures, and the row could be no heading by itself: it lacks the first, or repeats others. The words
 * of a middle row head those of the last. A row of units has nothing but words between headings and their figures.
 */
function continuesHeadings(rows: readonly SheetRow[], index: number, mayBeMiddle = true): boolean {
  const [upper, lower] = [rows[index - 1], rows[index]];
  if (!isWords(upper) || endsInColon(upper)) return false;
  const spans = lower.cells.flatMap((cell, column) =>
    cell && upper.cells[column] && lower.cells[column + 1] && !upper.cells[column + 1] ? column : []
  );
  if (lower.merged?.some(Boolean)) return isWords(lower) || spans.length > 0;
  if (!isWords(lower) || hasGapBetween(upper, lower)) return false;
  const lacksFirst = !lower.cells[upper.cells.findIndex(Boolean)];
  const isPart = lacksFirst || !(upper.cells[0] || lower.cells[0]);
  if (!isPart && spans.length < 2) return false;
  const reaches = lower.cells.some((cell, column) => cell && upper.cells[column] && !upper.cells[column + 1]);
  if (mayBeMiddle && isPart && reaches && index + 1 < rows.length && continuesHeadings(rows, index + 1, false))
    return true;
  const data = rows.findIndex((row, at) => at > index && !isWords(row));
  const values = data < 0 ? [] : valuesBelow([lower, ...rows.slice(data, data + HEADER_SEARCH)], 0);
  const heads = (column: number): boolean => Boolean(values[column]) && apparentType(lower.cells[column]) === 'text';
  const worded = lower.cells.flatMap((cell, column) => (apparentType(cell) ? column : []));
  const isUnit = (column: number): boolean => heads(column) && !isQuantity(rawText(lower.cells[column]));
  if (lacksFirst && worded.length > 0 && worded.every((column) => upper.cells[column] && isUnit(column))) return true;
  const texts = lower.cells.filter(Boolean).map(rawText);
  const repeated = new Set(texts.filter((text, at) => texts.indexOf(text) < at));
  return (isPart || repeated.size > 1) && spans.some((at) => heads(at) && heads(at + 1));
}

/**
 * The row of headings: the one on `line`, else the one with the most wanted headings, else the one that stands between
 * the title and the data. Line 0 means that there is none.
 */
function findHeadingRow(rows: readonly SheetRow[], keys: readonly string[], line?: number): Header {
  const at = (index: number): Header => headerOf(rows, index, index + 1, keys);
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

const hasGapAbove = (rows: readonly SheetRow[], index: number): boolean => hasGapBetween(rows[index - 1], rows[index]);

/** Whether an empty line stands between two rows that follow each other. */
export function hasGapBetween({ line, cells }: SheetRow, next: SheetRow): boolean {
  return next.line > line + cells.map(rawText).join().split('\n').length;
}
