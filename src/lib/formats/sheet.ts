import type { Message } from '$lib/messages/message';

/** A value before it has a type: text, a number or an ISO date that its format marks as such, or why there is none. */
export type Raw = string | { kind: 'number' | 'date'; text: string } | { kind: 'flaw'; text: string; reason: Message };

/** A row of delimited text or of a worksheet that is not empty. Its cells are trimmed, and may have holes. */
export interface SheetRow {
  /** The line on which it starts, or its number in the worksheet. */
  line: number;
  cells: (Raw | undefined)[];
}

/** A title, notes and empty rows above the headings may take this many rows. */
export const HEADER_SEARCH = 100;

export function rawText(raw: Raw | undefined): string {
  return typeof raw === 'object' ? raw.text : (raw ?? '');
}

/** A heading without what people vary: letter case, and spaces or underscores between words. */
export function headingKey(heading: string): string {
  return heading
    .normalize('NFKC')
    .replace(/[\u200b-\u200d\ufeff]/g, '')
    .replace(/[\s_]+/g, ' ')
    .trim()
    .toLowerCase();
}

/** The index of the column that `#3` names. */
export function columnNumber(path: string): number | undefined {
  return /^#[1-9]\d{0,4}$/.test(path) ? Number(path.slice(1)) - 1 : undefined;
}

const TOTAL = /^((grand |sub-? ?)?totals?|sum|(общий |под|промежуточный )?итого?|всего)( (for|по|за) .*)?\s*:?$/i;

const WORD_OR_DATE = /\p{L}{2}|\d[-/.]\d+[-/.]\d{2}(\d\d)?\b/u;

/** Whether a row begins with a word for a total. “Total” and “Sum” can be names, so they count only beside figures alone. */
export function isTotal({ cells }: SheetRow): boolean {
  const label = rawText(cells.find(Boolean));
  if (!TOTAL.test(label)) return false;
  return !/^(total|sum)$/i.test(label) || cells.filter((cell) => WORD_OR_DATE.test(rawText(cell))).length === 1;
}

export interface Header {
  /** Its index among the rows, or -1 where there is none. */
  index: number;
  /** How many of the wanted headings it has. */
  found: number;
}

/**
 * The row of headings: the one on `line`, else the first with the most wanted headings, else the first that fills
 * nearly as many cells as the fullest. Line 0 means that there is none.
 */
export function findHeader(rows: readonly SheetRow[], wanted: readonly string[], line?: number): Header {
  const keys = wanted.map(headingKey);
  const at = (index: number): Header => {
    const headings = new Set(rows[index]?.cells.map((cell) => headingKey(rawText(cell))));
    return { index, found: keys.filter((key) => headings.has(key)).length };
  };
  if (line !== undefined) return at(line === 0 ? -1 : rows.findIndex((row) => row.line >= line));
  const headers = rows.slice(0, HEADER_SEARCH).map((_, index) => at(index));
  const most = Math.max(0, ...headers.map(({ found }) => found));
  const best = headers.filter(({ found }) => found === most);
  const filled = ({ index }: Header): number => rows[index].cells.filter(Boolean).length;
  const fullest = Math.max(0, ...best.map(filled));
  const end = ({ index }: Header): number => rows[index].cells.findLastIndex(Boolean);
  const last = Math.max(...best.map(end));
  // A title can be the very word that heads a column, but it stands alone in its row.
  const enough = (header: Header): number =>
    Math.min(fullest, most > 0 ? 2 : Math.max(2, fullest * (end(header) === last ? 0.5 : 0.7)));
  return best.find((header) => filled(header) >= enough(header)) ?? at(-1);
}
