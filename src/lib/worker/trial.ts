import type { CellContext } from '$lib/engine/cell';
import type { Host } from '$lib/engine/host';
import type { Previewed } from '$lib/engine/preview';
import { contextOf } from '$lib/engine/preview-context';
import { systemClock } from '$lib/transport/clock';
import { Pacer } from '$lib/transport/pacer';

/** Steps and comparisons need only the clock, to let other work in. */
const host = { pacer: new Pacer(systemClock) } as Host;

/** The context for working on a cell's input once more, which leaves the cell's own preview as it is. */
export function trialContext(previewed: Previewed): CellContext {
  return contextOf({ ...previewed, trace: {}, warnings: [] }, host, new AbortController().signal);
}
