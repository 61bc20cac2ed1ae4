import type { CellDraft, NotebookDraft } from '$lib/notebook/draft';
import { END_NODE, isUsual, stagesOf, START_NODE, usualFrom, type Edit, type Transition } from './transitions';
import { hasFlow } from '$lib/cells/flow';

/** The cells' ids in a new order, and the edits that keep every transition as it is. Their paths are of the old order. */
export interface CellOrder {
  order: string[];
  edits: Edit[];
}

const loopAt = (cells: readonly CellDraft[], id: string): CellDraft | undefined =>
  cells.find((cell) => cell.id === id && hasFlow(cell, 'loop'));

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
