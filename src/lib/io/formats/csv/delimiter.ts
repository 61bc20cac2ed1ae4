import { findHeader, HEADER_SEARCH } from '../header';
import type { SheetHints, SheetRow } from '../sheet';
import { RowSplitter } from './rows';

const DELIMITERS = [',', ';', '\t', '|'];
/** The delimiter is told from at most this many characters, and this many rows. */
export const SAMPLE_LENGTH = 200_000;
const SAMPLE_ROWS = 2 * HEADER_SEARCH;
const PIECE_LENGTH = 4096;

/** The delimiter under which the wanted headings appear, and else the one that gives the most even rows. */
export function likeliestDelimiter(text: string, { wanted, header }: SheetHints): string {
  const scores = DELIMITERS.map((delimiter) => {
    const { sample, strays } = withoutStrayQuotes(text.slice(0, SAMPLE_LENGTH), delimiter);
    const rows = firstRows(sample, delimiter);
    const { index, start, found, doubtful } = findHeader(rows, wanted, header);
    const top = doubtful ? rows.indexOf(doubtful[0]) : index < 0 ? start : index;
    const body = rows.slice(top);
    const width = body[0]?.cells.length ?? 0;
    const even = body.filter(({ cells }) => cells.length === width).length / rows.length || 0;
    if (delimiter === ',' && width > 1 && hasDecimalCommas(body[0].cells.join(), top > 0))
      return { delimiter, found, even: even / 2, width, strays };
    return { delimiter, found, even: width > 1 ? even + 0.75 : even, width, strays };
  });
  // A comma is also found inside numbers, so where another delimiter does as well, the other one is meant.
  const rank = ({ delimiter, width }: (typeof scores)[number]): number => (delimiter === ',' ? 1 : width > 1 ? 2 : 0);
  return scores.sort((a, b) => b.found - a.found || b.even - a.even || a.strays - b.strays || rank(b) - rank(a))[0]
    .delimiter;
}

/** Quotes that do not enclose a whole value, as in `"Ромашка" ООО`, would hide the delimiters of the lines after them. */
function withoutStrayQuotes(text: string, delimiter: string): { sample: string; strays: number } {
  const quotes = new RegExp(`(?<=(?:^|[${delimiter}])[ =]?)"[^"]*(?:""[^"]*)*"(?= *(?:[${delimiter}]|$))|"`, 'gm');
  const sample = text.replace(quotes, (found) => (found.length > 1 ? found : ''));
  return { sample, strays: text.length - sample.length };
}

/** Whether a line has a comma in a number that fills a value of another delimiter, or the line under a heading. */
function hasDecimalCommas(line: string, underHeading: boolean): boolean {
  const values = line.split(/[;\t|]/);
  return (values.length > 1 || underHeading) && values.some((value) => /^-?\d[\d\s.]*,\d+$/.test(value.trim()));
}

function firstRows(text: string, delimiter: string): SheetRow[] {
  const splitter = new RowSplitter(delimiter, () => {});
  const rows: SheetRow[] = [];
  for (let at = 0; at < text.length && rows.length < SAMPLE_ROWS; at += PIECE_LENGTH)
    rows.push(...splitter.push(text.slice(at, at + PIECE_LENGTH)).slice(0, SAMPLE_ROWS));
  return rows.concat(splitter.end()).slice(0, SAMPLE_ROWS);
}
