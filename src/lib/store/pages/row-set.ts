import type { RowId } from '$lib/core/types/table';
import { BUCKET_ROWS, bucketOf, slotOf } from './row-bucket';

export type RowRange = [first: RowId, last: RowId];

/** A set of row ids that stays quick and small with millions of them, and is stored as ranges. */
export class RowSet {
  readonly #buckets = new Map<number, Uint8Array>();

  constructor(ids: Iterable<RowId> = []) {
    for (const id of ids) this.add(id);
  }

  add(id: RowId): void {
    let bucket = this.#buckets.get(bucketOf(id));
    if (!bucket) this.#buckets.set(bucketOf(id), (bucket = new Uint8Array(BUCKET_ROWS)));
    bucket[slotOf(id)] = 1;
  }

  addRanges(ranges: readonly RowRange[]): void {
    for (const [first, last] of ranges) for (let id = first; id <= last; id++) this.add(id);
  }

  has(id: RowId): boolean {
    return this.#buckets.get(bucketOf(id))?.[slotOf(id)] === 1;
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
    for (const [index, bucket] of [...this.#buckets].sort(([a], [b]) => a - b)) {
      for (let slot = bucket.indexOf(1); slot >= 0; slot = bucket.indexOf(1, slot)) {
        const [first, last] = [index * BUCKET_ROWS + slot + 1, ranges.at(-1)];
        while (slot < BUCKET_ROWS && bucket[slot] === 1) slot++;
        if (last?.[1] === first - 1) last[1] = index * BUCKET_ROWS + slot;
        else ranges.push([first, index * BUCKET_ROWS + slot]);
      }
    }
    return ranges;
  }
}
