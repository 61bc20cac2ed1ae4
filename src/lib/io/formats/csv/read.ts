import Papa from 'papaparse';
import { message } from '$lib/messages/message';
import { fail } from '$lib/core/error';
import { decode, IncompleteError, type LoadedContent } from '../content';
import { unguarded } from './write';
import { findHeader, HEADER_SEARCH } from '../header';
import type { SheetRow } from '../sheet';
import { pageTitle } from '../xml/read';
import { isWorkbook } from '../zip';

const DELIMITERS = [',', ';', '\t', '|'];
const SAMPLE_LENGTH = 200_000;

export interface DelimitedOptions {
  delimiter?: string;
  header?: number;
}

/** Reads CSV and its relatives. Unless stated, the delimiter is the one under which the wanted headings appear. */
export function readDelimited(
  { bytes, encoding }: LoadedContent,
  wanted: readonly string[],
  options: DelimitedOptions
): { rows: SheetRow[]; delimiter: string } {
  if (isWorkbook(bytes)) fail('csv.workbook');
  // The parser takes one kind of line end for a whole file, and would join the rows that end in another.
  let text = decode(bytes, encoding, { whole: true }).replace(/\r+\n|\r+/g, (end) =>
    end.endsWith('\n') ? '\n' : '\n'.repeat(end.length)
  );
  if (/^[^\n\0]{0,200}\n?\0/.test(text)) fail('bytes.wrongEncoding', { encoding: encoding ?? 'utf-8' });
  const page = pageTitle(text.slice(0, 2000));
  if (page !== undefined) throw new IncompleteError(message('csv.html', { text: page }));
  // Excel's own way to state the delimiter.
  const [hint = '', hinted] = /^"?sep=(.)"?(?=\n)/i.exec(text) ?? [];
  text = text.slice(hint.length);
  const delimiter = options.delimiter ?? hinted ?? likeliestDelimiter(text, wanted, options.header);
  const rows = split(text, delimiter, (line, closed) =>
    fail('at.line', { line: String(line), cause: message(closed ? 'csv.strayQuote' : 'csv.openQuote') })
  );
  return { rows, delimiter };
}

function likeliestDelimiter(text: string, wanted: readonly string[], line: number | undefined): string {
  const scores = DELIMITERS.map((delimiter) => {
    const { sample, strays } = withoutStrayQuotes(text.slice(0, SAMPLE_LENGTH), delimiter);
    const rows = split(sample, delimiter, () => {}, 2 * HEADER_SEARCH);
    const { index, start, found, doubtful } = findHeader(rows, wanted, line);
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

function split(
  text: string,
  delimiter: string,
  onBadQuote: (line: number, closed: boolean) => void,
  limit = Infinity
): SheetRow[] {
  const rows: SheetRow[] = [];
  let line = 1;
  Papa.parse<string[]>(text, {
    delimiter,
    newline: '\n',
    step({ data, errors }, parser) {
      if (errors.length > 0)
        onBadQuote(
          line,
          errors.some(({ code }) => code === 'InvalidQuotes')
        );
      const cells = data.map(tidy);
      if (cells.some(Boolean)) rows.push({ line, cells });
      line++;
      for (const cell of data) if (cell.includes('\n')) line += cell.split('\n').length - 1;
      if (rows.length >= limit) parser.abort();
    }
  });
  return rows;
}

/** The parser leaves quotes that follow a space, and those of `="007"`, with which exports protect leading zeros. */
function tidy(cell: string): string {
  const quoted = cell.includes('"') && /^(?: +|=)"([^"]*)" *$/.exec(cell);
  return unguarded((quoted ? quoted[1] : cell).trim()).trimStart();
}
