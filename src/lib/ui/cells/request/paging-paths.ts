import type { OutlineNode } from '$lib/cells/extract/inspect/outline';

/** The paths to offer from the reply at hand: its lists, and its values, those outside any list first. */
export function pagingPaths(top: OutlineNode | undefined): { lists: string[]; values: string[] } {
  const nodes = top ? [top] : [];
  for (const node of nodes) nodes.push(...node.children);
  const values = nodes
    .filter(({ typeProfile, steps }) => typeProfile && steps.length > 0)
    .toSorted((a, b) => a.count - b.count);
  return {
    lists: nodes.flatMap(({ repeats, rowsPath }) => (repeats && rowsPath) || []),
    values: values.map(({ steps }) => steps.join('/'))
  };
}
