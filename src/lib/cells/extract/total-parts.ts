import { ReadAgain } from '$lib/io/formats/content';
import { message, type Message } from '$lib/messages/message';
import { fail, LoadbookError } from '$lib/core/error';
import { isNumeric } from '$lib/core/values/value';
import type { ExtractContext } from './extractor';
import type { Field } from './options';
import type { PageRows } from './pages';
import { addsUp, roughFigure, significantDigits } from './sheet/figures';

const TOTAL_NAME = /total|summary|итог|всего|свод/i;

/** A sheet or a file, with the sum of each field. */
interface Part {
  name: string;
  rows: number;
  sums: number[];
}

/**
 * Finds a sheet that adds up the other sheets of its workbook, and a file that adds up the other files. Such a sheet is an
 * error unless totals are skipped. Such a file always is, since it can be taken out.
 */
export class TotalParts {
  /** By file, the sheet to leave out. */
  readonly #skipped = new Map<string | undefined, string>();

  constructor(
    private readonly fields: readonly Field[],
    private readonly skips: boolean
  ) {}

  /** Passes on the batches of one pass. It throws `ReadAgain` if they held a sheet that is to be left out. */
  async *follow(batches: AsyncIterable<PageRows>, context: ExtractContext): AsyncGenerator<PageRows> {
    const sheetsByFile = new Map<string | undefined, Map<string, Part>>();
    const files = new Map<string, Part>();
    /** By field, two of its different figures. The sums of a year or a flat fee only count the rows. */
    const seen = this.fields.map(() => new Set<number>());
    for await (const batch of batches) {
      const { file, sheet, count, columns } = batch;
      if (sheet !== undefined && this.#skipped.get(file) === sheet) continue;
      const sums = this.fields.map((field, at) => {
        const figures = isNumeric(field) ? (columns[at] ?? []).map(roughFigure) : [];
        for (const figure of figures) if (figure !== 0 && seen[at].size < 2) seen[at].add(figure);
        return figures.reduce((sum, figure) => sum + figure, 0);
      });
      if (!sheetsByFile.has(file)) sheetsByFile.set(file, new Map());
      if (sheet !== undefined) add(sheetsByFile.get(file)!, { name: sheet, rows: count, sums });
      if (file !== undefined) add(files, { name: file, rows: count, sums });
      yield batch;
    }
    const areAmounts = this.fields.map(({ type }, at) => type === 'decimal' && seen[at].size > 1);
    const known = this.#skipped.size;
    for (const [file, sheets] of sheetsByFile) {
      const place = (cause: Message): Message => (file === undefined ? cause : message('at.file', { file, cause }));
      const skipped = this.#skipped.get(file);
      const sheet = skipped ?? totalAmong([...sheets.values()], areAmounts);
      if (sheet === undefined) continue;
      if (!this.skips) throw new LoadbookError(place(message('extract.totalSheet', { sheet })));
      if (skipped) context.log('stages', place(message('extract.totalSheetLeftOut', { sheet })));
      this.#skipped.set(file, sheet);
    }
    if (this.#skipped.size > known) throw new ReadAgain();
    const file = totalAmong([...files.values()], areAmounts);
    if (file !== undefined) fail('extract.totalFile', { file });
  }
}

function add(parts: Map<string, Part>, { name, rows, sums }: Part): void {
  const before = parts.get(name);
  parts.set(name, {
    name,
    rows: rows + (before?.rows ?? 0),
    sums: sums.map((sum, at) => sum + (before?.sums[at] ?? 0))
  });
}

/** Unless it alone is named as a total, it takes a field of amounts, and too many parts and digits for chance. */
function totalAmong(parts: readonly Part[], areAmounts: readonly boolean[]): string | undefined {
  const rows = parts.reduce((sum, part) => sum + part.rows, 0);
  const named = parts.filter(({ name }) => TOTAL_NAME.test(name));
  for (const [at, isAmount] of areAmounts.entries()) {
    const figured = parts.filter(({ sums }) => sums[at] !== 0);
    const all = figured.reduce((sum, { sums }) => sum + sums[at], 0);
    const terms = figured.length - 1;
    const found = figured.filter(({ name, sums: { [at]: own } }) => {
      const isEvident =
        (named.length === 1 && named[0].name === name) || (isAmount && terms > 1 && terms + significantDigits(own) > 6);
      return isEvident && addsUp(own, all - own, rows);
    });
    if (found.length === 1) return found[0].name;
  }
  return undefined;
}
