import type { CellContext, Output } from '$lib/cells/cell';
import { LAST } from '$lib/notebook/graph';
import { shapeOf } from '$lib/notebook/plan';
import type { Previewed } from './preview';
import type { CellTrace } from '../run/options';
import type { Frame } from '../run/record';

/** A paused run, as far as previews need it. */
export interface PausedState extends Pick<CellContext, 'hasSaved'> {
  /** With every output that the run holds. */
  frames: readonly Frame[];
  /** Of the cells that have run in this turn, or before its loop. */
  traces: ReadonlyMap<string, CellTrace>;
}

const versions = new WeakMap<object, string>();
let count = 0;

function versionOf(value: Output | CellTrace): string {
  if (!versions.has(value)) versions.set(value, `run ${++count}`);
  return versions.get(value)!;
}

/**
 * Gives the cells that the run has passed what they gave there. `outline` has every cell with no output, and is changed
 * in place. The result is the ids of those cells, and what the next cell starts from.
 */
export function takeRunValues(
  outline: ReadonlyMap<string, Previewed>,
  { frames, traces }: PausedState
): { passed: Set<string>; next: string; earlier: Map<string, Previewed> } {
  const { cell: next, parameters } = frames.at(-1)!;
  const passed = new Set<string>();
  const loops = frames.slice(0, -1).map(({ cell }) => cell);
  const earlier = new Map([...(outline.get(next)?.earlier ?? [])].filter(([id]) => id !== LAST));
  const showing = (cell: Previewed, trace: CellTrace): Partial<Previewed> => ({
    trace,
    input: trace.input,
    parameters: trace.parameters ?? parameters,
    shape: shapeOf(trace.output) ?? cell.shape,
    waiting: undefined,
    version: versionOf(trace.output ?? trace)
  });

  for (const [id, trace] of traces) {
    const cell = outline.get(id);
    if (!cell || cell.draft.disabled || loops.includes(id)) continue;
    Object.assign(cell, showing(cell, trace));
    passed.add(id);
  }
  for (const { outputs, last } of frames) {
    for (const [id, output] of Object.entries(outputs)) {
      const cell = outline.get(id);
      if (!cell) continue;
      // A loop under way shows the row of its turn. One that has ended gives no turn to the cells after it.
      if (loops.includes(id)) passed.add(Object.assign(cell, showing(cell, { output })).draft.id);
      const prepared = cell.prepared?.turn && !loops.includes(id) ? undefined : cell.prepared;
      earlier.set(id, { ...cell, ...showing(cell, { ...traces.get(id), output }), prepared });
    }
    if (last !== undefined && earlier.has(last)) earlier.set(LAST, earlier.get(last)!);
  }
  return { passed, next, earlier };
}
