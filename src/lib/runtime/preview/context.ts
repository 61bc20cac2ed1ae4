import { message } from '$lib/messages/message';
import { fail } from '$lib/core/error';
import { eventLoopYielder } from '$lib/core/event-loop';
import type { CellContext, Rows } from '$lib/cells/cell';
import { unknownParameters, unknownsOfTurn } from '$lib/cells/each/turn';
import type { Host } from '$lib/cells/host';
import type { Previewed } from './preview';

/** The context of a cell that runs outside a run. What it shows and warns of goes into `previewed`. */
export function contextOf(previewed: Previewed, host: Host, signal: AbortSignal): CellContext {
  const { input, earlier, parameters, trace, warnings } = previewed;
  const { clock } = host.pacer;
  const yieldToEventLoop = eventLoopYielder();
  const unknowns = [...earlier.values()].flatMap(({ prepared, trace: { output } }) =>
    prepared?.turn && output ? unknownsOfTurn(output as Rows, prepared.turn.attributes) : []
  );
  return {
    ...host,
    host,
    signal,
    parameters,
    unknownParameters: unknownParameters(unknowns, parameters),
    rows: input && 'rows' in input ? input.rows : [],
    content: input && 'bytes' in input ? input : { bytes: new Uint8Array() },
    rowsOf: (id) => (earlier.get(id)!.trace.output as Rows).rows,
    gapsOf: (id) => ((id === undefined ? input : earlier.get(id)!.trace.output) as Rows | undefined)?.gaps,
    log: () => undefined,
    warn: (warning) => void warnings.push(warning),
    onRetry: (notice) => void warnings.push(notice),
    show: (shown) => void Object.assign(trace, shown),
    outside: () => fail('run.refused', { cause: message('editor.onlyInRun') }),
    wait: (ms) => clock.sleep(ms, signal),
    yieldToEventLoop: () => yieldToEventLoop(signal)
  };
}
