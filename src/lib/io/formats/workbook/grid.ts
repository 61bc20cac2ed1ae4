import { fail } from '$lib/core/error';
import type { Raw, SheetRow } from '../sheet';
import { MAX_COLUMN } from '../xlsx/merges';

/** Spans and repeats may make this many cells, and so many more for each cell that the file spells out. */
const FREE_CELLS = 5_000_000;
const CELLS_PER_WRITTEN = 100;
/** A row costs as much as this many cells. */
const ROW_CELLS = 10;

/** Stops a small file from standing for a huge table. All the sheets of a file share one. */
export class CellAllowance {
  #left = FREE_CELLS;

  earn(): void {
    this.#left += CELLS_PER_WRITTEN;
  }

  spend(cells: number): void {
    if (cells > FREE_CELLS || (this.#left -= cells) < 0) fail('sheet.tooSpread');
  }
}

export interface CellSpan {
  columns: number;
  rows: number;
}

/** A cell that is merged down, from its `line` to `bottom`. */
interface Merge {
  line: number;
  bottom: number;
  value: Raw;
  isLeftmost: boolean;
}

/** Lays out the rows of a format whose cells come in order, and state their own spans. */
export class Grid {
  /** The number of the row that is open, or that ended last. */
  line = 0;
  /** Where the next cell goes, unless a merged cell covers that place. */
  column = 0;
  #cells: SheetRow['cells'] = [];
  #indent = 0;
  /** By column. */
  #merges: (Merge | undefined)[] = [];

  constructor(private readonly allowance: CellAllowance) {}

  startRow(line = this.line + 1): void {
    this.line = line;
    this.column = this.#indent = 0;
    this.#cells = [];
  }

  /** Whether a cell of an earlier row reaches down over the next place. */
  get isCovered(): boolean {
    return (this.#merges[this.column]?.bottom ?? 0) >= this.line;
  }

  skipCovered(): void {
    const from = this.column;
    while (this.isCovered) this.column++;
    this.allowance.spend(this.column - from);
  }

  put(value: Raw, { columns, rows }: CellSpan, indent = 0): void {
    const { line, column } = this;
    this.column += columns;
    if (!value && rows === 1) return;
    if ((rows > 1 ? this.column - 1 : column) > MAX_COLUMN) fail('sheet.tooWide', { limit: MAX_COLUMN + 1 });
    if (value && this.#cells.length === 0) this.#indent = indent;
    if (value) this.#cells[column] = value;
    if (rows === 1) return;
    this.allowance.spend(columns);
    for (let at = column; at < this.column; at++)
      this.#merges[at] = { line, bottom: line + rows - 1, value, isLeftmost: at === column };
  }

  /** The row, once for each time that it stands in the sheet. An empty one gives none. */
  endRow(level = 0, times = 1): SheetRow[] {
    const [cells, first] = [this.#cells, this.line];
    this.line += times - 1;
    if (cells.length === 0) return [];
    this.allowance.spend(times * (cells.length + this.#merges.length + ROW_CELLS));
    const rows: SheetRow[] = [];
    for (let line = first; line <= this.line; line++) {
      const row: SheetRow = { line, cells };
      if (level) row.level = level;
      if (this.#indent) row.indent = this.#indent;
      this.#merges.forEach((merge, column) => {
        if (merge?.isLeftmost && merge.value && merge.line < line && merge.bottom >= line)
          (row.merged ??= [])[column] = { line: merge.line, value: merge.value };
      });
      rows.push(row);
    }
    return rows;
  }

  /** No cell reaches down past this point. */
  endMerges(): void {
    this.#merges = [];
  }
}
