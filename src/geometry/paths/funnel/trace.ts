import { VertexKind } from '../../navmesh/graph/graph.js';
import type { Spot } from '../../navmesh/spot.js';
import { addCorner, addSpot, type Route } from '../route.js';
import { addLaps } from './laps.js';
import { Int, Kind, Node, Real, type Tree } from './tree.js';
import { widenLeg } from './widen.js';

/** Adds the way to an arrival at `end` to a route whose last point is where the tree's way begins. */
export function traceRoute(tree: Tree, arrival: number, end: Spot<'graph'>, route: Route): void {
  const { ints } = tree;
  const { graph, disc, targets } = tree.trip;
  // The way back from the end, three numbers a point: its node, its side, and the last portal that it belongs to.
  const trail: number[] = [];
  let size = 0;
  let portalCount = 0;
  for (let node = arrival, portal: number = Node.None; node !== Node.None; ) {
    const edge = ints[node + Int.Edge];
    if (edge === Kind.Arrival) portal = ints[node + Int.Previous];
    const isVertex = edge !== Kind.Arrival && edge !== Kind.Root;
    for (; isVertex && ints[portal + Int.Left] !== node && ints[portal + Int.Right] !== node; portalCount++) {
      portal = ints[portal + Int.Previous];
    }
    if (!isVertex || isBend(tree, node, trail[size - 3])) {
      trail[size++] = node;
      trail[size++] = !isVertex ? 0 : ints[portal + Int.Left] === node ? 1 : -1;
      trail[size++] = portal;
    }
    node = ints[node + (edge === Kind.Root ? Int.Previous : Int.Parent)];
  }

  for (let i = size - 6; i >= 0; i -= 3) {
    const from = trail[i + 3];
    const node = trail[i];
    const edge = ints[node + Int.Edge];
    if (edge === Kind.Root) {
      const { index, exit } = targets[ints[from + Int.Target]];
      route.link[route.count - 1] = index >> 1;
      addSpot(route, exit ?? end);
      continue;
    }
    if (disc.radius > 0) widenLeg(tree, route, from, node, trail[i + 1], trail[i + 2]);
    if (edge === Kind.Arrival) addSpot(route, i === 0 ? end : targets[ints[node + Int.Target]].spot);
    else {
      addCorner(route, graph, ints[node + Int.Corner], trail[i + 1]);
      if (disc.radius > 0 && graph.heights !== null) addLaps(tree, route, node, trail[i + 2], trail[i - 3]);
    }
  }
  tree.trip.steps += size + (portalCount >> 1);
}

/** A bend at a flat vertex is only rounding, and an end that lies on a corner needs no second point. */
function isBend({ ints, reals, trip: { graph } }: Tree, node: number, next: number): boolean {
  const isCorner = graph.kinds[graph.triangles[ints[node + Int.Corner]]] !== VertexKind.Flat;
  return isCorner && (reals[node + Real.X] !== reals[next + Real.X] || reals[node + Real.Y] !== reals[next + Real.Y]);
}
