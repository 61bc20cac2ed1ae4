import type { CellDraft, NotebookDraft } from '$lib/notebook/draft';
import type { Path } from '$lib/core/documents/document';
import { hasFlow } from '$lib/cells/flow';

/** No cell can have these ids. */
export const START_NODE = '(start)';
export const END_NODE = 'end';

export type Way = 'next' | 'default' | 'case' | 'body' | 'error';

export interface Transition {
  id: string;
  from: string;
  /** A stage, `END_NODE`, or the id of a cell that is missing. */
  to: string;
  way: Way;
  /** A case's condition. */
  when?: string;
  /** The key that holds it, from the top of the notebook. */
  path: Path;
}

export const isUsual = ({ way }: Transition): boolean => way === 'next' || way === 'default';

/** A stage's way on. Fail has none. */
export const usualFrom = (transitions: readonly Transition[], id: string): Transition | undefined =>
  transitions.find((each) => each.from === id && isUsual(each));

/** Notes are no stages: control passes them by. */
export const stagesOf = ({ cells }: NotebookDraft): CellDraft[] => cells.filter((cell) => !hasFlow(cell, 'none'));

/** The ways that can be drawn from a node, each with the side that it leaves by. */
export function exitsOf(id: string, cell: CellDraft | undefined): { way: Way; side: 'bottom' | 'right' | 'left' }[] {
  if (!cell || hasFlow(cell, 'end'))
    return id === START_NODE || cell?.disabled ? [{ way: 'next', side: 'bottom' }] : [];
  const aside = hasFlow(cell, 'branch') ? 'case' : hasFlow(cell, 'loop') ? 'body' : undefined;
  return [
    { way: hasFlow(cell, 'branch') ? 'default' : 'next', side: 'bottom' },
    { way: 'error', side: 'right' },
    ...(aside ? [{ way: aside, side: 'left' } as const] : [])
  ];
}

/** Every way that control can take. `nextOf` gives where a cell that names no `next` leads. */
export function transitionsOf(draft: NotebookDraft, nextOf: (id: string) => string | undefined): Transition[] {
  const { cells } = draft;
  const next = (index: number): string =>
    cells[index].next ?? nextOf(cells[index].id) ?? cells[index + 1]?.id ?? END_NODE;
  const stageAt = (id: string, passed: number[] = []): string => {
    const index = cells.findIndex((cell) => cell.id === id);
    return !hasFlow(cells[index], 'none')
      ? id
      : passed.includes(index)
        ? END_NODE
        : stageAt(next(index), [...passed, index]);
  };
  const transition = (from: string, to: string, way: Way, path: Path, when?: string): Transition => ({
    id: path.join('/'),
    from,
    to: stageAt(to),
    way,
    path,
    when
  });

  const first = transition(START_NODE, draft.first ?? cells[0]?.id ?? END_NODE, 'next', ['first']);
  const rest = cells.flatMap((cell, index) => {
    const { id, onError, disabled } = cell;
    const at = (...keys: Path): Path => ['cells', index, ...keys];
    if (hasFlow(cell, 'none') || (hasFlow(cell, 'end') && !disabled)) return [];
    const own = [transition(id, next(index), hasFlow(cell, 'branch') ? 'default' : 'next', at('next'))];
    if (hasFlow(cell, 'loop') && cell.body) own.push(transition(id, cell.body, 'body', at('body')));
    if (hasFlow(cell, 'branch') && Array.isArray(cell.cases)) {
      cell.cases.forEach(
        (each, place) =>
          each?.next && own.push(transition(id, each.next, 'case', at('cases', place, 'next'), String(each.when ?? '')))
      );
    }
    if (onError) own.push(transition(id, onError, 'error', at('onError')));
    return own;
  });
  return [first, ...rest];
}

export interface Edit {
  path: Path;
  value: unknown;
}

/** The edit that leads one of a stage's ways to another stage. A case is added, with its condition still to write. */
export function connectEdit(draft: NotebookDraft, from: string, way: Way, to: string): Edit | undefined {
  if (from === START_NODE) return to === END_NODE ? undefined : { path: ['first'], value: to };
  const index = draft.cells.findIndex(({ id }) => id === from);
  const cell = draft.cells[index];
  if (way !== 'case')
    return {
      path: ['cells', index, { next: 'next', default: 'next', body: 'body', error: 'onError' }[way]],
      value: to
    };
  const cases = hasFlow(cell, 'branch') && Array.isArray(cell.cases) ? cell.cases : [];
  const open = cases.findIndex((each) => !each?.next);
  return {
    path: ['cells', index, 'cases'],
    value: open < 0 ? [...cases, { next: to }] : cases.with(open, { ...cases[open], next: to })
  };
}

/** The edit that takes a transition away. A stage with no way on ends the run. */
export function removal({ from, to, way, path }: Transition): Edit | undefined {
  if (way === 'case') return { path: path.slice(0, -1), value: undefined };
  if (way === 'error' || way === 'body') return { path, value: undefined };
  return from === START_NODE || to === END_NODE ? undefined : { path, value: END_NODE };
}
