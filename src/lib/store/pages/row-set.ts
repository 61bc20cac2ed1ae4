import type { RowId } from '$lib/core/types/table';
import { PAGE_SIZE, pageOf, slotOf } from './page';

export type RowRange = [first: RowId, last: RowId];

/** A set of row ids that stays quick and small with millions of them, and is stored as ranges. */
export class RowSet {
  readonly #pages = new Map<number, Uint8Array>();

  constructor(ids: Iterable<RowId> = []) {
    for (const id of ids) this.add(id);
  }

  add(id: RowId): void {
    let page = this.#pages.get(pageOf(id));
    if (!page) this.#pages.set(pageOf(id), (page = new Uint8Array(PAGE_SIZE)));
    page[slotOf(id)] = 1;
  }

  addRanges(ranges: readonly RowRange[]): void {
    for (const [first, last] of ranges) for (let id = first; id <= last; id++) this.add(id);
  }

  has(id: RowId): boolean {
    return this.#pages.get(pageOf(id))?.[slotOf(id)] === 1;
  }

  *[Symbol.iterator](): Generator<RowId> {
    for (const [first, last] of this.ranges()) for (let id = first; id <= last; id++) yield id;
  }

  overlaps(ranges: readonly RowRange[]): boolean {
    for (const [first, last] of ranges) for (let id = first; id <= last; id++) if (this.has(id)) return true;
    return false;
  }

  /** In ascending order. */
  ranges(): RowRange[] {
    const ranges: RowRange[] = [];
    for (const [index, page] of [...this.#pages].sort(([a], [b]) => a - b)) {
      for (let slot = page.indexOf(1); slot >= 0; slot = page.indexOf(1, slot + 1)) {
        const [id, last] = [index * PAGE_SIZE + slot + 1, ranges.at(-1)];
        if (last?.[1] === id - 1) last[1] = id;
        else ranges.push([id, id]);
      }
    }
    return ranges;
  }
}
