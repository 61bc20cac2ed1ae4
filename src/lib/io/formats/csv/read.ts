import { message } from '$lib/messages/message';
import { fail } from '$lib/core/error';
import { headOf, type ReadContext } from '../bytes';
import { IncompleteError, textChunks, type Content } from '../content';
import type { Sheet, SheetHints } from '../sheet';
import { pageTitle } from '../html/page';
import { isWorkbook } from '../signatures';
import { likeliestDelimiter, SAMPLE_LENGTH } from './delimiter';
import { RowSplitter } from './rows';

/** Reads CSV and its relatives. Unless stated, the delimiter is the one under which the wanted headings appear. */
export async function readSheets(content: Content, hints: SheetHints, context: ReadContext): Promise<Sheet[]> {
  if (isWorkbook(headOf(content.bytes))) fail('csv.workbook');
  let start = '';
  for await (const text of textOf(content, context)) if ((start += text).length >= SAMPLE_LENGTH) break;
  if (/^[^\n\0]{0,200}\n?\0/.test(start)) fail('bytes.wrongEncoding', { encoding: content.encoding ?? 'utf-8' });
  const page = pageTitle(start.slice(0, 2000));
  if (page !== undefined) throw new IncompleteError(message('csv.html', { text: page }));
  // Excel's own way to state the delimiter.
  const [hint = '', hinted] = /^"?sep=(.)"?(?=\n)/i.exec(start) ?? [];
  const delimiter = hints.delimiter ?? hinted ?? likeliestDelimiter(start, hints);

  const rows: Sheet['rows'] = async function* (context) {
    const splitter = new RowSplitter(delimiter, (line, closed) =>
      fail('at.line', { line: String(line), cause: message(closed ? 'csv.strayQuote' : 'csv.openQuote') })
    );
    let skipped = hint.length;
    for await (const text of textOf(content, context)) {
      yield splitter.push(text.slice(skipped));
      skipped = 0;
    }
    yield splitter.end();
  };
  return [{ delimiter, rows }];
}

/** The parser takes one kind of line end for a whole file, and would join the rows that end in another. */
async function* textOf(content: Content, context: ReadContext): AsyncGenerator<string> {
  // The carriage returns that end a chunk are one line end if a line feed follows them, and else one each.
  let returns = 0;
  for await (const chunk of textChunks(content, context, { whole: true })) {
    let end = chunk.length;
    while (chunk[end - 1] === '\r') end--;
    if (end > 0) {
      if (returns > 0 && !/^\r*\n/.test(chunk)) yield '\n'.repeat(returns);
      yield withLineFeeds(chunk.slice(0, end));
      returns = 0;
    }
    returns += chunk.length - end;
  }
  // Nothing follows, so further empty lines would change nothing.
  if (returns > 0) yield '\n';
}

function withLineFeeds(text: string): string {
  if (!text.includes('\r')) return text;
  if (!/\r(?!\n)/.test(text)) return text.replaceAll('\r\n', '\n');
  return text.replace(/\r+\n?/g, (end) => (end.endsWith('\n') ? '\n' : '\n'.repeat(end.length)));
}
