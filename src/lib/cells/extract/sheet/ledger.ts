import { addsUp, isCount, type Figures } from './figures';

/** A row's index, and the columns in which it has figures. */
export interface FiguredRow {
  index: number;
  figured: number[];
}

/** Running sums of the rows that are taken for data, so that any stretch of them is added up in one step. */
export class Ledger {
  readonly #columns: { sums: Float64Array; terms: Uint32Array }[] = [];
  /** The indexes of the rows that are not data, between -1 and the count. */
  readonly #breaks: number[];
  readonly #positions: Map<number, number>;

  constructor(
    readonly figures: Figures,
    readonly count: number,
    private readonly totals: ReadonlySet<number>
  ) {
    this.#breaks = [-1, ...[...totals].sort((a, b) => a - b), count];
    this.#positions = new Map(this.#breaks.map((index, position) => [index, position]));
  }

  isData(index: number): boolean {
    return !this.totals.has(index);
  }

  /** How many figures a total adds up, above or below it: as far as one of the next `reach` totals, or all. */
  termsNear(total: FiguredRow, reach: number): number {
    const { index } = total;
    const position = this.#positions.get(index)!;
    let most = Math.max(this.match(total, 0, index).terms, this.match(total, index + 1, this.count).terms);
    for (let step = 1; step <= reach && (most === 0 || step === 1); step++) {
      const [above = -1, below = this.count] = [this.#breaks[position - step], this.#breaks[position + step]];
      most = Math.max(most, this.match(total, above + 1, index).terms, this.match(total, index + 1, below).terms);
    }
    return most;
  }

  /** The column of the row's figure that adds up the most of those in the rows from `from` up to `to`. With none, `terms` is 0. */
  match({ index, figured }: FiguredRow, from: number, to: number): { terms: number; column: number } {
    let best = { terms: 0, column: 0 };
    for (const column of figured) {
      const values = this.figures.get(column)!;
      const running = (this.#columns[column] ??= this.#run(values));
      const [figure, terms] = [values[index], running.terms[to] - running.terms[from]];
      const fits = addsUp(figure, running.sums[to] - running.sums[from], terms);
      // A figure in the first column that is neither a sum nor a count is the row's key, and so is a serial number.
      if (column === 0 && (isCount(figure - values[index - 1], 1) || !(fits || isCount(figure, terms))))
        return { terms: 0, column };
      if (fits && terms > best.terms) best = { terms, column };
    }
    return best;
  }

  #run(values: Float64Array): { sums: Float64Array; terms: Uint32Array } {
    const [sums, terms] = [new Float64Array(this.count + 1), new Uint32Array(this.count + 1)];
    for (let index = 0; index < this.count; index++) {
      const value = this.isData(index) ? values[index] : 0;
      sums[index + 1] = sums[index] + value;
      terms[index + 1] = terms[index] + Number(value !== 0);
    }
    return { sums, terms };
  }
}
