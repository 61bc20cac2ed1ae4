import type { CellDraft, NotebookDraft } from '$lib/notebook/draft';
import { END_NODE, stagesOf, START_NODE, type Edit, type Transition } from './transitions';
import { hasFlow } from '$lib/cells/flow';

/** The cells' ids in a new order, and the edits that keep every transition as it is. Their paths are of the old order. */
export interface CellOrder {
  order: string[];
  edits: Edit[];
}

const isUsual = ({ way }: Transition): boolean => way === 'next' || way === 'default';
const usualFrom = (transitions: readonly Transition[], id: string): Transition | undefined =>
  transitions.find((each) => each.from === id && isUsual(each));
const loopAt = (cells: readonly CellDraft[], id: string): CellDraft | undefined =>
  cells.find((cell) => cell.id === id && hasFlow(cell, 'loop'));

/** Loops, branches and Fail have no single way on, so they are placed by their transitions. */
export const isMovable = (cell: CellDraft | undefined): boolean => hasFlow(cell, 'plain');

/** The edits that take a stage out, with whatever led to it leading on, and put it on a transition. */
export function insertion(
  { cells }: NotebookDraft,
  transitions: readonly Transition[],
  id: string,
  onto: Transition
): Edit[] {
  const onward = usualFrom(transitions, id);
  if (!onward || onto.from === id || onto.to === id || onward.to === id) return [];
  // A turn also ends at the stage after its loop, and must not run on into the one that is put there.
  const turn = isUsual(onto) && loopAt(cells, onto.from) ? bodyOf(transitions, onto.from, onto.to) : new Set();
  return transitions.flatMap((each): Edit[] => {
    const { from, to, way, path } = each;
    if (each === onward) return [{ path, value: onto.to }];
    if (each === onto) return [{ path, value: id }];
    const target = to === id ? onward.to : to;
    if (turn.has(from) && target === onto.to) return [{ path, value: onto.from }];
    // Where a loop goes on depends on its body, unless it is written down.
    if (to !== id) return isUsual(each) && loopAt(cells, from) ? [{ path, value: to }] : [];
    // A failure that led straight to the end would pass for a success, and a loop is not its own body.
    const leadsNowhere =
      (way === 'error' && target === END_NODE) ||
      (way === 'body' && [from, END_NODE, usualFrom(transitions, from)?.to].includes(target));
    return [{ path, value: leadsNowhere ? undefined : target }];
  });
}

/** The edits that make a stage run one place earlier or later. None where it cannot. */
export function shift(draft: NotebookDraft, transitions: readonly Transition[], id: string, by: -1 | 1): Edit[] {
  const movable = (stage: string): boolean => isMovable(draft.cells.find((cell) => cell.id === stage));
  const onward = usualFrom(transitions, id);
  if (!onward || !movable(id)) return [];
  const into = (stage?: string): Transition | undefined => {
    const ways = transitions.filter(({ to }) => to === stage);
    return ways.find(({ way }) => way !== 'error') ?? ways[0];
  };
  const before = into(id);
  // The stage before it moves down instead, so that a branch that leads back to that one still repeats both.
  if (by < 0 && before && isUsual(before) && movable(before.from))
    return insertion(draft, transitions, before.from, onward);
  const onto = by < 0 ? into(before?.from) : usualFrom(transitions, onward.to);
  return onto ? insertion(draft, transitions, id, onto) : [];
}

/**
 * Lists each stage below those that lead to it, ways back apart, and otherwise keeps the order. A note stays above its
 * stage. A stage that leads to the one below it names no `next`, so that a cell added between them is run.
 */
export function arrangement(draft: NotebookDraft, transitions: readonly Transition[]): CellOrder {
  const { cells } = draft;
  const ids = stagesOf(draft).map(({ id }) => id);
  // A loop that names no `next` goes on below its body, so an edit of the body may have outdated that transition.
  const sure = transitions.filter((each) => {
    const loop = loopAt(cells, each.from);
    return !(loop && !loop.next && isUsual(each) && bodyOf(transitions, loop.id).has(each.to));
  });
  const stages = inFlowOrder(ids, sure);
  const reordered = stages.some((id, index) => id !== ids[index]);

  const groups = new Map<string, string[]>();
  let notes: string[] = [];
  for (const cell of cells) {
    notes.push(cell.id);
    if (hasFlow(cell, 'none')) continue;
    groups.set(cell.id, notes);
    notes = [];
  }
  const order = [...stages.flatMap((id) => groups.get(id)!), ...notes];

  const listed = order.map((id) => cells.find((cell) => cell.id === id)!);
  const edits = sure.filter(isUsual).flatMap(({ from, to, path }): Edit[] => {
    if (loopAt(cells, from)) return reordered ? [{ path, value: to }] : [];
    const at = order.indexOf(from);
    const below = listed.slice(at + 1).find((cell) => !hasFlow(cell, 'none') || cell.next)?.id ?? END_NODE;
    if (to !== below) return reordered ? [{ path, value: to }] : [];
    return [{ path, value: undefined }];
  });
  return { order, edits };
}

function inFlowOrder(ids: readonly string[], transitions: readonly Transition[]): string[] {
  const above = new Map(ids.map((id) => [id, new Set<string>()]));
  const [seen, open] = [new Set<string>(), new Set<string>()];
  const visit = (id: string): void => {
    seen.add(id);
    open.add(id);
    for (const { from, to } of transitions) {
      if (from !== id || open.has(to) || !above.has(to)) continue;
      if (id !== START_NODE) above.get(to)!.add(id);
      if (!seen.has(to)) visit(to);
    }
    open.delete(id);
  };
  visit(START_NODE);
  const first = usualFrom(transitions, START_NODE)?.to;
  const placed = new Set(ids.filter((id) => id === first));
  const turnsBefore = (id: string): string[] =>
    transitions.flatMap((each) => (each.to === id && isUsual(each) ? [...bodyOf(transitions, each.from, id)] : []));
  const turns = new Map(ids.map((id) => [id, turnsBefore(id)]));
  const isPlaced = (id: string): boolean => placed.has(id);
  while (placed.size < ids.length) {
    const ready = ids.filter((id) => !placed.has(id) && [...above.get(id)!].every(isPlaced));
    // What follows a loop comes below its body, unless the two share a stage.
    placed.add(ready.find((id) => turns.get(id)!.every(isPlaced)) ?? ready[0]);
  }
  return [...placed];
}

/** The stages that a loop's turn can reach before it is back at the loop, or at `exit`. */
function bodyOf(transitions: readonly Transition[], loop: string, exit?: string): Set<string> {
  const reached = new Set<string>();
  const add = (id: string): void => void ([loop, exit, END_NODE].includes(id) || reached.add(id));
  for (const { from, to, way } of transitions) if (from === loop && way === 'body') add(to);
  for (const id of reached) for (const { from, to } of transitions) if (from === id) add(to);
  return reached;
}
