import type { ObjectType } from '$lib/core/types/object-type';
import type { RowId, TableChanges, TableReader } from '$lib/core/types/table';
import type { Row } from '$lib/core/values/value';
import { toggled, withExistence } from './existence';
import { runUndoneBy } from './footprint';
import type { Change, TableHead } from '../format';
import { GlobalIndex, KeyIndexes } from '../pages/key-index';
import {
  EXISTENCE,
  existenceOf,
  PAGE_SIZE,
  pageOf,
  slotOf,
  stampOf,
  withRows,
  type Page,
  type StoredRow
} from '../pages/page';
import { authored, restoring, succeeding, together } from './stamp';
import type { Table } from '../pages/table';

export interface Authorship {
  writer: string;
  stamp: string;
  replica: string;
  nextSequence(): number;
}

/** A table with the changes of one commit group laid over it. Dropping the draft discards them. */
export class Draft implements TableReader {
  /** By page and slot. One map of a million rows would be slow to grow. */
  readonly #rows = new Map<number, StoredRow[]>();
  readonly #live: KeyIndexes;
  readonly #global = new GlobalIndex(
    () => this.#ownIds(),
    (id) => this.#own(id)!.meta
  );
  #lastId: RowId;

  constructor(readonly base: Table) {
    this.#lastId = base.head.lastId;
    const rowOf = (id: RowId): Row => this.#own(id)!.values;
    this.#live = new KeyIndexes(base.type, () => this.#ownIds(false), rowOf);
  }

  get type(): ObjectType {
    return this.base.type;
  }

  row(id: RowId): Row | undefined {
    return this.#own(id) ? liveValues(this.#own(id)) : this.base.row(id);
  }

  ids(): RowId[] {
    return [...this.base.ids().filter((id) => !this.#own(id)), ...this.#ownIds(false)].sort((a, b) => a - b);
  }

  /** A row as it stands, even if it is deleted. */
  stored(id: RowId): StoredRow {
    return this.#own(id) ?? this.base.stored(id);
  }

  writerOf(id: RowId): string {
    return this.#own(id)?.meta.writer ?? this.base.writerOf(id);
  }

  find(attributes: readonly string[], values: Row): readonly RowId[] {
    return this.#overlaid(this.base.find(attributes, values), this.#live.find(attributes, values));
  }

  findGlobal(globalId: string): readonly RowId[] {
    return this.#overlaid(this.base.findGlobal(globalId), this.#global.find(globalId));
  }

  /** Stamps only the values that differ, and gives the record of what changed. */
  apply({ table, inserts, updates, deletes = [] }: TableChanges, author: Authorship): Change {
    const change: Change = { table, stamp: author.stamp, updated: [] };
    for (const update of updates) this.#edit(update, false, author, change);
    for (const id of deletes) this.#edit({ id, row: this.stored(id).values }, true, author, change);
    const { writer, stamp, replica: origin } = author;
    for (const values of inserts) {
      const sequence = author.nextSequence();
      const meta = { origin, originId: sequence, writer, stamp, fieldStamps: null, sequence, deleted: false };
      this.write(undefined, { values, meta }, change);
    }
    return change;
  }

  /** Notes that this replica has supplied a row too. Its values, writer and history stay as they are. */
  supply(id: RowId, { stamp, nextSequence }: Authorship, change: Change): void {
    const { values, meta } = this.stored(id);
    const fieldStamps = { ...meta.fieldStamps, [EXISTENCE]: together(existenceOf(meta), stamp) };
    this.write(id, { values, meta: { ...meta, fieldStamps, sequence: nextSequence(), via: undefined } }, change);
  }

  /** Puts a row in as it is given, as a new one if there is no `id`, and adds what readers will notice to `change`. */
  write(id: RowId | undefined, row: StoredRow, change: Change): RowId {
    if (id === undefined) {
      id = ++this.#lastId;
      (change.inserted ??= [id, id])[1] = id;
      if (row.meta.deleted) (change.deleted ??= []).push({ id, writer: row.meta.writer });
    } else {
      const { values, meta } = this.stored(id);
      const entry: Change['updated'][number] = { id, before: {}, after: {}, writer: meta.writer };
      this.type.attributes.forEach(({ name }, at) => {
        if (values[at] === row.values[at]) return;
        [entry.before[name], entry.after[name]] = [values[at], row.values[at]];
        if (meta.fieldStamps?.[name]) (entry.stamps ??= {})[name] = authored(meta.fieldStamps[name]);
      });
      if (meta.deleted && !row.meta.deleted) entry.revived = true;
      const deletes = row.meta.deleted && !meta.deleted;
      // A row's history is a chain of its writers, so a new writer is recorded even with no new value.
      if (entry.revived || Object.keys(entry.after).length > 0 || (!deletes && row.meta.writer !== meta.writer))
        change.updated.push(entry);
      if (deletes) (change.deleted ??= []).push({ id, writer: meta.writer });
    }
    const before = this.#own(id);
    this.#live.replace(id, liveValues(before), liveValues(row));
    this.#global.add(id, row.meta);
    if (!this.#rows.has(pageOf(id))) this.#rows.set(pageOf(id), []);
    this.#rows.get(pageOf(id))![slotOf(id)] = row;
    return id;
  }

  /** The pages that changed, and the table's head once they are committed as `revision`. */
  finish(revision: number): { head: TableHead; pages: Map<number, Page> } {
    const head = { lastId: this.#lastId, pages: [...this.base.head.pages] };
    const pages = new Map<number, Page>();
    for (const [index, slots] of this.#rows) {
      pages.set(index, withRows(this.base.pages[index], slots, this.type));
      head.pages[index] = revision;
    }
    return { head, pages };
  }

  #own(id: RowId): StoredRow | undefined {
    return this.#rows.get(pageOf(id))?.[slotOf(id)];
  }

  /** Of the rows that this draft wrote: all, or those that are or are not deleted. */
  #ownIds(deleted?: boolean): RowId[] {
    const ids: RowId[] = [];
    for (const [index, slots] of this.#rows)
      slots.forEach(
        ({ meta }, slot) => meta.deleted === (deleted ?? meta.deleted) && ids.push(index * PAGE_SIZE + slot + 1)
      );
    return ids;
  }

  #edit(
    { id, row, stamps }: TableChanges['updates'][number],
    deleted: boolean,
    { writer, stamp, nextSequence }: Authorship,
    change: Change
  ): void {
    const { values, meta } = this.stored(id);
    if (meta.deleted === deleted && values.every((value, at) => value === row[at])) return;
    const fieldStamps =
      meta.deleted === deleted ? { ...meta.fieldStamps } : withExistence(meta, toggled(meta, writer, stamp));
    const isUndo = runUndoneBy(writer) !== undefined;
    this.type.attributes.forEach(({ name }, at) => {
      if (values[at] === row[at]) return;
      const before = stampOf(meta, name, values[at]);
      fieldStamps[name] = isUndo
        ? restoring(before, stampOf({ stamp: meta.stamp, fieldStamps: stamps ?? null }, name, row[at]), stamp)
        : succeeding(before, stamp);
    });
    const edited = { ...meta, writer, fieldStamps, sequence: nextSequence(), deleted, via: undefined };
    this.write(id, { values: row, meta: edited }, change);
  }

  #overlaid(committed: readonly RowId[], own: readonly RowId[]): readonly RowId[] {
    if (committed.length === 0) return own;
    return [...committed.filter((id) => !this.#own(id)), ...own];
  }
}

const liveValues = (row: StoredRow | undefined): Row | undefined => (row?.meta.deleted ? undefined : row?.values);
