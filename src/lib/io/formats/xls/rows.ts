import { fail } from '$lib/core/error';
import type { ReadContext } from '../bytes';
import type { Raw, Sheet, SheetRow } from '../sheet';
import { errorCell, NOT_CALCULATED, numberCell, type NumberStyle } from '../xlsx/cell';
import { merger, type MergedRange } from '../xlsx/merges';
import { RECORD, RecordReader } from './records';

/** What all the sheets of a workbook share. */
export interface XlsBook {
  stream: Uint8Array;
  strings: string[];
  styles: { number: NumberStyle; indent: number }[];
  from1904: boolean;
  /** Whether Excel has left its mark of having worked out the formulas. */
  wasCalculated: boolean;
  /** Reads a string of so many characters. */
  text(records: RecordReader, length: number): string;
}

/** What must be known of a whole worksheet before its first row can be read. Its cells may come in any order. */
interface Overview {
  /** By row, from 0: where the records of its cells start. */
  offsets: (number[] | undefined)[];
  levels: Map<number, number>;
  merges: MergedRange[];
  /** Whether a column's formulas were left for Excel to work out. */
  isPending(column: number): boolean;
}

const [MAX_ROWS, MAX_COLUMNS] = [65_536, 256];
const BATCH_ROWS = 1000;
const RECORDS_BETWEEN_PAUSES = 50_000;
const { Formula, MulRk, RString, LabelSst, Label, BoolErr, RK } = RECORD;
const CELLS = new Set<number>([Formula, MulRk, RString, LabelSst, RECORD.Number, Label, BoolErr, RK]);
const BEFORE_STRING = new Set<number>([RECORD.Array, RECORD.Table, RECORD.ShrFmla, RECORD.Continue]);
/** What a formula's result is, where it is no number. */
const [TEXT, BOOLEAN, ERROR, EMPTY] = [0, 1, 2, 3];
const ERRORS: Partial<Record<number, string>> = {
  0x00: '#NULL!',
  0x07: '#DIV/0!',
  0x0f: '#VALUE!',
  0x17: '#REF!',
  0x1d: '#NAME?',
  0x24: '#NUM!',
  0x2a: '#N/A'
};

const bits = new DataView(new ArrayBuffer(8));

/** The rows of the worksheet whose records start at this offset. */
export function xlsRows(book: XlsBook, start: number): Sheet['rows'] {
  let overview: Overview | undefined;
  return async function* (context) {
    const { offsets, levels, merges, isPending } = (overview ??= await overviewOf(book, start, context));
    const [records, merge] = [new RecordReader(book.stream), merger(merges)];
    for (let first = 0; first < offsets.length; first += BATCH_ROWS) {
      context.progress?.(first / offsets.length);
      await context.yieldToEventLoop();
      const rows: SheetRow[] = [];
      for (let index = first; index < first + BATCH_ROWS; index++) {
        if (!offsets[index]) continue;
        const row = rowOf(index + 1, offsets[index]!, records, book, isPending);
        if (levels.has(index)) row.level = levels.get(index);
        merge(row);
        if (row.cells.some(Boolean)) rows.push(row);
      }
      yield rows;
    }
  };
}

async function overviewOf(book: XlsBook, start: number, context: ReadContext): Promise<Overview> {
  const records = new RecordReader(book.stream);
  if (records.next(start) !== RECORD.BOF) fail('xlsx.damaged');
  const { offsets, levels, merges }: Omit<Overview, 'isPending'> = { offsets: [], levels: new Map(), merges: [] };
  // A writer that cannot calculate saves 0 or nothing as each result. These are the columns that have any other.
  const calculated = new Set<number>();
  let [isMarkedPending, mergedRows] = [false, 0];
  // A chart on the sheet has a beginning, an end and cells of its own.
  for (let [depth, count] = [1, 1]; depth > 0; count++) {
    if (count % RECORDS_BETWEEN_PAUSES === 0) await context.yieldToEventLoop();
    const type = records.next();
    if (type === RECORD.BOF || type === RECORD.EOF) depth += type === RECORD.BOF ? 1 : -1;
    else if (depth > 1) continue;
    else if (CELLS.has(type)) {
      (offsets[records.short()] ??= []).push(records.offset);
      if (type !== Formula) continue;
      const [column, result] = [records.short(), records.slice(10).subarray(2)];
      if (result.some(Boolean) && kindOf(result) !== EMPTY) calculated.add(column);
    } else if (type === RECORD.Row) {
      const [index, level] = [records.short(), records.slice(11)[10] & 7];
      if (level > 0) levels.set(index, level);
    } else if (type === RECORD.Uncalced) isMarkedPending = true;
    else if (type === RECORD.MergeCells)
      for (let left = records.short(); left > 0; left--) {
        const [top, bottom] = [records.short() + 1, records.short() + 1];
        merges.push({ top, bottom, left: records.short(), right: records.short() });
        // Only ranges that overlap can come to more than the whole sheet.
        if ((mergedRows += Math.max(1, bottom - top + 1)) > MAX_ROWS * MAX_COLUMNS) fail('xlsx.damaged');
      }
  }
  const isPending = (column: number): boolean =>
    isMarkedPending ? !calculated.has(column) : !book.wasCalculated && calculated.size === 0;
  return { offsets, levels, merges, isPending };
}

function rowOf(
  line: number,
  offsets: readonly number[],
  records: RecordReader,
  book: XlsBook,
  isPending: Overview['isPending']
): SheetRow {
  const row: SheetRow = { line, cells: [] };
  let leftmost = Infinity;
  for (const offset of offsets) {
    const type = records.next(offset);
    records.skip(2);
    let column = records.short();
    do {
      if (column >= MAX_COLUMNS) fail('xlsx.damaged');
      const style = book.styles[records.short()] ?? (book.styles.length > 0 ? fail('xlsx.damaged') : undefined);
      const saved = type === Formula && isPending(column) ? NOT_CALCULATED : savedValue(type, records, book);
      const value = typeof saved === 'number' ? numberCell(String(saved), style?.number, book.from1904) : saved;
      if (value) row.cells[column] = value;
      if (value && column < leftmost) {
        leftmost = column;
        if (style?.indent) row.indent = style.indent;
        else if (row.indent) delete row.indent;
      }
      column++;
    } while (type === MulRk && records.left > 2);
    if (type === MulRk && records.short() !== column - 1) fail('xlsx.damaged');
  }
  return row;
}

function savedValue(type: number, records: RecordReader, book: XlsBook): Raw | number {
  if (type === LabelSst) return book.strings[records.long()] ?? fail('xlsx.damaged');
  if (type === RK || type === MulRk) return packedNumber(records.long());
  if (type === RECORD.Number) return records.double();
  if (type === BoolErr) return flagValue(records.byte(), records.byte() > 0);
  if (type !== Formula) return book.text(records, records.short()).trim();
  const result = records.slice(8);
  const kind = kindOf(result);
  if (kind === undefined) return new DataView(result.buffer, result.byteOffset).getFloat64(0, true);
  if (kind === BOOLEAN || kind === ERROR) return flagValue(result[2], kind === ERROR);
  if (kind !== TEXT) return kind === EMPTY ? '' : fail('xlsx.damaged');
  while (BEFORE_STRING.has(records.next()));
  return records.type === RECORD.String ? book.text(records, records.short()).trim() : NOT_CALCULATED;
}

/** Undefined for a number. */
function kindOf(result: Uint8Array): number | undefined {
  return result[6] === 0xff && result[7] === 0xff ? result[0] : undefined;
}

function flagValue(value: number, isError: boolean): Raw {
  return isError ? errorCell(ERRORS[value] ?? '#N/A') : String(value > 0);
}

/** Thirty bits of a whole number or of a double's start, which may be in hundredths. */
function packedNumber(packed: number): number {
  bits.setUint32(0, packed & ~3);
  const value = packed & 2 ? packed >> 2 : bits.getFloat64(0);
  return packed & 1 ? value / 100 : value;
}
