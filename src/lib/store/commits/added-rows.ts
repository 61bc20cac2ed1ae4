import type { RowId } from '$lib/core/types/table';
import type { Batch } from '$lib/table/batch';
import { PAGE_ROWS, type NewRows } from '../pages/page';
import type { RowMeta, StoredRow } from '../pages/row-meta';
import type { Snapshot } from '../pages/snapshot';

/** The batches that saves have added to a draft, and that are not in its pages yet. Their ids are consecutive. */
export class AddedRows {
  #parts: (NewRows & { first: RowId })[] = [];
  length = 0;

  /** `meta` is that of the first row. */
  add(first: RowId, rows: Batch, meta: RowMeta): void {
    this.#parts.push({ first, rows, meta });
    this.length += rows.length;
  }

  /** The batch that holds a row, if any does, and the id of that batch's first. */
  find(id: RowId): (NewRows & { first: RowId }) | undefined {
    const parts = this.#parts;
    if (parts.length === 0 || id < parts[0].first || id >= parts[0].first + this.length) return undefined;
    let at = parts.length - 1;
    while (parts[at].first > id) at--;
    return parts[at];
  }

  stored(id: RowId): StoredRow | undefined {
    const part = this.find(id);
    return part && { values: part.rows.row(id - part.first), meta: later(part.meta, id - part.first) };
  }

  /** Gives the snapshot with all the rows added, a page at a time, and keeps none. */
  moveTo(snapshot: Snapshot, revision: number): Snapshot {
    let filling: NewRows[] = [];
    let room = PAGE_ROWS - ((snapshot.pages.at(-1)?.length ?? 0) % PAGE_ROWS);
    for (const { rows, meta } of this.#parts) {
      for (let from = 0; from < rows.length;) {
        const part = rows.slice(from, from + room);
        filling.push({ rows: part, meta: later(meta, from) });
        from += part.length;
        if ((room -= part.length) > 0) continue;
        snapshot = snapshot.withAppended(filling, revision);
        [filling, room] = [[], PAGE_ROWS - (snapshot.pages.at(-1)!.length % PAGE_ROWS)];
      }
    }
    [this.#parts, this.length] = [[], 0];
    return filling.length > 0 ? snapshot.withAppended(filling, revision) : snapshot;
  }
}

/** That of the row which comes `count` after this one in the same save. */
const later = (meta: RowMeta, count: number): RowMeta => ({
  ...meta,
  originId: meta.originId + count,
  sequence: meta.sequence + count
});
