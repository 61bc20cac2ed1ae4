import { apparentType, rawText, type Raw, type SheetRow } from '$lib/io/formats/sheet';

/** Figures are counted in whole ten-thousandths, so that their sums are exact. */
const SCALE = 10_000;
const CENT = SCALE / 100;

/** A sheet's figures by column and row, as evidence of totals. They are never output. Any other cell is 0. */
export type Figures = (column: number) => Float64Array;

export function figuresOf(rows: readonly SheetRow[]): Figures {
  const known: Float64Array[] = [];
  return (column) => (known[column] ??= readColumn(rows.map(({ cells }) => cells[column])));
}

function readColumn(cells: (Raw | undefined)[]): Float64Array {
  // A mark with other than three digits after it is the decimal one. With none such, either reading adds up alike.
  const telling = cells.find(
    (cell) =>
      typeof cell === 'string' && /^[^\p{L}]*[.,](\d\d?|\d{4,})\D?$/u.test(cell) && apparentType(cell) === 'figure'
  );
  const others = /,\d+\D?$/.test(rawText(telling)) ? /[^\d,]/g : telling ? /[^\d.]/g : /\D/g;
  return Float64Array.from(cells, (cell) => {
    if (apparentType(cell) !== 'figure') return 0;
    const text = rawText(cell);
    const number =
      typeof cell === 'object'
        ? Number(text)
        : Number(text.replace(others, '').replace(',', '.')) * (/^[-−(]|-$/.test(text) ? -1 : 1);
    return Math.round(number * SCALE) || 0;
  });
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
