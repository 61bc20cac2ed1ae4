import { graphlib, layout } from '@dagrejs/dagre';
import type { Transition } from './transitions';

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export interface Layout {
  /** Top left corners. */
  nodes: Map<string, Point>;
  /** The bends of each transition, and the middle of its label. */
  edges: Map<string, { points: Point[]; label: Point }>;
  height: number;
}

const MARGIN = 24;

/** From the top down. The usual way weighs most, so that it runs straight. */
export function laidOut(
  nodes: ReadonlyMap<string, Size>,
  edges: readonly Transition[],
  labelSize: (edge: Transition) => Size
): Layout {
  const graph = new graphlib.Graph({ multigraph: true });
  graph.setGraph({ rankdir: 'TB', nodesep: 44, ranksep: 34, edgesep: 24, marginx: MARGIN, marginy: MARGIN });
  for (const [id, size] of nodes) graph.setNode(id, { ...size });
  for (const edge of edges) {
    graph.setEdge(
      edge.from,
      edge.to,
      { ...labelSize(edge), labelpos: 'c', weight: edge.way === 'next' ? 3 : 1 },
      edge.id
    );
  }
  layout(graph);
  return {
    nodes: new Map(
      [...nodes].map(([id, { width, height }]) => {
        const { x, y } = graph.node(id) as Point;
        return [id, { x: x - width / 2, y: y - height / 2 }];
      })
    ),
    edges: new Map(
      edges.map(({ id, from, to }) => {
        const { points, x, y } = graph.edge(from, to, id) as Partial<Point> & { points: Point[] };
        return [id, { points, label: x === undefined || y === undefined ? points[points.length >> 1] : { x, y } }];
      })
    ),
    height: (graph.graph() as Size).height
  };
}

/** The transition that passes nearest to a point, if any is within `reach`. */
export function edgeNear(
  { edges }: Layout,
  among: readonly Transition[],
  { x, y }: Point,
  reach: number
): Transition | undefined {
  let [nearest, least]: [Transition | undefined, number] = [undefined, reach];
  for (const edge of among) {
    const { points } = edges.get(edge.id)!;
    points.slice(1).forEach((to, at) => {
      const from = points[at];
      const [dx, dy] = [to.x - from.x, to.y - from.y];
      const share = Math.max(0, Math.min(1, ((x - from.x) * dx + (y - from.y) * dy) / (dx * dx + dy * dy || 1)));
      const distance = Math.hypot(x - from.x - share * dx, y - from.y - share * dy);
      if (distance < least) [nearest, least] = [edge, distance];
    });
  }
  return nearest;
}

/** A line from the first point to the last that rounds the bends between them. */
export function curveThrough(points: readonly Point[]): string {
  const middle = (a: Point, b: Point): string => `${(a.x + b.x) / 2} ${(a.y + b.y) / 2}`;
  const bends = points.slice(1, -1).map((point, at) => `Q ${point.x} ${point.y} ${middle(point, points[at + 2])}`);
  const [first, last] = [points[0], points[points.length - 1]];
  return `M ${first.x} ${first.y} L ${middle(first, points[1])} ${bends.join(' ')} L ${last.x} ${last.y}`;
}
