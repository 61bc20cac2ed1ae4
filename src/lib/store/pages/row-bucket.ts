import type { RowId } from '$lib/core/types/table';

/** What is kept about single rows, such as those that sync holds back, is filed by buckets of this many ids. */
export const BUCKET_ROWS = 512;

export const bucketOf = (id: RowId): number => Math.floor((id - 1) / BUCKET_ROWS);
export const slotOf = (id: RowId): number => (id - 1) % BUCKET_ROWS;
