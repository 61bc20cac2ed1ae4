import { MarkerType, type Edge, type Node, type Position } from '@xyflow/svelte';
import type { Diagram } from './diagram.svelte';
import { laidOut, type Layout, type Size } from './layout';
import { END_NODE, exitsOf, START_NODE } from './transitions';

export const STAGE: Size = { width: 230, height: 44 };
const LETTER_WIDTH = 6.8;

/** Of the start, the end, each stage and each missing target. */
export function sizesOf({ stages, transitions }: Diagram): Map<string, Size> {
  const ids = [START_NODE, ...stages, ...transitions.map(({ to }) => to), END_NODE];
  const other = (id: string): Size => ({ width: id === START_NODE || id === END_NODE ? 84 : 170, height: 28 });
  return new Map(ids.map((id) => [id, stages.includes(id) ? STAGE : other(id)]));
}

export function layoutOf(diagram: Diagram, sizes: ReadonlyMap<string, Size>): Layout {
  return laidOut(sizes, diagram.transitions, (each) => {
    const { length } = diagram.labelOf(each);
    return { width: length * LETTER_WIDTH, height: length > 0 ? 16 : 0 };
  });
}

export function nodesOf(diagram: Diagram, sizes: ReadonlyMap<string, Size>, layout: Layout): Node[] {
  return [...sizes].map(([id, size]) => ({
    id,
    ...size,
    measured: size,
    handles: handlesOf(diagram, id, size),
    type: 'stage',
    data: {},
    position: layout.nodes.get(id)!,
    selected: id === diagram.stage?.id,
    selectable: diagram.stages.includes(id),
    draggable: diagram.stages.includes(id),
    ariaLabel: diagram.nameOf(id)
  }));
}

/** `dropTarget` is the id of the transition that a dragged stage would be put on. */
export function edgesOf(diagram: Diagram, layout: Layout, dropTarget: string | undefined): Edge[] {
  return diagram.transitions.map((each) => {
    const { id, from, to, way, when } = each;
    const { points, label } = layout.edges.get(id)!;
    const color = way === 'error' ? 'var(--bad)' : 'var(--muted)';
    return {
      id,
      source: from,
      sourceHandle: way,
      target: to,
      type: 'transition',
      markerEnd: { type: MarkerType.ArrowClosed, width: 18, height: 18, color },
      data: { points, at: label, text: diagram.labelOf(each), title: when, way, dropTarget: id === dropTarget },
      selected: id === diagram.chosen,
      ariaLabel: diagram.describe(each)
    };
  });
}

/** Given and not measured, so that the edges are there as soon as the nodes are. */
function handlesOf({ session }: Diagram, id: string, { width, height }: Size): Node['handles'] {
  const places = {
    top: [width / 2, 0],
    bottom: [width / 2, height],
    left: [0, height / 2],
    right: [width, height / 2]
  };
  const at = (side: keyof typeof places): { position: Position; x: number; y: number } => ({
    position: side as Position,
    x: places[side][0],
    y: places[side][1]
  });
  const exits = exitsOf(id, session.cell(id)).map(({ way, side }) => ({
    id: way,
    type: 'source' as const,
    ...at(side)
  }));
  return [{ type: 'target', ...at('top') }, ...exits];
}
