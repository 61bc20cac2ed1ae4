import { fail } from '$lib/core/error';
import type { ReadContext } from '../bytes';
import type { Raw, Sheet, SheetRow } from '../sheet';
import type { ZipEntry } from '../zip';
import { BOOLEANS, errorCell, isoDateCell, NOT_CALCULATED, numberCell, type NumberStyle } from './cell';
import { columnOfAddress, MAX_COLUMN, mergedRanges, merger, type MergedRange } from './merges';
import { parsePart, parseWholePart, partText, type PartListener } from './part';
import { RichText, unescaped, type SharedStrings } from './strings';
import type { Attributes } from '../attributes';

/** What all the sheets of a workbook share. */
export interface Book {
  strings: SharedStrings;
  styles: { number: NumberStyle; indent: number }[];
  from1904: boolean;
  /** Whether its writer left the formulas for Excel to work out. */
  calculatesOnLoad: boolean;
}

/** A cell as the file spells it. */
interface WrittenCell {
  column: number;
  type: string;
  style: number;
  hasFormula: boolean;
  saved: string | undefined;
  inline: string | undefined;
}

/** What must be known of a whole worksheet before its first row can be read. */
interface Overview {
  merges: MergedRange[];
  /** Where formulas may have been left uncalculated, the columns in which they were not. */
  calculated?: Set<number>;
}

export function worksheetRows(part: ZipEntry | undefined, book: Book): Sheet['rows'] {
  let overview: Overview | undefined;
  return async function* (context) {
    if (!part) fail('xlsx.damaged');
    const { merges, calculated } = (overview ??= await overviewOf(part, book, context));
    const merge = merger(merges);
    let rows: SheetRow[] = [];
    const listener = cellListener(
      (cell, row) => {
        const value = cell.hasFormula && calculated?.has(cell.column) === false ? NOT_CALCULATED : valueOf(cell, book);
        if (!value) return;
        const indent = row.cells.length === 0 && book.styles[cell.style]?.indent;
        if (indent) row.indent = indent;
        row.cells[cell.column] = value;
      },
      (row) => {
        merge(row);
        if (row.cells.some(Boolean)) rows.push(row);
      }
    );
    const parsing = parsePart(part, listener, context);
    while (!(await parsing.next()).done) {
      yield rows;
      rows = [];
    }
  };
}

/** Merged ranges are listed after the rows. This pass only searches the text, and also checks the part's checksum. */
async function overviewOf(part: ZipEntry, { calculatesOnLoad }: Book, context: ReadContext): Promise<Overview> {
  const ranges = mergedRanges();
  let [rest, hasFormulas] = ['', false];
  for await (const piece of partText(part, context)) {
    const text = rest + piece;
    const end = Math.max(text.lastIndexOf('<'), text.length - 1000, 0);
    ranges.search(text.slice(0, end));
    hasFormulas ||= calculatesOnLoad && /[<:]f[\s>/]/.test(text);
    rest = text.slice(end);
  }
  return { merges: ranges.found, calculated: hasFormulas ? await calculatedColumns(part, context) : undefined };
}

/** A writer that cannot calculate saves 0 or nothing as each result. These are the columns that have any other. */
async function calculatedColumns(part: ZipEntry, context: ReadContext): Promise<Set<number>> {
  const columns = new Set<number>();
  const listener = cellListener(({ column, hasFormula, saved = '' }) => {
    if (hasFormula && !/^0?$/.test(saved)) columns.add(column);
  });
  await parseWholePart(part, listener, context);
  return columns;
}

/** `onCell` gets the same object each time. */
function cellListener(
  onCell: (cell: WrittenCell, row: SheetRow) => void,
  onRow?: (row: SheetRow) => void
): PartListener {
  const cell: WrittenCell = { column: -1, type: '', style: 0, hasFormula: false, saved: undefined, inline: undefined };
  const inline = new RichText();
  let row: SheetRow = { line: 0, cells: [] };
  let [inData, inValue] = [false, false];

  function openRow({ r, outlineLevel }: Attributes): void {
    row = { line: r === undefined ? row.line + 1 : Number(r), cells: [] };
    if (outlineLevel) row.level = Number(outlineLevel);
    cell.column = -1;
  }

  function openCell({ r, t, s }: Attributes): void {
    cell.column = columnOfAddress(r ?? '') ?? cell.column + 1;
    if (cell.column > MAX_COLUMN) fail('xlsx.damaged');
    cell.type = t ?? 'n';
    cell.style = s === undefined ? 0 : Number(s);
    cell.hasFormula = false;
    cell.saved = cell.inline = undefined;
  }

  return {
    open(name, attributes) {
      if (!inData) inData = name === 'sheetData';
      else if (name === 'c') openCell(attributes);
      else if (name === 'v') {
        inValue = true;
        cell.saved = '';
      } else if (name === 'row') openRow(attributes);
      else if (name === 'f') cell.hasFormula = true;
      else inline.open(name);
    },
    text(text) {
      if (inValue) cell.saved += text;
      else inline.text(text);
    },
    close(name) {
      if (!inData) return;
      if (name === 'c') onCell(cell, row);
      else if (name === 'v') {
        inValue = false;
        cell.saved = cell.saved?.trim();
      } else if (name === 'row') onRow?.(row);
      else if (name === 'is') cell.inline = inline.take();
      else if (name === 'sheetData') inData = false;
      else inline.close(name);
    }
  };
}

function valueOf({ type, style, hasFormula, saved, inline }: WrittenCell, { strings, styles, from1904 }: Book): Raw {
  if (type === 'inlineStr' && inline !== undefined) return inline;
  // Only a formula that gives text can have an empty result.
  if (saved !== undefined && (type === 'str' || type === 'inlineStr')) return unescaped(saved);
  if (!saved) return hasFormula ? NOT_CALCULATED : '';
  if (type === 's') return strings(Number(saved));
  if (type === 'b') return BOOLEANS.get(saved.toLowerCase()) ?? errorCell(saved);
  if (type === 'd') return isoDateCell(saved.replace(/Z$/, ''));
  return type === 'e' ? errorCell(saved) : numberCell(saved, styles[style]?.number, from1904);
}
