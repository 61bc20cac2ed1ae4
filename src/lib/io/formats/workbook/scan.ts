import { fail } from '$lib/core/error';
import { MemoryMeter } from '$lib/table/budget';
import type { ReadContext } from '../bytes';
import { rawText, type Sheet, type SheetRow } from '../sheet';

/** The first rows of each sheet stay in memory. That is all of a usual web page, and enough to find any headings. */
const KEPT_ROWS = 1000;
const MAX_SHEETS = 10_000;
/** What a sheet, a row and a cell take in memory, roughly. */
const [SHEET_BYTES, ROW_BYTES, CELL_BYTES] = [2000, 200, 60];

/** A sheet as its parser knows it. The parser may still change it until the file ends. */
export interface ScannedSheet {
  /** Its place among the file's sheets, the same in each pass. */
  readonly index: number;
  name: string;
  hidden: boolean;
}

/** Hears each sheet as it starts, with no rows, and then with the rows that follow. */
export type RowListener = (sheet: ScannedSheet, rows: readonly SheetRow[]) => void;

/** One pass over a file. It pauses after each piece, and fails in the end if the file is not whole. */
export type Scan = (listener: RowListener, context: ReadContext) => AsyncGenerator<void>;

/** The sheets of a file that holds them all in one text. One pass lists and checks them, and a long one takes more. */
export async function scannedSheets(scan: Scan, context: ReadContext): Promise<Sheet[]> {
  const found: { sheet: ScannedSheet; kept: SheetRow[]; isLong: boolean }[] = [];
  const meter = new MemoryMeter();
  const pass = scan((sheet, rows) => {
    if (!found[sheet.index]) meter.add(SHEET_BYTES);
    const entry = (found[sheet.index] ??= { sheet, kept: [], isLong: false });
    for (const row of rows) {
      if ((entry.isLong = entry.kept.length === KEPT_ROWS)) return;
      meter.add(row.cells.reduce((sum, cell) => sum + rawText(cell).length, ROW_BYTES + row.cells.length * CELL_BYTES));
      entry.kept.push(row);
    }
  }, context);
  while (!(await pass.next()).done);

  if (found.filter(({ sheet }) => !sheet.hidden).length > MAX_SHEETS) fail('sheet.tooMany', { limit: MAX_SHEETS });
  return found.map(({ sheet: { index, name, hidden }, kept, isLong }) => ({
    name,
    hidden,
    async *rows(context) {
      yield kept.slice();
      if (!isLong) return;
      let count = 0;
      const ready: SheetRow[] = [];
      const pass = scan((sheet, rows) => {
        if (sheet.index === index) for (const row of rows) if (++count > KEPT_ROWS) ready.push(row);
      }, context);
      while (!(await pass.next()).done) yield ready.splice(0);
      yield ready;
    }
  }));
}
