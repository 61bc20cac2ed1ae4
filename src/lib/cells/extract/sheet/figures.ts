import { apparentType, rawText, type Raw, type SheetRow } from '$lib/io/formats/sheet';
import { withoutUnit } from '$lib/core/values/read-unit';
import { MemoryMeter } from '$lib/table/budget';

/** Figures are counted in whole ten-thousandths, so that their sums are exact. */
const SCALE = 10_000;
const CENT = SCALE / 100;

/** A sheet's figures by column and row, as evidence of totals. They are never output. Any other cell is 0. */
export type Figures = ReadonlyMap<number, Float64Array>;

/** Reads the figures of `count` rows: those in the given columns, or else in every column that has one. */
export async function readFigures(
  batches: AsyncIterable<SheetRow[]>,
  count: number,
  wanted?: ReadonlySet<number>
): Promise<Figures> {
  const meter = new MemoryMeter();
  const columns: FigureColumn[] = [];
  let index = 0;
  for await (const rows of batches)
    for (const { cells } of rows) {
      for (let at = 0; at < cells.length; at++)
        if (wanted?.has(at) !== false && apparentType(cells[at]) === 'figure')
          (columns[at] ??= new FigureColumn(count, meter)).set(index, cells[at]!);
      index++;
    }
  return new Map(columns.flatMap(({ values }, at) => [[at, values]]));
}

/** What is dropped from a figure's text, by the column's decimal mark. */
const NOT_DIGITS = { '': /\D/g, '.': /[^\d.]/g, ',': /[^\d,]/g };
type Mark = keyof typeof NOT_DIGITS;

/**
 * A mark with other than three digits after it is the decimal one. With none such, either reading adds up alike. Until
 * one comes, the figures are kept under each reading.
 */
class FigureColumn {
  values: Float64Array;
  #mark: Mark = '';
  #undecided?: Record<'.' | ',', Float64Array>;

  constructor(
    count: number,
    private readonly meter: MemoryMeter
  ) {
    meter.add(count * Float64Array.BYTES_PER_ELEMENT);
    this.values = new Float64Array(count);
  }

  set(index: number, written: Raw): void {
    const cell = typeof written === 'string' ? withoutUnit(written) : written;
    if (this.#mark === '' && typeof cell === 'string' && /[.,]/.test(cell)) this.#meetMark(cell);
    this.values[index] = figureOf(cell, this.#mark);
    if (this.#undecided) for (const mark of ['.', ','] as const) this.#undecided[mark][index] = figureOf(cell, mark);
  }

  #meetMark(text: string): void {
    if (/^[^\p{L}]*[.,](\d\d?|\d{4,})\D?$/u.test(text)) {
      this.#mark = /,\d+\D?$/.test(text) ? ',' : '.';
      this.values = this.#undecided?.[this.#mark] ?? this.values;
      this.#undecided = undefined;
    } else if (!this.#undecided) {
      this.meter.add(2 * this.values.byteLength);
      this.#undecided = { '.': this.values.slice(), ',': this.values.slice() };
    }
  }
}

function figureOf(cell: Raw, mark: Mark): number {
  const text = rawText(cell);
  const isPlain = typeof cell === 'object' || (mark === '.' ? /^-?[\d.]+$/ : /^-?\d+$/).test(text);
  const number = isPlain
    ? Number(text)
    : Number(text.replace(NOT_DIGITS[mark], '').replace(',', '.')) * (/^[-−(]|-$/.test(text) ? -1 : 1);
  return Math.round(number * SCALE) || 0;
}

/** A cell's figure, judged without its column: a mark before three digits stands between thousands. Any other cell is 0. */
export function roughFigure(raw: Raw): number {
  if (apparentType(raw) !== 'figure') return 0;
  const cell = typeof raw === 'string' ? withoutUnit(raw) : raw;
  return figureOf(cell, (/([.,])(\d\d?|\d{4,})\D?$/.exec(rawText(cell))?.[1] ?? '') as Mark);
}

/** The columns in which a row has a figure. */
export function figureColumns({ cells }: SheetRow): number[] {
  return cells.flatMap((cell, column) => (apparentType(cell) === 'figure' ? column : []));
}

/** Whether a figure is the sum of so many others, which may each have been rounded to cents. */
export function addsUp(figure: number, sum: number, terms: number): boolean {
  const isRounded = terms > 1 && figure % SCALE !== 0 && Math.abs(figure) >= 10 * SCALE;
  // Each rounding moves it by up to half a cent, and many of them mostly cancel.
  const slack = isRounded ? Math.min((terms + 1) / 2, 2 * Math.sqrt(terms)) * CENT : 0;
  return figure !== 0 && Math.abs(figure - sum) <= slack + Math.abs(figure) * 1e-13;
}

/** How many digits a figure has, not counting zeros at its ends. */
export function significantDigits(figure: number): number {
  return String(Math.abs(figure)).replace(/0+$/, '').length;
}

export const isCount = (figure: number, count: number): boolean => figure === count * SCALE;
