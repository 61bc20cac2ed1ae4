import type { ObjectType } from '$lib/core/types/object-type';
import type { RowId, TableReader } from '$lib/core/types/table';
import type { Row } from '$lib/core/values/value';
import type { TableHead } from '../format';
import { GlobalIndex, KeyIndexes } from './key-index';
import { metaAt, PAGE_SIZE, pageOf, slotOf, valuesAt, type Page, type StoredRow } from './page';

/** A table in memory, as last committed. */
export class Table implements TableReader {
  head: TableHead = { lastId: 0, pages: [] };
  /** The workspace's revision in which it last changed. */
  revision = 0;
  /** Replaced whole on a change, so that a reader who keeps it has a snapshot. */
  pages: readonly Page[] = [];
  #live!: KeyIndexes;
  readonly #global = new GlobalIndex(
    () => Array.from({ length: this.head.lastId }, (_, at) => at + 1),
    (id) => metaAt(this.pages[pageOf(id)], slotOf(id))
  );

  constructor(type: ObjectType) {
    this.#index(type);
  }

  get type(): ObjectType {
    return this.#live.type;
  }

  set type(type: ObjectType) {
    if (type !== this.type) this.#index(type);
  }

  /** The sequence number of the last row written. */
  get sequence(): number {
    return this.pages.reduce((last, page) => Math.max(last, lastSequence(page)), 0);
  }

  /** How many ids went to earlier tables of this name, which were dropped. */
  get dropped(): number {
    const index = this.pages.findIndex((page) => lastSequence(page) > 0);
    return index < 0 ? this.head.lastId : index * PAGE_SIZE + this.pages[index].meta.sequence.findIndex(Boolean);
  }

  row(id: RowId): Row | undefined {
    return this.#liveValues(this.pages[pageOf(id)], slotOf(id));
  }

  stored(id: RowId): StoredRow {
    const page = this.pages[pageOf(id)];
    return { values: valuesAt(page, slotOf(id), this.type), meta: metaAt(page, slotOf(id)) };
  }

  writerOf(id: RowId): string {
    return this.pages[pageOf(id)].meta.writer[slotOf(id)];
  }

  find(attributes: readonly string[], values: Row): readonly RowId[] {
    return this.#live.find(attributes, values);
  }

  findGlobal(globalId: string): readonly RowId[] {
    return this.#global.find(globalId);
  }

  /** The ids of the live rows, in the order in which they were added. */
  ids(): RowId[] {
    const ids: RowId[] = [];
    this.pages.forEach(({ meta }, index) =>
      meta.deleted.forEach((deleted, slot) => deleted || ids.push(index * PAGE_SIZE + slot + 1))
    );
    return ids;
  }

  /**
   * The first `limit` rows written after a sequence number, deleted ones too, in the order of writing, and how many
   * there are in all. Only pages with such rows are read. Rows that came by the link `except` are left out.
   */
  writtenAfter(sequence: number, limit: number, except?: string): { ids: RowId[]; count: number } {
    const [ids, sequences]: number[][] = [[], []];
    this.pages.forEach((page, index) => {
      if (lastSequence(page) <= sequence) return;
      const { via } = page.meta;
      page.meta.sequence.forEach((written, slot) => {
        if (written <= sequence || (except !== undefined && via?.[slot] === except)) return;
        ids.push(index * PAGE_SIZE + slot + 1);
        sequences.push(written);
      });
    });
    const last = ids.length > limit ? (Float64Array.from(sequences).sort()[limit - 1] ?? 0) : Infinity;
    const order: number[] = [];
    sequences.forEach((written, at) => written <= last && order.push(at));
    return { ids: order.sort((a, b) => sequences[a] - sequences[b]).map((at) => ids[at]), count: ids.length };
  }

  /** Takes in a commit, whether this thread made it or read it. */
  advance(revision: number, head: TableHead, changed: ReadonlyMap<number, Page>): void {
    const pages = [...this.pages];
    for (const [index, page] of changed) {
      const old: Page | undefined = pages[index];
      pages[index] = page;
      if (!this.#live.inUse && !this.#global.inUse) continue;
      page.meta.sequence.forEach((sequence, slot) => {
        if (sequence === old?.meta.sequence[slot]) return;
        const id = index * PAGE_SIZE + slot + 1;
        if (this.#live.inUse) this.#live.replace(id, this.#liveValues(old, slot), this.#liveValues(page, slot));
        if (this.#global.inUse) this.#global.add(id, metaAt(page, slot));
      });
    }
    Object.assign(this, { revision, head, pages });
  }

  #index(type: ObjectType): void {
    const rowOf = (id: RowId): Row => valuesAt(this.pages[pageOf(id)], slotOf(id), type);
    this.#live = new KeyIndexes(type, () => this.ids(), rowOf);
  }

  #liveValues(page: Page | undefined, slot: number): Row | undefined {
    return page?.meta.deleted[slot] === false ? valuesAt(page, slot, this.type) : undefined;
  }
}

const lastSequences = new WeakMap<Page, number>();

function lastSequence(page: Page): number {
  if (!lastSequences.has(page)) lastSequences.set(page, Math.max(...page.meta.sequence));
  return lastSequences.get(page)!;
}
