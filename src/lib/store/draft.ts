import type { ObjectType } from '$lib/model/object-type';
import type { RowId, TableChanges, TableReader } from '$lib/model/table';
import type { Row } from '$lib/model/value';
import type { Change, TableHead } from './format';
import { KeyIndexes } from './key-index';
import { EXISTENCE, pageOf, withRows, type Page, type StoredRow } from './page';
import type { Table } from './table';

export interface Authorship {
  writer: string;
  stamp: string;
  replica: string;
  nextSequence(): number;
}

/** A table with the changes of one commit group laid over it. Dropping the draft discards them. */
export class Draft implements TableReader {
  readonly #rows = new Map<RowId, StoredRow>();
  readonly #indexes: KeyIndexes;
  #lastId: RowId;

  constructor(readonly base: Table) {
    this.#lastId = base.head.lastId;
    this.#indexes = new KeyIndexes(base.type, () =>
      [...this.#rows].flatMap(([id, row]): [RowId, Row][] => (row.meta.deleted ? [] : [[id, row.values]]))
    );
  }

  get type(): ObjectType {
    return this.base.type;
  }

  row(id: RowId): Row | undefined {
    return this.#rows.has(id) ? live(this.#rows.get(id)) : this.base.row(id);
  }

  ids(): RowId[] {
    const own = [...this.#rows].flatMap(([id, { meta }]) => (meta.deleted ? [] : id));
    return [...this.base.ids().filter((id) => !this.#rows.has(id)), ...own].sort((a, b) => a - b);
  }

  /** A row as it stands, even if it is deleted. */
  stored(id: RowId): StoredRow {
    return this.#rows.get(id) ?? this.base.stored(id);
  }

  find(attributes: readonly string[], values: Row): readonly RowId[] {
    const committed = this.base.find(attributes, values).filter((id) => !this.#rows.has(id));
    return [...committed, ...this.#indexes.find(attributes, values)];
  }

  /** Stamps only the values that differ, and gives the record of what changed. */
  apply(
    { table, inserts, updates, deletes = [] }: TableChanges,
    { writer, stamp, replica, nextSequence }: Authorship
  ): Change {
    const updated = updates.flatMap(({ id, row }) => {
      const { values, meta } = this.stored(id);
      if (!meta.deleted && values.every((value, at) => value === row[at])) return [];
      const entry: Change['updated'][number] = { id, before: {}, after: {}, writer: meta.writer };
      const fieldStamps = { ...meta.fieldStamps };
      this.type.attributes.forEach(({ name }, at) => {
        if (values[at] !== row[at])
          [entry.before[name], entry.after[name], fieldStamps[name]] = [values[at], row[at], stamp];
      });
      if (meta.deleted) [entry.revived, fieldStamps[EXISTENCE]] = [true, stamp];
      this.#put(id, { values: row, meta: { ...meta, writer, fieldStamps, sequence: nextSequence(), deleted: false } });
      return entry;
    });
    const deleted = deletes.flatMap((id) => {
      const { values, meta } = this.stored(id);
      if (meta.deleted) return [];
      const fieldStamps = { ...meta.fieldStamps, [EXISTENCE]: stamp };
      this.#put(id, { values, meta: { ...meta, writer, fieldStamps, sequence: nextSequence(), deleted: true } });
      return { id, writer: meta.writer };
    });
    const first = this.#lastId + 1;
    for (const values of inserts) {
      const id = ++this.#lastId;
      const meta = {
        origin: replica,
        originId: id,
        writer,
        stamp,
        fieldStamps: null,
        sequence: nextSequence(),
        deleted: false
      };
      this.#put(id, { values, meta });
    }
    return {
      table,
      stamp,
      inserted: inserts.length > 0 ? [first, this.#lastId] : undefined,
      updated,
      deleted: deleted.length > 0 ? deleted : undefined
    };
  }

  /** The pages that changed, and the table's head once they are committed as `revision`. */
  finish(revision: number): { head: TableHead; pages: Map<number, Page> } {
    const byPage = new Map<number, [RowId, StoredRow][]>();
    for (const entry of this.#rows) {
      const index = pageOf(entry[0]);
      if (!byPage.get(index)?.push(entry)) byPage.set(index, [entry]);
    }
    const head = { lastId: this.#lastId, pages: [...this.base.head.pages] };
    for (const index of byPage.keys()) head.pages[index] = revision;
    return {
      head,
      pages: new Map([...byPage].map(([index, rows]) => [index, withRows(this.base.pages[index], rows, this.type)]))
    };
  }

  #put(id: RowId, row: StoredRow): void {
    this.#indexes.replace(id, live(this.#rows.get(id)), live(row));
    this.#rows.set(id, row);
  }
}

const live = (row: StoredRow | undefined): Row | undefined => (row?.meta.deleted ? undefined : row?.values);
