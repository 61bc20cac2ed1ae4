import type { SheetRow } from '$lib/io/formats/sheet';
import { excerpt, message, type Message } from '$lib/messages/message';
import type { OpenSheet } from './open-sheet';

/** Follows the number of values in rows as they stream by. */
export class RowWidths {
  /** Of the headings and all the rows. */
  widest: number;
  #first?: number;
  /** Some programs end every row with a delimiter, or only the headings. Such rows are even, though unlike those. */
  #even = true;
  #odd?: SheetRow;

  constructor(private readonly sheet: OpenSheet) {
    this.widest = sheet.headings.length;
  }

  add(row: SheetRow): void {
    const { cells } = row;
    const { length } = this.sheet.headings;
    this.#first ??= cells.length;
    if (cells.length > this.widest) this.widest = cells.length;
    this.#even &&= cells.length === this.#first && (cells.length <= length || !cells.slice(length).some(Boolean));
    if (cells.length !== this.#expected) this.#odd ??= row;
  }

  /** In delimited text, a value too many or too few moves the others to wrong columns. Gives the first such row. */
  ragged(): { line: number; cause: Message } | undefined {
    const { delimiter, headings } = this.sheet;
    if (delimiter === undefined || !this.#odd) return undefined;
    if (this.#even && this.#first! > headings.findLastIndex(Boolean)) return undefined;
    const { line, cells } = this.#odd;
    const text = excerpt(cells.join(delimiter));
    return { line, cause: message('extract.ragged', { count: cells.length, expected: this.#expected, text }) };
  }

  get #expected(): number {
    return this.sheet.header ? this.sheet.headings.length : this.#first!;
  }
}
