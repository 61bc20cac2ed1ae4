import { headingKey, rawText, type SheetRow } from './sheet';

/** Headings may take this many rows. */
export const MAX_HEADING_ROWS = 3;

/**
 * For each column, its heading in each of the rows, or an empty text. A heading with others below it reaches to the right
 * over all the headings that have none above them, as a merged cell does.
 */
export function stackedHeadings(rows: readonly SheetRow[]): string[][] {
  const width = Math.max(0, ...rows.map(({ cells }) => cells.length));
  const written = Array.from({ length: width }, (_, column) => rows.map(({ cells }) => rawText(cells[column])));
  const reaching = rows.map(() => '');
  return written.map((texts) =>
    texts.map((text, level) => {
      const hasBelow = texts.slice(level + 1).some(Boolean);
      if (!hasBelow || texts.slice(0, level + 1).some(Boolean)) reaching[level] = hasBelow ? text : '';
      return text || reaching[level];
    })
  );
}

/** `Turnover` over `Debit` is `Turnover Debit`. */
export function joinedHeading(parts: readonly string[]): string {
  return [...new Set(parts)].filter(Boolean).join(' ');
}

/** The keys of all that a field can call these columns: each whole heading, and each of its parts. */
export function headingKeys(rows: readonly SheetRow[]): Set<string> {
  if (rows.length === 1) return new Set(rows[0].cells.map((cell) => headingKey(rawText(cell))));
  return new Set(stackedHeadings(rows).flatMap((parts) => [joinedHeading(parts), ...parts].map(headingKey)));
}
