import type { Output } from '$lib/cells/cell';
import type { CellTrace } from './options';

/** Smaller outputs cost little to hold or to store, and a pause or an edit may want them. */
const LARGE_BYTES = 1_000_000;
/** As many as the editor shows of a cell at a time. */
const SHOWN_ROWS = 100;

export function isLarge(output: Output): boolean {
  // A slice of a few rows counts the whole dictionary that it shares.
  if ('rows' in output) return output.rows.length > SHOWN_ROWS && output.rows.byteLength > LARGE_BYTES;
  return (output.more ?? []).reduce((size, page) => size + page.length, output.bytes.length) > LARGE_BYTES;
}

/** A trace that no longer holds this output, or anything that shares its buffers. */
export function withoutOutput(trace: CellTrace, output: Output): CellTrace {
  // The first rows after each step may be slices of either.
  if (trace.input === output) return { ...trace, input: undefined, steps: undefined };
  if (trace.output !== output) return trace;
  const { summary, parameters, input } = trace;
  if (!('rows' in output)) return { summary, parameters, input };
  const released = { head: output.rows.slice(0, SHOWN_ROWS).compact(), count: output.rows.length };
  return { summary, parameters, input, released };
}
