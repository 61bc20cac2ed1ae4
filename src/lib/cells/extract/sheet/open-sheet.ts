import { readRange, type Bytes } from '$lib/io/formats/bytes';
import { loaded, type Content } from '$lib/io/formats/content';
import { adjoiningTitle, findHeader, HEADER_SEARCH, isEvidentHeader, type Header } from '$lib/io/formats/header';
import { columnNumber, headingKey, rawText, type SheetRow } from '$lib/io/formats/sheet';
import type { Worksheet } from '$lib/io/formats/xlsx/read';
import { fail } from '$lib/core/error';
import type { CellContext } from '../../cell';
import { findGroups, groupNumber, type Groups } from './groups';
import type { ExtractOptions, Field } from '../options';
import { findTotals } from './totals';

const BATCH = 1000;

export type SheetOptions = Pick<ExtractOptions, 'format' | 'delimiter' | 'sheet' | 'header' | 'footer' | 'totals'>;

/** Delimited text or a worksheet, as headings and the rows below them. */
export interface OpenSheet {
  header: SheetRow | undefined;
  headings: string[];
  rows: SheetRow[];
  /** The rows that may be the headings, where neither the file nor the cell tells. */
  doubtful?: SheetRow[];
  /** Totals and the groups' own rows, in order. With `totals: skip` they are not among `rows`; with `keep` there are none. */
  totals: SheetRow[];
  groups?: Groups;
  delimiter?: string;
  sheet?: string;
}

/** The delimiter, the sheet and the headings are found by the fields' columns, unless stated. */
export async function openSheet(
  page: Content,
  fields: readonly Field[],
  options: SheetOptions,
  context: Pick<CellContext, 'yieldToEventLoop'>
): Promise<OpenSheet> {
  const paths = fields.map(({ name, path }) => path ?? name);
  const wanted = paths.filter((path) => (columnNumber(path) ?? groupNumber(path)) === undefined);
  const { rows: all, ...chosen } =
    options.format === 'csv'
      ? (await import('$lib/io/formats/csv/read')).readDelimited(await loaded(page), wanted, options)
      : await readSheet(page, wanted, options, context);
  const top = findHeader(all, wanted, options.header);
  const { index, start } = top;
  const isGuess = options.header === undefined && wanted.length === 0 && fields.length > 0;
  const doubtful = top.doubtful ?? (isGuess ? possibleData(all, top, fields, options) : undefined);
  const header: SheetRow | undefined = all[index];
  if (!header && options.header !== 0) {
    if (all.length === 0) fail('extract.emptyFile');
    if (options.header !== undefined) fail('extract.noHeader');
  }
  const headings = Array.from(header?.cells ?? [], rawText);
  // Files that were joined, or printed in pages, repeat their headings.
  const repeats = ({ cells }: SheetRow): boolean =>
    headings.length > 1 && headings.every((heading, at) => rawText(cells[at]) === heading);
  const body = all.slice(start, Math.max(0, all.length - (options.footer ?? 0))).filter((row) => !repeats(row));
  const groups = findGroups(body);
  const sheet = { ...chosen, header, headings, doubtful, groups };
  if (options.totals === 'keep') return { ...sheet, rows: body, totals: [] };
  const found = findTotals(groups ? body.filter((row) => !groups.heads.has(row)) : body);
  const isTotal = (row: SheetRow): boolean => found.has(row) || groups?.heads.has(row) === true;
  const totals = body.filter(isTotal);
  return { ...sheet, totals, rows: options.totals === 'skip' ? body.filter((row) => !isTotal(row)) : body };
}

/** Where no field names a heading: the row just above the data, if it may be data too. */
function possibleData(
  rows: readonly SheetRow[],
  { index, start }: Header,
  fields: readonly Field[],
  { format }: SheetOptions
): SheetRow[] | undefined {
  const names = fields.map(({ name }) => name);
  if (index >= 0) return isEvidentHeader(rows, index, names) ? undefined : [rows[index]];
  const title = adjoiningTitle(rows, start);
  // In delimited text, a row of data has all its delimiters.
  return title && (format === 'xlsx' || title.cells.length >= rows[start].cells.length) ? [title] : undefined;
}

export async function worksheetsOf({ bytes }: Content): Promise<Worksheet[]> {
  return (await import('$lib/io/formats/xlsx/read')).readWorkbook(await readRange(bytes));
}

// The editor reads a workbook again at each change of a field.
const lastRead = new WeakMap<Bytes, { sheet: string; rows: SheetRow[] }>();

async function readSheet(
  page: Content,
  wanted: readonly string[],
  options: SheetOptions,
  context: Pick<CellContext, 'yieldToEventLoop'>
): Promise<{ sheet: string; rows: SheetRow[] }> {
  const known = lastRead.get(page.bytes);
  if (known && known.sheet === options.sheet) return known;
  const sheet = chooseSheet(await worksheetsOf(page), wanted, options);
  if (known?.sheet === sheet.name) return known;
  const read = { sheet: sheet.name, rows: [] as SheetRow[] };
  for (const row of sheet.rows()) if (read.rows.push(row) % BATCH === 0) await context.yieldToEventLoop();
  lastRead.set(page.bytes, read);
  return read;
}

function chooseSheet(sheets: Worksheet[], wanted: readonly string[], { sheet, header }: SheetOptions): Worksheet {
  const names = (list: Worksheet[]): string => list.map(({ name }) => name).join(', ');
  if (sheet !== undefined) {
    const named =
      sheets.find(({ name }) => name === sheet) ?? sheets.find(({ name }) => headingKey(name) === headingKey(sheet));
    return named ?? fail('extract.noSheet', { sheet, known: names(sheets) });
  }
  const shown = sheets.filter(({ hidden }) => !hidden);
  if (shown.length < 2) return shown[0] ?? sheets[0];
  const scores = shown.map((each) => {
    const top = firstRows(each);
    return top.length === 0 ? -1 : findHeader(top, wanted, header).found;
  });
  const best = shown.filter((_, index) => scores[index] === Math.max(...scores));
  if (best.length > 1 && scores.includes(wanted.length)) fail('extract.openSheet', { known: names(best) });
  return best[0];
}

export function firstRows(sheet: Worksheet): SheetRow[] {
  const rows: SheetRow[] = [];
  for (const row of sheet.rows()) if (rows.push(row) === HEADER_SEARCH) break;
  return rows;
}
