import { fail } from '$lib/core/error';
import { referringTables } from '$lib/core/types/references';
import type { RowId } from '$lib/core/types/table';
import { BY_SYNC, type CommitGroup } from '$lib/store/commits/commit-group';
import { withExistence } from '$lib/store/commits/existence';
import type { StoredRow } from '$lib/store/pages/row-meta';
import { NEVER } from '$lib/store/commits/stamp';
import { joinRows, type Joined, type Terms } from '../compiler/join';

/**
 * Rows that are several here and one elsewhere: one got a key by an edit while another was entered with it, and a peer
 * matched them. They become one here too.
 */
export class DuplicateMerge {
  readonly table: string;
  readonly row: StoredRow;
  readonly lost: Joined['lost'] = [];

  constructor(
    readonly group: CommitGroup,
    { type, replica, now }: Terms,
    readonly survivor: RowId,
    readonly absorbed: readonly RowId[]
  ) {
    const reader = group.table((this.table = type.id));
    const targets = type.attributes.map(({ name }, at) => ({
      name,
      at,
      derived: false,
      converted: false,
      remapped: false
    }));
    const terms = { type, targets, force: false, back: true, replica, now };
    this.row = reader.stored(survivor);
    for (const other of absorbed.map((id) => reader.stored(id))) {
      const joined = joinRows(this.row, other, terms);
      this.lost.push(...joined.lost, ...joinRows(other, this.row, terms).lost);
      this.row = joined.row;
    }
    for (const { referrer, inKey } of this.#references()) if (inKey) fail('sync.twoRows', { table: referrer });
  }

  /** An absorbed row's deletion has the earliest stamp, so it deletes nothing elsewhere. */
  write(row: StoredRow): void {
    const { group, table, survivor } = this;
    for (const id of this.absorbed) {
      const { values, meta } = group.table(table).stored(id);
      const fieldStamps = withExistence(meta, NEVER);
      group.merge(table, id, { values, meta: { ...meta, fieldStamps, deleted: true, writer: BY_SYNC, via: null } });
    }
    group.merge(table, survivor, row);
    for (const { referrer, id, at } of this.#references()) {
      const { values, meta } = group.table(referrer).stored(id);
      group.merge(referrer, id, { values: values.with(at, survivor), meta: { ...meta, writer: BY_SYNC } });
    }
  }

  #references(): { referrer: string; id: RowId; at: number; inKey: boolean }[] {
    return referringTables(this.group.workspace.types, this.table).flatMap((referrer) => {
      const reader = this.group.table(referrer);
      return reader.type.attributes.flatMap(({ name, to }, at) => {
        const ids = to === this.table ? this.absorbed.flatMap((id) => reader.find([name], [id])) : [];
        return ids.map((id) => ({ referrer, id, at, inKey: reader.type.keys.flat().includes(name) }));
      });
    });
  }
}
