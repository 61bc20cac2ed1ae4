import { attributeIndex, type ObjectType } from '$lib/model/object-type';
import { keyText, type RowId } from '$lib/model/table';
import type { Row } from '$lib/model/value';
import { globalIdsOf, type RowMeta } from './page';

/** Most keys have one row, which then needs no array. */
type Postings = Map<string, RowId | RowId[]>;

interface Index {
  positions: number[];
  ids: Postings;
}

/** Finds rows by the values of some attributes. An index is built in memory when first asked for, and then kept up. */
export class KeyIndexes {
  readonly #indexes = new Map<string, Index>();

  constructor(
    readonly type: ObjectType,
    readonly allRows: () => Iterable<[RowId, Row]>
  ) {}

  get inUse(): boolean {
    return this.#indexes.size > 0;
  }

  find(attributes: readonly string[], values: Row): readonly RowId[] {
    const name = attributes.join();
    let index = this.#indexes.get(name);
    if (!index) {
      index = { positions: attributes.map((attribute) => attributeIndex(this.type, attribute)), ids: new Map() };
      for (const [id, row] of this.allRows()) add(index, id, row);
      this.#indexes.set(name, index);
    }
    return listed(index.ids.get(keyText(values)));
  }

  replace(id: RowId, before: Row | undefined, after: Row | undefined): void {
    for (const index of this.#indexes.values()) {
      if (before && after && index.positions.every((at) => before[at] === after[at])) continue;
      if (before) {
        const key = keyOf(index, before);
        const rest = listed(index.ids.get(key)).filter((other) => other !== id);
        if (rest.length > 0) index.ids.set(key, rest);
        else index.ids.delete(key);
      }
      if (after) add(index, id, after);
    }
  }
}

/** Finds rows, deleted ones too, by global id. It is built when first asked for. A row never loses a global id. */
export class GlobalIndex {
  #ids?: Postings;

  constructor(readonly allRows: () => Iterable<[RowId, RowMeta]>) {}

  get inUse(): boolean {
    return this.#ids !== undefined;
  }

  find(globalId: string): readonly RowId[] {
    if (!this.#ids) {
      this.#ids = new Map();
      for (const [id, meta] of this.allRows()) this.add(id, meta);
    }
    return listed(this.#ids.get(globalId));
  }

  add(id: RowId, meta: RowMeta): void {
    if (!this.#ids || meta.sequence === 0) return;
    for (const globalId of globalIdsOf(meta)) if (!this.find(globalId).includes(id)) post(this.#ids, globalId, id);
  }
}

const add = (index: Index, id: RowId, row: Row): void => post(index.ids, keyOf(index, row), id);

function post(postings: Postings, key: string, id: RowId): void {
  const ids = postings.get(key);
  if (Array.isArray(ids)) ids.push(id);
  else postings.set(key, ids === undefined ? id : [ids, id]);
}

const keyOf = ({ positions }: Index, row: Row): string => keyText(positions.map((at) => row[at]));
const listed = (ids: RowId | RowId[] | undefined): RowId[] => (typeof ids === 'number' ? [ids] : (ids ?? []));
