import { message } from '$lib/messages/message';
import type { Row } from '$lib/core/values/value';
import type { CellResult, PreparedCell, Rows } from '$lib/cells/cell';
import type { CellOf } from '$lib/cells';
import { turnOf, unknownsOfTurn } from '$lib/cells/each/turn';
import { rowGaps, type RowGaps } from '$lib/cells/gaps';
import { ActiveFrame } from './active-frame';
import type { Frame, Underway } from './record';
import type { CellExecution } from './cell-execution';
import { EffectQueue } from './effect-queue';

type Loop = NonNullable<Underway['loop']>;

interface Turn {
  place: ActiveFrame;
  ended: Promise<void>;
  controller?: AbortController;
}

/**
 * Runs an each cell's body for every row. Up to `parallel` turns are under way, but only the earliest leads: the
 * others fetch and compute until they come to a save, an outside call, a failure or their end, and wait there.
 */
export async function runLoop(
  stage: CellExecution,
  prepared: PreparedCell,
  turns: Rows,
  walk: (place: ActiveFrame) => Promise<void>,
  oneAtATime: () => boolean
): Promise<CellResult> {
  const { place, journal } = stage;
  const cell = stage.cell as CellOf<'each'>;
  const { signal } = place.strand;
  const serial = cell.parallel > 1 ? prepared.turn!.outline().serial : undefined;
  if (serial) stage.log('stages', serial);
  const width = (): number => (serial || oneAtATime() ? 1 : cell.parallel);
  const collected = cell.collect ? { columns: prepared.columns!, rows: [], gaps: rowGaps(turns.gaps) } : undefined;
  let loop = (place.underway.loop ??= { turns, done: 0, collected });
  const count = loop.turns.rows.length;
  const turnAt = turnOf(loop.turns, prepared.turn!.attributes);

  const begin = (index: number): Turn => {
    const { output, attributes } = turnAt(index);
    const parameters = { ...place.parameters, ...attributes };
    const fresh: Frame = { cell: cell.body, parameters, last: cell.id, outputs: { [cell.id]: output } };
    const frames = (index === loop.done && place.underway.inner) || [fresh];
    const controller = width() > 1 ? new AbortController() : undefined;
    const turn = new ActiveFrame(
      place.plan,
      frames,
      controller ? new EffectQueue(controller.signal, true) : place.strand,
      place,
      cell.id
    );
    turn.unknowns = [...place.unknowns, ...unknownsOfTurn(output, prepared.turn!.attributes)];
    const ended = walk(turn);
    // Its failure is taken up when its turn comes.
    ended.catch(() => undefined);
    return { place: turn, ended, controller };
  };

  const underWay: Turn[] = [];
  const giveUp = (): void => underWay.forEach(({ controller }) => controller?.abort(signal.reason));
  signal.addEventListener('abort', giveUp);
  try {
    while (loop.done < count) {
      signal.throwIfAborted();
      while (underWay.length < Math.min(width(), count - loop.done)) underWay.push(begin(loop.done + underWay.length));
      const [turn] = underWay;
      await place.strand.lead();
      if (turn.controller) turn.place.strand.promote();
      await turn.ended;
      underWay.shift();
      await journal.endTurn(place, turn.place, () => void (loop = endTurn(place, turn.place, loop, cell)));
      journal.at = place;
    }
  } finally {
    signal.removeEventListener('abort', giveUp);
    giveUp();
    await Promise.allSettled(underWay.map(({ ended }) => ended));
  }
  return { type: 'output', output: loop.collected ?? loop.turns, summary: message('each.done', { count }) };
}

function endTurn(place: ActiveFrame, turn: ActiveFrame, loop: Loop, cell: CellOf<'each'>): Loop {
  place.absorb(turn);
  const parameters = { ...place.parameters };
  for (const { name } of place.plan.attributesIn(place.each)) parameters[name] = turn.parameters[name];
  place.parameters = parameters;
  const part = cell.collect === undefined ? undefined : (turn.output(cell.collect) as Rows | undefined);
  const collected = loop.collected && gather(loop.collected, part ?? { rows: [], gaps: skipped(turn, cell) });
  place.underway = { loop: { ...loop, done: loop.done + 1, collected } };
  return place.underway.loop!;
}

/** What a turn that gave no rows leaves lacking. One that a branch turned aside is the notebook's own choice. */
function skipped({ parameters, plan: { graph } }: ActiveFrame, { id, name = id }: CellOf<'each'>): RowGaps {
  const { ERROR_CELL: failed, ERROR_MESSAGE: cause } = parameters;
  if (typeof failed !== 'string' || !graph.body(id).has(failed)) return { setAside: true };
  return { setAside: true, cause: message('unknown.skippedTurn', { name, cause: String(cause) }) };
}

/** The lists grow in place, so that the store writes only what is new in them. */
function gather(all: Rows, part: Omit<Rows, 'columns'>): Rows {
  const offset = all.rows.length;
  for (const row of part.rows) (all.rows as Row[]).push(row);
  if (!part.gaps) return all;
  const emptied = all.gaps?.emptied ?? [];
  for (const [row, ...rest] of part.gaps.emptied ?? []) emptied.push([row + offset, ...rest]);
  return { ...all, gaps: { ...rowGaps(all.gaps, part.gaps), ...(emptied.length > 0 && { emptied }) } };
}
