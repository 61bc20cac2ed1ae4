import { message } from '$lib/messages/message';
import { fail } from '$lib/core/error';
import { eventLoopYielder } from '$lib/core/event-loop';
import type { CellContext } from '$lib/cells/cell';
import type { Host } from '$lib/cells/host';
import { HttpSession } from '$lib/io/http/session/session';
import type { Previewed } from './preview';

/** The context of a cell that runs outside a run. What it shows and warns of goes into `previewed`. */
export function contextOf(previewed: Previewed, host: Host, signal: AbortSignal): CellContext {
  const { input, cursor, parameters, trace, warnings } = previewed;
  const { clock } = host.pacer;
  const yieldToEventLoop = eventLoopYielder();
  return {
    ...host,
    host: { ...host, session: new HttpSession() },
    signal,
    ...cursor.inputs(input, parameters),
    hasSaved: cursor.history.hasSaved,
    log: () => undefined,
    warn: (warning) => void warnings.push(warning),
    onRetry: (notice) => void warnings.push(notice),
    show: (shown) => void Object.assign(trace, shown),
    outside: () => fail('run.refused', { cause: message('editor.onlyInRun') }),
    wait: (ms) => clock.sleep(ms, signal),
    yieldToEventLoop: () => yieldToEventLoop(signal)
  };
}
