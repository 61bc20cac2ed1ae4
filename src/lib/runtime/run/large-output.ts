import type { Output } from '$lib/cells/cell';

/** Smaller outputs cost little to hold or to store, and a pause or an edit may want them. */
const LARGE_BYTES = 1_000_000;
/** As many as the editor shows of a cell at a time. */
export const SHOWN_ROWS = 100;

export function isLarge(output: Output): boolean {
  // A slice of a few rows counts the whole dictionary that it shares.
  if ('rows' in output) return output.rows.length > SHOWN_ROWS && output.rows.byteLength > LARGE_BYTES;
  return (output.more ?? []).reduce((size, page) => size + page.length, output.bytes.length) > LARGE_BYTES;
}
