import { HashedRows, keyHash } from '$lib/core/values/key-hash';
import { attributeIndex, type ObjectType } from '$lib/core/types/object-type';
import type { RowId } from '$lib/core/types/table';
import type { Row } from '$lib/core/values/value';
import { globalIdsOf, type RowMeta } from './page';

interface Index {
  attributes: readonly string[];
  positions: number[];
  ids: HashedRows;
}

/** Finds rows by the values of some attributes. An index is built in memory when first asked for, and then kept up. */
export class KeyIndexes {
  readonly #indexes: Index[] = [];

  constructor(
    readonly type: ObjectType,
    readonly allIds: () => Iterable<RowId>,
    readonly rowOf: (id: RowId) => Row
  ) {}

  get inUse(): boolean {
    return this.#indexes.length > 0;
  }

  /** In the order of their ids. */
  find(attributes: readonly string[], values: Row): readonly RowId[] {
    const { positions, ids } = this.#indexOn(attributes);
    const candidates = ids.candidates(keyHash(values));
    if (candidates.length === 0) return candidates;
    return candidates.filter((id) => {
      const row = this.rowOf(id);
      return positions.every((at, part) => row[at] === values[part]);
    });
  }

  replace(id: RowId, before: Row | undefined, after: Row | undefined): void {
    for (const { positions, ids } of this.#indexes) {
      if (before && after && positions.every((at) => before[at] === after[at])) continue;
      if (before) ids.remove(keyHash(before, positions), id);
      if (after) ids.add(keyHash(after, positions), id);
    }
  }

  #indexOn(attributes: readonly string[]): Index {
    for (const index of this.#indexes) if (sameNames(index.attributes, attributes)) return index;
    const positions = attributes.map((attribute) => attributeIndex(this.type, attribute));
    const index = { attributes: [...attributes], positions, ids: new HashedRows() };
    for (const id of this.allIds()) index.ids.add(keyHash(this.rowOf(id), positions), id);
    this.#indexes.push(index);
    return index;
  }
}

const sameNames = (a: readonly string[], b: readonly string[]): boolean =>
  a.length === b.length && a.every((name, at) => name === b[at]);

/** Finds rows, deleted ones too, by global id. It is built when first asked for. */
export class GlobalIndex {
  #ids?: HashedRows;

  constructor(
    readonly allIds: () => Iterable<RowId>,
    readonly metaOf: (id: RowId) => RowMeta
  ) {}

  get inUse(): boolean {
    return this.#ids !== undefined;
  }

  find(globalId: string): readonly RowId[] {
    if (!this.#ids) {
      this.#ids = new HashedRows();
      for (const id of this.allIds()) this.add(id, this.metaOf(id));
    }
    const candidates = this.#ids.candidates(keyHash([globalId]));
    return candidates.length === 0
      ? candidates
      : candidates.filter((id) => globalIdsOf(this.metaOf(id)).includes(globalId));
  }

  add(id: RowId, meta: RowMeta): void {
    if (!this.#ids || meta.sequence === 0) return;
    for (const globalId of globalIdsOf(meta)) {
      const hash = keyHash([globalId]);
      if (!this.#ids.candidates(hash).includes(id)) this.#ids.add(hash, id);
    }
  }
}
