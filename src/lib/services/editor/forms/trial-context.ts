import type { CellContext } from '$lib/cells/cell';
import type { Host } from '$lib/cells/host';
import type { Previewed } from '$lib/runtime/preview/preview';
import { contextOf } from '$lib/runtime/preview/context';
import { systemClock } from '$lib/core/time/clock';
import { Pacer } from '$lib/io/http/pacer';

/** Steps and comparisons need only the clock, to let other work in. */
const host = { pacer: new Pacer(systemClock) } as Host;

/** The context for working on a cell's input once more, which leaves the cell's own preview as it is. */
export function trialContext(previewed: Previewed): CellContext {
  return contextOf({ ...previewed, trace: {}, warnings: [] }, host, new AbortController().signal);
}
