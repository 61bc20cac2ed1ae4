import type { SheetRow } from '$lib/io/formats/sheet';
import { excerpt, message, type Message } from '$lib/messages/message';
import type { OpenSheet } from './open-sheet';

/** A row of delimited text with another number of values than it should have. */
export interface RaggedRow {
  row: SheetRow;
  cause: Message;
  /** Whether `shortRows: fill` would accept it. */
  isFillable: boolean;
}

/** Follows the number of values in rows as they stream by. */
export class RowWidths {
  /** Of the headings and all the rows. */
  widest: number;
  /** How many rows have been given the values that they lack. */
  filled = 0;
  #first?: number;
  /** Some programs end every row with a delimiter, or only the headings. Such rows are even, though unlike those. */
  #even = true;
  #odd?: SheetRow;
  readonly #shortLengths = new Set<number>();
  /** A short last row with no line end, where no other row is as short. */
  #cutOff?: SheetRow;

  constructor(private readonly sheet: OpenSheet) {
    this.widest = sheet.headings.length;
  }

  add(row: SheetRow): void {
    const { cells } = row;
    const { headings, header, fillsRows } = this.sheet;
    const { length } = headings;
    if (cells.length > this.widest) this.widest = cells.length;
    if (cells.length < (header ? length : this.widest)) {
      if (row.isUnended && !this.#shortLengths.has(cells.length)) this.#cutOff = row;
      this.#shortLengths.add(cells.length);
      if (fillsRows && row !== this.#cutOff) return void this.filled++;
    } else if (fillsRows && !header) return;
    this.#first ??= cells.length;
    this.#even &&= cells.length === this.#first && (cells.length <= length || !cells.slice(length).some(Boolean));
    if (cells.length !== this.#expected) this.#odd ??= row;
  }

  /** In delimited text, a value too many or too few moves the others to wrong columns. Gives the first such row. */
  ragged(): RaggedRow | undefined {
    const { delimiter, headings, header } = this.sheet;
    const row = this.#odd;
    if (delimiter === undefined || !row) return undefined;
    const lacksNothing = this.#first! > headings.findLastIndex(Boolean) && (header || !this.#cutOff);
    if (this.#even && lacksNothing) return undefined;
    const [count, expected] = [row.cells.length, this.#expected];
    const code = row === this.#cutOff ? 'extract.cutOff' : count < expected ? 'extract.shortRow' : 'extract.ragged';
    const cause = message(code, { count, expected, text: excerpt(row.cells.join(delimiter)) });
    return { row, cause, isFillable: code === 'extract.shortRow' };
  }

  get #expected(): number {
    const { header, headings, fillsRows } = this.sheet;
    return header ? headings.length : fillsRows ? this.widest : this.#first!;
  }
}
