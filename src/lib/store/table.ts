import type { ObjectType } from '$lib/model/object-type';
import type { RowId, TableReader } from '$lib/model/table';
import type { Row } from '$lib/model/value';
import type { TableHead } from './format';
import { KeyIndexes } from './key-index';
import { metaAt, PAGE_SIZE, pageOf, slotOf, valuesAt, type Page, type StoredRow } from './page';

/** A table in memory, as last committed. */
export class Table implements TableReader {
  head: TableHead = { lastId: 0, pages: [] };
  /** The workspace's revision in which it last changed. */
  revision = 0;
  /** Replaced whole on a change, so that a reader who keeps it has a snapshot. */
  pages: readonly Page[] = [];
  #indexes: KeyIndexes;

  constructor(type: ObjectType) {
    this.#indexes = new KeyIndexes(type, () => this.#rows());
  }

  get type(): ObjectType {
    return this.#indexes.type;
  }

  set type(type: ObjectType) {
    if (type !== this.type) this.#indexes = new KeyIndexes(type, () => this.#rows());
  }

  row(id: RowId): Row | undefined {
    return this.#live(this.pages[pageOf(id)], slotOf(id));
  }

  stored(id: RowId): StoredRow {
    const page = this.pages[pageOf(id)];
    return { values: valuesAt(page, slotOf(id), this.type), meta: metaAt(page, slotOf(id)) };
  }

  find(attributes: readonly string[], values: Row): readonly RowId[] {
    return this.#indexes.find(attributes, values);
  }

  /** The ids of the live rows, in the order in which they were added. */
  ids(): RowId[] {
    return this.pages.flatMap(({ meta }, index) =>
      meta.deleted.flatMap((deleted, slot) => (deleted ? [] : index * PAGE_SIZE + slot + 1))
    );
  }

  /** Takes in a commit, whether this thread made it or read it. */
  advance(revision: number, head: TableHead, changed: ReadonlyMap<number, Page>): void {
    const pages = [...this.pages];
    for (const [index, page] of changed) {
      const old: Page | undefined = pages[index];
      pages[index] = page;
      if (!this.#indexes.inUse) continue;
      page.meta.sequence.forEach((sequence, slot) => {
        if (sequence === old?.meta.sequence[slot]) return;
        this.#indexes.replace(index * PAGE_SIZE + slot + 1, this.#live(old, slot), this.#live(page, slot));
      });
    }
    Object.assign(this, { revision, head, pages });
  }

  #live(page: Page | undefined, slot: number): Row | undefined {
    return page?.meta.deleted[slot] === false ? valuesAt(page, slot, this.type) : undefined;
  }

  *#rows(): Generator<[RowId, Row]> {
    for (const id of this.ids()) yield [id, this.row(id)!];
  }
}
