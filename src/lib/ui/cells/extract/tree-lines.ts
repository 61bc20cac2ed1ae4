import type { OutlineNode } from '$lib/cells/extract/inspect/outline';

export interface TreeLine {
  id: string;
  node: OutlineNode;
  depth: number;
  /** The names of the wrappers above it that hold nothing else, and so share its line. */
  wrappers: string[];
}

export const idOf = (steps: readonly string[]): string => steps.join('/');

/** The lines to draw, from the top down, without what lies inside the `closed` ones. */
export function treeLines(top: OutlineNode, closed: ReadonlySet<string>, rowsAt?: readonly string[]): TreeLine[] {
  const onlyWraps = (node: OutlineNode): boolean =>
    !node.repeats &&
    node.children.length === 1 &&
    !node.children[0].typeProfile &&
    !(rowsAt && idOf(rowsAt) === idOf(node.steps));
  const lines = (node: OutlineNode, depth: number, wrappers: string[]): TreeLine[] => {
    if (onlyWraps(node) && !node.children[0].repeats)
      return lines(node.children[0], depth, [...wrappers, node.name].filter(Boolean));
    const id = idOf(node.steps);
    const below = closed.has(id) ? [] : node.children.flatMap((child) => lines(child, depth + 1, []));
    return [{ id, node, depth, wrappers }, ...below];
  };
  return lines(top, 0, []);
}

/** The nodes on the way from the top to this one, both included. */
export function chainTo(top: OutlineNode, steps: readonly string[]): OutlineNode[] {
  const next = top.children.find((child) => child.steps.every((step, index) => step === steps[index]));
  return next ? [top, ...chainTo(next, steps)] : [top];
}
