import { unguarded } from '../csv/write';
import { copiedRangeIn, type CopiedRange } from './copied-range';

/** What a paste event holds. */
export interface ClipboardTexts {
  plain: string;
  html?: string;
}

export interface PastedRange {
  /** All of one length. An empty cell is null. */
  rows: (string | null)[][];
  /** Present where the range was copied from a grid of this app. Its values are then exact, and in their stored form. */
  columns?: CopiedRange['columns'];
}

/**
 * Excel quotes only a cell that has a tab or a line break, and leaves `"Acme"` as it is. Other programs also quote one
 * that has a quote.
 */
const QUOTED = /"((?:[^"]|"")*)"(?=[\t\r\n]|$)/y;
const PLAIN = /[^\t\r\n]*/y;

/** The cells of a copied range. Text from another program is trimmed, as a CSV file's is. */
export function readClipboard({ plain, html = '' }: ClipboardTexts): PastedRange {
  const own = copiedRangeIn(html, plain);
  if (own) return own;
  const text = plain.replace(/(\r\n|\n|\r)$/, '');
  const [quoted, literal] = [split(text, true), split(text, false)];
  // Two stray quotes, such as ditto marks, would swallow the cells between them.
  const swallows = !isRectangle(quoted) || quoted.some((row) => row.some((cell) => /\t/.test(cell) && /\n/.test(cell)));
  const rows = swallows && isRectangle(literal) ? literal : quoted;
  const width = rows.reduce((most, { length }) => Math.max(most, length), 0);
  return {
    rows: rows.map((row) => Array.from({ length: width }, (_, at) => unguarded(row[at]?.trim() ?? '') || null))
  };
}

const isRectangle = (rows: readonly string[][]): boolean => rows.every(({ length }) => length === rows[0].length);

function split(text: string, quoting: boolean): string[][] {
  const rows: string[][] = [[]];
  for (let at = 0; at <= text.length; at++) {
    QUOTED.lastIndex = PLAIN.lastIndex = at;
    const inner = quoting && text[at] === '"' ? QUOTED.exec(text)?.[1] : undefined;
    const isQuoted = inner !== undefined && /[\t\r\n"]/.test(inner) && inner.trim() !== '';
    rows.at(-1)!.push(isQuoted ? inner.replaceAll('""', '"').replaceAll('\r\n', '\n') : PLAIN.exec(text)![0]);
    at = isQuoted ? QUOTED.lastIndex : PLAIN.lastIndex;
    if (text.startsWith('\r\n', at)) at++;
    if (at < text.length && text[at] !== '\t') rows.push([]);
  }
  return rows;
}
