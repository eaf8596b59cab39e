import { Graph, layout } from '@dagrejs/dagre';
import type { Data } from '../api.js';
import { shortened } from '../format.js';

export type Topology = Pick<Data<'topology'>, 'nodes' | 'edges'>;

const [NAME_CHARS, LABEL_CHARS] = [34, 28];
/** The picture's fonts are monospaced, so a text's width is known without measuring it. */
const [NAME_CHAR_WIDTH, LABEL_CHAR_WIDTH] = [7.9, 6.7];
export const NODE_HEIGHT = 40;

/** These nodes, with all that feeds them and all that they feed. */
export function around(ids: readonly string[], { nodes, edges }: Topology): Topology {
  const reach = (near: 'from' | 'to', far: 'from' | 'to') => {
    const found = new Set(ids);
    // A set's loop also visits what is added during it.
    for (const id of found) for (const edge of edges) if (edge[near] === id) found.add(edge[far]);
    return [...found];
  };
  const kept = new Set([...reach('from', 'to'), ...reach('to', 'from')]);
  return {
    nodes: nodes.filter(({ id }) => kept.has(id)),
    edges: edges.filter(({ from, to }) => kept.has(from) && kept.has(to)),
  };
}

/** Parts that have no link between them, the largest first. Each gets a picture of its own. */
export function partsOf({ nodes, edges }: Topology): Topology[] {
  const left = new Set(nodes.map(({ id }) => id));
  const parts: Topology[] = [];
  for (const first of left) {
    const found = new Set([first]);
    for (const id of found) for (const { from, to } of edges) if (from === id || to === id) found.add(from).add(to);
    for (const id of found) left.delete(id);
    parts.push({ nodes: nodes.filter(({ id }) => found.has(id)), edges: edges.filter(({ from }) => found.has(from)) });
  }
  return parts.sort((a, b) => b.nodes.length - a.nodes.length);
}

export function layOut({ nodes, edges }: Topology) {
  const graph = new Graph().setGraph({
    rankdir: 'LR',
    align: 'UL',
    nodesep: 8,
    edgesep: 8,
    ranksep: 56,
    marginx: 4,
    marginy: 4,
  });
  // The library takes some names for its own, so it gets numbers.
  const keys = new Map(nodes.map(({ id }, index) => [id, `n${index}`]));
  const texts = nodes.map(({ name }) => shortened(name, NAME_CHARS));
  const widthOf = (kind: string) =>
    24 +
    NAME_CHAR_WIDTH *
      Math.max(18, ...texts.filter((_, index) => nodes[index]!.kind === kind).map(({ length }) => length));
  for (const { id, kind } of nodes) graph.setNode(keys.get(id)!, { width: widthOf(kind), height: NODE_HEIGHT });
  const labelled = edges.map((edge) => ({ ...edge, label: shortened(edge.labels.join(', '), LABEL_CHARS) }));
  for (const { from, to, label } of labelled)
    graph.setEdge(keys.get(from)!, keys.get(to)!, {
      width: label.length * LABEL_CHAR_WIDTH,
      height: label ? 14 : 0,
      labelpos: 'c',
    });
  layout(graph);
  const placed = new Map(
    nodes.map((node, index) => {
      const { x, y, width } = graph.node(keys.get(node.id)!) as { x: number; y: number; width: number };
      return [node.id, { ...node, text: texts[index]!, x, y, width }];
    }),
  );
  return {
    ...(graph.graph() as { width: number; height: number }),
    nodes: [...placed.values()],
    edges: labelled.map((edge) => {
      const { points, x, y } = graph.edge(keys.get(edge.from)!, keys.get(edge.to)!) as {
        points: Point[];
        x?: number;
        y?: number;
      };
      const [from, to] = [placed.get(edge.from)!, placed.get(edge.to)!];
      // From the middle of one side to the middle of the other, and level under its label.
      const half = (edge.label.length * LABEL_CHAR_WIDTH) / 2;
      const middle = points.slice(1, -1).flatMap((point) =>
        point.x === x && half > 0
          ? [
              { ...point, x: x - half },
              { ...point, x: x + half },
            ]
          : [point],
      );
      const way =
        from.x < to.x
          ? [{ x: from.x + from.width / 2, y: from.y }, ...middle, { x: to.x - to.width / 2, y: to.y }]
          : points;
      return { ...edge, x, y, path: curveThrough(way) };
    }),
  };
}

interface Point {
  readonly x: number;
  readonly y: number;
}

function curveThrough([first, ...rest]: readonly Point[]): string {
  const curves = rest.map(({ x, y }, index) => {
    const last = rest[index - 1] ?? first!;
    const middle = (last.x + x) / 2;
    return `C${middle},${last.y} ${middle},${y} ${x},${y}`;
  });
  return `M${first!.x},${first!.y} ${curves.join(' ')}`;
}
