import { hasFlow } from '$lib/cells/flow';
import type { NotebookDraft } from '$lib/notebook/draft';
import { END_NODE, isUsual, START_NODE, usualFrom, type Edit, type Transition } from './transitions';

/**
 * The edits that take a stage out, with whatever led to it leading on, and put it on a transition. None where it cannot
 * go there. A loop takes its body along, and a branch the stages that only its cases lead to.
 */
export function insertion(
  { cells }: NotebookDraft,
  transitions: readonly Transition[],
  id: string,
  onto: Transition
): Edit[] {
  const onward = usualFrom(transitions, id);
  const inside = heldBy(transitions, id);
  if (onto.from === id || inside.has(onto.from) || onto.to === id || onward?.to === id) return [];
  const loops = cells.flatMap((cell) => (hasFlow(cell, 'loop') ? cell.id : []));
  const isLoop = loops.includes(id);
  // Nothing comes after Fail.
  const after = onward?.to ?? END_NODE;
  const turnEnds = loops
    .filter((loop) => loop === id || heldBy(transitions, loop).has(id))
    .flatMap((loop) => [loop, usualFrom(transitions, loop)?.to]);
  // A turn also ends at the stage after its loop, and must not run on into the one that is put there.
  const turn = isUsual(onto) && loops.includes(onto.from) ? heldBy(transitions, onto.from) : new Set();

  const targetOf = (each: Transition): string | undefined => {
    const { from, to, way } = each;
    if (each === onward) return onto.to;
    if (each === onto) return id;
    if (inside.has(from) || from === id) {
      if (isLoop) return from !== id && turnEnds.includes(to) ? id : to;
      return to === after ? onto.to : to;
    }
    const target = to === id ? after : to;
    if (turn.has(from) && target === onto.to) return onto.from;
    if (to !== id) return to;
    // A failure that led straight to the end would pass for a success, and a loop is not its own body.
    const leadsNowhere =
      ((way === 'error' || from === START_NODE) && target === END_NODE) ||
      (way === 'body' && [from, END_NODE, usualFrom(transitions, from)?.to].includes(target));
    return leadsNowhere ? undefined : target;
  };
  return transitions.flatMap((each) => {
    const value = targetOf(each);
    // Where a loop goes on depends on its body, unless it is written down.
    return value !== each.to || (isUsual(each) && loops.includes(each.from)) ? { path: each.path, value } : [];
  });
}

/** The edits that make a stage run one place earlier or later. None where it cannot. */
export function shift(draft: NotebookDraft, transitions: readonly Transition[], id: string, by: -1 | 1): Edit[] {
  const onward = usualFrom(transitions, id);
  const isPlain = (stage: string): boolean =>
    stage !== START_NODE && !transitions.some((each) => each.from === stage && isAside(each));
  const into = (stage: string): Transition | undefined => {
    const inside = heldBy(transitions, stage);
    const ways = transitions.filter(({ from, to }) => to === stage && !inside.has(from));
    return ways.find(({ way }) => way !== 'error') ?? ways[0];
  };
  const before = into(id);
  // The stage before it moves down instead, so that a branch that leads back to that one still repeats both.
  if (by < 0 && onward && before && isUsual(before) && isPlain(before.from) && isPlain(id))
    return insertion(draft, transitions, before.from, onward);
  const onto = by < 0 ? before && into(before.from) : onward && usualFrom(transitions, onward.to);
  return onto ? insertion(draft, transitions, id, onto) : [];
}

const isAside = ({ way }: Transition): boolean => way === 'body' || way === 'case';

/** The stages that can be reached only through this one's body or cases. */
function heldBy(transitions: readonly Transition[], id: string): Set<string> {
  const reached = (among: readonly Transition[]): Set<string> => {
    const stages = new Set([START_NODE, END_NODE, id]);
    for (const stage of stages) for (const { from, to } of among) if (from === stage) stages.add(to);
    return stages;
  };
  const otherwise = reached(transitions.filter((each) => each.from !== id || !isAside(each)));
  return new Set([...reached(transitions)].filter((stage) => !otherwise.has(stage)));
}
