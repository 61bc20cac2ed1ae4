import type { ReadContext } from '$lib/io/formats/bytes';
import type { SheetRow } from '$lib/io/formats/sheet';
import { GroupFinder, type OutlineGroups } from './groups';
import type { OpenSheet } from './open-sheet';
import { TotalFinder } from './totals';

/** What only all the rows of a sheet can tell. Rows are told by their indexes in `OpenSheet.rows`. */
export interface SheetStructure {
  /** Totals and the groups' own rows. With `totals: keep` there are none. */
  totals: ReadonlySet<number>;
  groups?: OutlineGroups;
}

/** Looks for totals and groups in rows that are being read anyway. It reads the sheet again only where it needs figures. */
export class SheetSurvey {
  readonly #groups = new GroupFinder();
  readonly #totals: TotalFinder | undefined;

  constructor(
    private readonly sheet: OpenSheet,
    findsTotals: boolean
  ) {
    this.#totals = findsTotals ? new TotalFinder() : undefined;
  }

  static async of(sheet: OpenSheet, findsTotals: boolean, context: ReadContext): Promise<SheetStructure> {
    const survey = new SheetSurvey(sheet, findsTotals);
    for await (const rows of sheet.rows(context)) survey.add(rows);
    return survey.finish(context);
  }

  add(rows: readonly SheetRow[]): void {
    for (const row of rows) {
      this.#groups.add(row);
      this.#totals?.add(row);
    }
  }

  async finish(context: ReadContext): Promise<SheetStructure> {
    const { sheet } = this;
    const all = (): AsyncIterable<SheetRow[]> => sheet.rows(context);
    const groups = await this.#groups.finish(all);
    if (!this.#totals) return { totals: new Set(), groups };
    if (!groups) return { totals: await this.#totals.finish(all, !sheet.isPart) };

    // Totals are judged among the rows that head no group.
    const others = (): AsyncIterable<SheetRow[]> => without(all(), groups.heads);
    const finder = new TotalFinder();
    for await (const rows of others()) for (const row of rows) finder.add(row);
    const found = await finder.finish(others, !sheet.isPart);
    const totals = new Set(groups.heads);
    for (let [index, other] = [0, 0]; totals.size < groups.heads.size + found.size; index++)
      if (!groups.heads.has(index) && found.has(other++)) totals.add(index);
    return { totals, groups };
  }
}

async function* without(batches: AsyncIterable<SheetRow[]>, indexes: ReadonlySet<number>): AsyncGenerator<SheetRow[]> {
  let index = 0;
  for await (const rows of batches) yield rows.filter(() => !indexes.has(index++));
}

/** The first row whose index is among these. There must be one. */
export async function firstAmong(
  sheet: OpenSheet,
  indexes: ReadonlySet<number>,
  context: ReadContext
): Promise<{ row: SheetRow; index: number }> {
  let index = 0;
  for await (const rows of sheet.rows(context))
    for (const row of rows) {
      if (indexes.has(index)) return { row, index };
      index++;
    }
  throw new RangeError('The sheet has no such row');
}
