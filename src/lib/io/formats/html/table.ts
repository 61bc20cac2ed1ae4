import { message } from '$lib/messages/message';
import { apparentType, shownText, type Raw, type SheetRow } from '../sheet';
import { Grid, type CellAllowance } from '../workbook/grid';
import type { RowListener, ScannedSheet } from '../workbook/scan';
import { shownNumber } from '../workbook/shown-number';
import { errorCell } from '../xlsx/cell';
import { CellText } from './cell-text';
import type { Attributes } from '../attributes';

/** The most that browsers take. */
const [MAX_COLSPAN, MAX_ROWSPAN] = [1000, 65_534];
const MAX_PLACES = 16;
const MAX_NAME_LENGTH = 100;
/** A footer is a few rows of totals. A longer one stays where it is written. */
const MAX_FOOTER_ROWS = 1000;

const HOLDS_TABLE = { kind: 'flaw', text: '…', reason: message('html.holdsTable') } satisfies Raw;

interface OpenCell {
  text: CellText;
  /** Absent for the table's caption. */
  attributes?: Attributes;
  holdsTable?: boolean;
}

/** A table that is being read. As in a browser, a cell or a row ends where the next begins. */
export class HtmlTable {
  #cell: OpenCell | undefined;
  readonly #grid: Grid;
  /** The outline level of the open row. */
  #level: number | undefined;
  #inFooter = false;
  /** HTML 4 writes the footer before the body, and browsers show it last. */
  readonly #footer: SheetRow[] = [];
  #filled = 0;
  #lastValue: Raw = '';

  constructor(
    private readonly sheet: ScannedSheet,
    private readonly allowance: CellAllowance,
    private readonly listener: RowListener
  ) {
    this.#grid = new Grid(allowance);
    listener(sheet, []);
  }

  /** Whether a cell is open. A table that starts anywhere else ends this one. */
  get inCell(): boolean {
    return this.#cell !== undefined;
  }

  start(name: string, attributes: Attributes): void {
    if (name === 'td' || name === 'th') {
      this.#endCell();
      if (this.#level === undefined) this.#startRow({});
      this.#cell = { text: new CellText(), attributes };
    } else if (name === 'tr') this.#startRow(attributes);
    else if (isRowGroup(name) || name === 'caption') {
      this.#endGroup();
      this.#inFooter = name === 'tfoot';
      if (name === 'caption') this.#cell = { text: new CellText() };
    } else this.#cell?.text.start(name, attributes);
  }

  end(name: string): void {
    if (name === 'td' || name === 'th' || name === 'caption') this.#endCell();
    else if (name === 'tr') this.#endRow();
    else if (isRowGroup(name)) this.#endGroup();
    else this.#cell?.text.end(name);
  }

  text(text: string): void {
    this.#cell?.text.add(text);
  }

  /** A table of one value only frames it, and that value is the text of the cell around it. */
  finish(outer?: HtmlTable): void {
    this.#endGroup();
    const isLast = (this.#footer.at(-1)?.line ?? Infinity) >= this.#grid.line;
    this.listener(this.sheet, isLast ? this.#footer : movedDown(this.#footer, this.#grid.line + 1));
    this.sheet.hidden = this.#filled < 2;
    const around = outer && outer.#cell;
    if (!around || around.text.isHiding) return;
    if (this.#filled > 1 || this.#lastValue === HOLDS_TABLE) around.holdsTable = true;
    else around.text.addLine(shownText(this.#lastValue));
  }

  #startRow({ style = '' }: Attributes): void {
    this.#endRow();
    this.#grid.startRow();
    this.#level = Number(/mso-outline-level:\s*(\d)/.exec(style)?.[1] ?? 0);
  }

  #endCell(): void {
    if (!this.#cell) return;
    const { text, attributes, holdsTable } = this.#cell;
    this.#cell = undefined;
    if (!attributes) {
      this.sheet.name ||= text.finish().replace(/\s+/g, ' ').slice(0, MAX_NAME_LENGTH);
      return;
    }
    const value = holdsTable ? HOLDS_TABLE : valueOf(text.finish(), attributes);
    if (value) [this.#filled, this.#lastValue] = [this.#filled + 1, value];
    const columns = spanOf(attributes.colspan, MAX_COLSPAN) || 1;
    // Zero rows means all the rest of the row group.
    const rows = spanOf(attributes.rowspan, MAX_ROWSPAN) || Infinity;
    this.allowance.earn();
    this.#grid.skipCovered();
    this.#grid.put(value, { columns, rows });
  }

  #endRow(): void {
    this.#endCell();
    if (this.#level === undefined) return;
    const rows = this.#grid.endRow(this.#level);
    this.#level = undefined;
    if (this.#inFooter && this.#footer.push(...rows) <= MAX_FOOTER_ROWS) return;
    this.listener(this.sheet, this.#inFooter ? this.#footer.splice(0) : rows);
  }

  #endGroup(): void {
    this.#endRow();
    this.#grid.endMerges();
    this.#inFooter = false;
  }
}

const isRowGroup = (name: string): boolean => name === 'tbody' || name === 'thead' || name === 'tfoot';

function spanOf(written: string | undefined, most: number): number {
  const span = written === undefined ? 1 : parseInt(written, 10);
  return span >= 0 ? Math.min(span, most) : 1;
}

/** The same rows, numbered from this line on. */
function movedDown(rows: readonly SheetRow[], line: number): SheetRow[] {
  return rows.map((row) => ({ ...row, line: row.line - rows[0].line + line }));
}

/** Excel and LibreOffice write a figure's whole value beside the rounded one that it shows. */
function valueOf(text: string, attributes: Attributes): Raw {
  if (attributes['x:err']) return errorCell(attributes['x:err']);
  const number = attributes['x:num'] || attributes.sdval;
  return number && isRoundedForm(text, Number(number)) ? shownNumber(number, text) : text;
}

/** They write a number beside a date too, and `03.2025` looks like a figure. */
function isRoundedForm(text: string, value: number): boolean {
  if (apparentType(text.replace(/%$/, '')) !== 'figure') return false;
  const digits = Number(text.replace(/\D/g, ''));
  const fits = (_: unknown, places: number): boolean => Math.abs(Math.abs(value) * 10 ** places - digits) < 1;
  return /e/i.test(text) || Array.from({ length: MAX_PLACES }).some(fits);
}
