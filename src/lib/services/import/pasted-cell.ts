import { fitsInNotebook, MAX_DATA_ROWS, MAX_DATA_VALUES } from '$lib/cells/data/limits';
import { OPEN_POINT, rawsOf, readColumn } from '$lib/cells/data/read-column';
import { data, type DataCell, type DataColumn } from '$lib/cells/data/spec';
import type { ReadingChoice } from '$lib/cells/extract/inspect/choices';
import { fieldChoice } from '$lib/cells/extract/inspect/field-choice';
import { fieldNameFor } from '$lib/cells/extract/inspect/field-names';
import { suggestType } from '$lib/cells/extract/inspect/suggest';
import { fail } from '$lib/core/error';
import { isNumeric } from '$lib/core/values/value';
import { readClipboard, type ClipboardTexts } from '$lib/io/formats/clipboard/read';
import { excerpt, message, type Message } from '$lib/messages/message';
import type { Previewed } from '$lib/runtime/preview/preview';

export type PastedCell = Pick<DataCell, 'columns' | 'rows'> | { choice: ReadingChoice };

/** The keys of a data cell for a pasted range, or the question that must come first. `header` is its answer: 1 or 0. */
export function pastedCell(clipboard: ClipboardTexts, header?: number): PastedCell {
  const range = readClipboard(clipboard);
  const all = range.rows.filter((row) => row.some(Boolean)).map((row) => row.map((text) => text ?? ''));
  if (all.length === 0) fail('paste.empty');
  const width = all[0].length;
  const checkSize = (count: number): void => {
    if (!fitsInNotebook(count, width)) fail('data.tooLarge', { rows: MAX_DATA_ROWS, values: MAX_DATA_VALUES });
  };
  checkSize(all.length - 1);
  header ??= range.columns || all.length === 1 ? 0 : hasEvidentHeadings(all) ? 1 : undefined;
  if (header === undefined) return { choice: headingsChoice(all) };
  const rows = all.slice(header);
  checkSize(rows.length);

  const columns: DataColumn[] = [];
  for (let at = 0; at < width; at++) {
    const own = range.columns?.[at];
    const heading = own?.name ?? (header ? all[0][at].replace(/\s+/g, ' ') : '');
    const taken = columns.map((column) => column.name);
    const name = fieldNameFor({ name: heading || String(at + 1), steps: [] }, taken);
    if (!own) columns.push({ name, type: suggestType(name, textsIn(rows, at)) });
    else if (own.type === 'reference') columns.push({ name, type: 'text' });
    else columns.push({ name, type: own.type, ...(isNumeric(own) && { decimalMark: '.' }) });
  }
  return { columns, rows };
}

const textsIn = (rows: readonly string[][], at: number): string[] => rows.map((row) => row[at]).filter(Boolean);

/** The first row is all words, and one of them, with no digit in it, stands over numbers, dates or booleans. */
function hasEvidentHeadings([first, ...rest]: readonly string[][]): boolean {
  return (
    first.every((text) => suggestType('', [text]) === 'text') &&
    first.some((text, at) => {
      // A mark for no value, such as `n/a`, is text by itself, but leaves a column its type.
      const below = textsIn(rest, at);
      return (
        /^\p{L}\D*$/u.test(text) &&
        suggestType(text, below) !== 'text' &&
        suggestType(text, [text, ...below]) === 'text'
      );
    })
  );
}

function headingsChoice(rows: readonly string[][]): ReadingChoice {
  const count = (less: number): Message => message('log.rows', { count: rows.length - less });
  return {
    key: 'header',
    question: message('paste.isHeadings', { text: excerpt(rows[0].join(' | ')) }),
    options: [
      { value: 1, preview: message('paste.headings'), label: count(1) },
      { value: 0, preview: message('choice.noHeader'), label: count(0) }
    ]
  };
}

export interface DataColumnViewModel {
  /** The rows whose value cannot be read. */
  unreadable: number[];
  choice?: ReadingChoice;
}

/** What the form of a data cell shows of each column. There are none while the cell has a mistake. */
export function inspectData({ draft, prepared, scope: { timeZone } }: Previewed): DataColumnViewModel[] {
  const { columns = [], rows = [] } = (prepared && data.schema.safeParse(draft).data) ?? {};
  return columns.map((column, at) => {
    const raws = rawsOf(
      column,
      rows.map((row) => row[at])
    );
    const unreadable = [...readColumn(column, raws, timeZone).failures.keys()];
    return { unreadable, choice: unreadable.length > 0 ? fieldChoice(column, raws, OPEN_POINT, timeZone) : undefined };
  });
}
