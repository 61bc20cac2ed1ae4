import { message, type Message } from '$lib/messages/message';
import { sameData } from '$lib/core/same-data';
import type { Column } from '$lib/core/values/value';
import type { Output } from '$lib/cells/cell';
import { kindOf } from '$lib/cells';
import { LAST } from '$lib/notebook/graph';
import { reachable } from '$lib/notebook/graph-checks';
import { fedBy } from '$lib/notebook/lineage';
import { liveOutputs } from '../run/active-frame';
import type { CollectedRows, Frame, RunRecord, RunCounts } from '../run/record';
import { firstToRun, isIdle, START, type DefinitionDiff } from './definition-diff';
import { hasFlow } from '$lib/cells/flow';

/** Where a run stands. `passed` and `previous` are known in a pause, but not from a checkpoint. */
export interface RunPosition extends Pick<RunRecord, 'from' | 'stopAfter'> {
  frames: Frame[];
  cells: RunCounts['cells'];
  /** The cells that have run in this turn of each loop, or before it. */
  passed?: readonly string[];
  previous?: string;
}

/** Why a run cannot go on under another definition, and the cell to blame. */
export interface EditConflict {
  cell?: string;
  cause: Message;
}

export type Remapping = { frames: Frame[]; conflict?: undefined } | { frames?: undefined; conflict: EditConflict };

/**
 * The frames from which a run goes on under an edited definition, or the conflict that prevents it. An edited cell is no
 * conflict if it has not run, or ran only in earlier turns, can run again, and made none of the rows that the run holds.
 */
export function remapFrames(diff: DefinitionDiff, position: RunPosition): Remapping {
  return new FrameMapper(diff, position).result();
}

/** Remaps the frames of one notebook. Those of a notebook that it is calling get a mapper of their own. */
class FrameMapper {
  /** Outermost first, each with the loop whose turn it is. */
  readonly #levels: { frame: Frame; each?: string }[] = [];
  readonly #called: Frame[];
  /** The cells that have begun and not ended: loops, a call, a wait, or one that has sent a part of its rows. */
  readonly #begun: Set<string>;
  readonly #dependencies: Set<string>;

  constructor(
    readonly diff: DefinitionDiff,
    readonly position: RunPosition
  ) {
    const { graph } = diff.before;
    const { frames, from } = position;
    let each = from === undefined ? undefined : graph.loopOf(from);
    for (const frame of frames) {
      this.#levels.push({ frame, each });
      if (!frame.loop) break;
      each = frame.cell;
    }
    this.#called = frames.slice(this.#levels.length);
    const hasBegun = (frame: Frame): boolean =>
      frame !== frames.at(-1) ||
      Boolean(frame.loop ?? frame.sent ?? frame.mark) ||
      (frame.intent !== undefined && kindOf(graph.cell(frame.cell)).effect === 'writes');
    this.#begun = new Set(this.#levels.flatMap(({ frame }) => (hasBegun(frame) ? frame.cell : [])));
    this.#dependencies = this.#findDependencies();
  }

  result(): Remapping {
    const { diff, position } = this;
    const { stopAfter } = position;
    if (!diff.hasSameStart) return { conflict: { cause: message('editConflict.start') } };
    if (stopAfter !== undefined && !diff.after.graph.has(stopAfter)) return this.#edited(stopAfter);
    for (const id of this.#dependencies) {
      if (diff.isEdited(id, this.#begun.has(id))) return this.#edited(id);
      const changedExit = diff
        .changedExits(id)
        .find(({ was, onError }) => this.#isBehind(was, id) && (!onError || position.cells[id]?.failures));
      if (changedExit) return this.#rerouted(changedExit.is ?? id);
    }

    const next = this.#next();
    if (typeof next !== 'string') return next;
    const frames = this.#levels.map(({ frame }) => frame);
    const moved = frames.with(-1, { ...frames.at(-1)!, cell: next });
    return this.#lackingRows(moved) ?? this.#withCalled(moved);
  }

  /** The cells whose work the rest of the run builds on, in the notebook's order. */
  #findDependencies(): Set<string> {
    const { graph } = this.diff.before;
    const { cells, passed = [], from } = this.position;
    const places = this.#levels.map(({ frame }) => frame.cell);
    const ahead = reachable(graph, places);
    const held = this.#levels.flatMap(({ frame: { cell, last, outputs }, each }) =>
      Object.keys(outputs).filter((id) => !this.#begun.has(id) && liveOutputs(graph, cell, last, each)(id))
    );
    const ended = passed.filter((id) => !this.#begun.has(id));
    const inTurn = new Set([...this.#begun, ...ended, ...ended.flatMap((id) => [...graph.body(id)])]);
    const dependencies = graph.cells.filter((cell) => {
      if (isIdle(cell)) return false;
      if (inTurn.has(cell.id)) return true;
      const feeds = (): boolean => [...fedBy(graph, cell)].some(({ id }) => held.includes(id));
      // A run of one cell was given its rows by cells that it did not run.
      return (cell.id in cells || from !== undefined) && (!ahead.has(cell.id) || feeds());
    });
    return new Set([...(from === undefined ? [START] : []), ...dependencies.map(({ id }) => id)]);
  }

  /** Whether the run has already taken this exit. Its very last exit does not count, since it can be chosen again. */
  #isBehind(to: string, from: string): boolean {
    const { graph } = this.diff.before;
    const loop = graph.loopOf(from);
    if (this.#dependencies.has(to) || (loop !== undefined && this.#dependencies.has(loop) && !this.#begun.has(loop)))
      return true;
    const { previous, passed = [] } = this.position;
    const lastStep = previous === undefined || previous === from || !passed.includes(from);
    return !lastStep && to === this.#levels.at(-1)!.frame.cell && !isIdle(graph.cell(previous));
  }

  /** The cell that comes next in the new definition, which may have gained or lost one just here. */
  #next(): string | Remapping {
    const { diff } = this;
    const { frame, each } = this.#levels.at(-1)!;
    const { cells, previous } = this.position;
    const { graph } = diff.after;
    const isPlaced = (id: string | undefined): id is string =>
      id !== undefined &&
      (graph.stops(each).has(id) || (each === undefined ? graph.has(id) : graph.body(each).has(id)));
    if (this.#begun.has(frame.cell) || frame.intent) {
      return isPlaced(frame.cell) && !graph.cell(frame.cell).disabled ? frame.cell : this.#edited(frame.cell);
    }
    const was = firstToRun(diff.before.graph, frame.cell, each);
    const leadsOn = (id: string): (string | undefined)[] =>
      id === START || graph.has(id) ? diff.rerouted(id, was, each) : [];
    const taken = previous === undefined ? [] : leadsOn(previous);
    const targets = new Set(taken.length > 0 ? taken : [...this.#dependencies, ...Object.keys(cells)].flatMap(leadsOn));
    const [target] = targets.size > 0 ? targets : [was];
    if (targets.size <= 1 && isPlaced(target)) return target;
    return this.#rerouted([...targets].find((id) => id !== was) ?? was);
  }

  /** A conflict if a held output has other columns than the new definition expects, or one that it reads was released. */
  #lackingRows(frames: Frame[]): Remapping | undefined {
    const { before, after } = this.diff;
    const compiled = after.compiled();
    const hasColumns = (id: string, output: Output | CollectedRows, ofTurn: boolean): boolean =>
      !('rows' in output) ||
      compiled.some(({ cell, prepared }) => {
        if (cell.id !== id) return false;
        if (hasFlow(cell, 'loop') && cell.collect && !ofTurn) return hasColumns(cell.collect, output, false);
        return sameData(outline(prepared.columns), outline(output.rows.columns));
      });
    const given = Object.keys(this.position.cells).filter(
      (id) => before.graph.has(id) && kindOf(before.graph.cell(id)).gives
    );
    for (const [depth, { cell, outputs, last, loop }] of frames.entries()) {
      const needed = after.graph.needed(cell);
      for (const [id, output] of Object.entries(outputs)) {
        const isRead = needed.has(id) || (id === last && needed.has(LAST));
        if (isRead && !hasColumns(id, output, this.#begun.has(id))) return this.#conflict('editConflict.columns', id);
      }
      if (loop && !(hasColumns(cell, loop.turns, true) && (!loop.collected || hasColumns(cell, loop.collected, false))))
        return this.#conflict('editConflict.columns', cell);
      const neededBefore = before.graph.needed(this.#levels[depth].frame.cell);
      const isLost = (id: string): boolean => {
        if (id === LAST) return last === undefined ? given.length > 0 : !(last in outputs);
        return given.includes(id) && !frames.slice(0, depth + 1).some((frame) => id in frame.outputs);
      };
      if ([...needed].some((id) => !neededBefore.has(id) && isLost(id)))
        return { conflict: { cause: message('editConflict.rowsGone') } };
    }
    return undefined;
  }

  #withCalled(frames: Frame[]): Remapping {
    if (this.#called.length === 0) return { frames };
    const { cell } = frames.at(-1)!;
    const callee = this.diff.ofCallee(cell);
    if (!callee) return this.#edited(cell);
    const inside = Object.entries(this.position.cells).filter(([path]) => path.startsWith(`${cell}/`));
    const cells = Object.fromEntries(inside.map(([path, totals]) => [path.slice(cell.length + 1), totals]));
    const inner = remapFrames(callee, { frames: this.#called, cells });
    if (inner.frames) return { frames: [...frames, ...inner.frames] };
    const { name, id } = callee.after.notebook;
    return {
      conflict: { cell, cause: message('run.inCallee', { notebook: name ?? id, cause: inner.conflict.cause }) }
    };
  }

  #edited(id: string): Remapping {
    return this.#conflict('editConflict.edited', id);
  }

  #rerouted(id: string): Remapping {
    return this.#conflict('editConflict.rerouted', id);
  }

  #conflict(code: 'editConflict.edited' | 'editConflict.rerouted' | 'editConflict.columns', id: string): Remapping {
    const { before, after } = this.diff;
    const graph = [after.graph, before.graph].find((each) => each.has(id));
    const name = graph ? (graph.cell(id).name ?? id) : message('cell.end');
    return { conflict: { cell: id, cause: message(code, { name }) } };
  }
}

const outline = (columns: readonly Column[] = []): unknown => columns.map(({ name, type, to }) => [name, type, to]);
