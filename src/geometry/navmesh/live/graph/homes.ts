// The anchor of each of the mesh's triangles is its centroid, and its home is the graph's triangle there.
import { visitNearest } from '../../../bvh/traverse.js';
import { headOf, isBefore } from '../../../cdt/cdt.js';
import { locatePoint } from '../../../cdt/plane.js';
import { triangleOf } from '../../../primitives/half-edges.js';
import { addSlot } from '../../../primitives/slot-set.js';
import { createSpot, setSpot } from '../../spot.js';
import { projectOnTriangle } from '../../triangle.js';
import type { Live } from '../state.js';
import type { LiveGraph } from './live-graph.js';
import { isFloor, matchOf } from './walls.js';

/** Finds new homes for the pending triangles of the mesh, and for the guests of the graph's changed slots. */
export function rehouseGuests(live: Live, graph: LiveGraph, slots: readonly number[]): void {
  const { pending, firstGuests, nextGuests } = graph;
  const { homes } = graph.view;
  for (const slot of slots) {
    for (let guest = firstGuests[slot]; guest >= 0; guest = nextGuests[guest]) {
      homes[guest] = -1;
      addSlot(pending, guest);
    }
    firstGuests[slot] = -1;
  }
  let lastEdge = graph.plane.edgeAt[0];
  for (const guest of pending.items) {
    if (homes[guest] >= 0) evict(graph, guest);
    if (!isFloor(live, graph, guest)) continue;
    const home = findHome(live, graph, guest, lastEdge);
    homes[guest] = home;
    nextGuests[guest] = firstGuests[home];
    firstGuests[home] = guest;
    lastEdge = 3 * home;
  }
}

function evict({ view: { homes }, firstGuests, nextGuests }: LiveGraph, guest: number): void {
  const home = homes[guest];
  homes[guest] = -1;
  if (firstGuests[home] === guest) {
    firstGuests[home] = nextGuests[guest];
    return;
  }
  let before = firstGuests[home];
  while (nextGuests[before] !== guest) before = nextGuests[before];
  nextGuests[before] = nextGuests[guest];
}

function findHome(live: Live, graph: LiveGraph, guest: number, lastEdge: number): number {
  const { plane } = graph;
  const x = live.centroids[2 * guest];
  const y = live.centroids[2 * guest + 1];
  const corner = matchOf(live, graph, live.triangles[3 * guest]);
  const place = locatePoint(plane, corner < 0 ? lastEdge : plane.edgeAt[corner], x, y);
  // On an edge, the side is chosen by place.
  const isOwnSide = place >= 0 || isBefore(plane.coords, plane.corners[~place], headOf(plane, ~place));
  const home = triangleOf(place >= 0 ? place : isOwnSide ? ~place : plane.twins[~place]);
  return plane.zones[home] === 1 ? home : nearestFloor(graph, x, y);
}

/** For a sliver, whose centroid rounding may put outside the floor. */
function nearestFloor({ view }: LiveGraph, x: number, y: number): number {
  const anchor = setSpot(createSpot(), { x, y });
  const onFloor = createSpot();
  const reach = { x, y, distSq: Infinity };
  const keepIfNearer = (_: null, tri: number) => {
    projectOnTriangle(view, tri, anchor, onFloor);
    if (onFloor.distance * onFloor.distance >= reach.distSq) return;
    reach.distSq = onFloor.distance * onFloor.distance;
    anchor.triangle = tri;
  };
  visitNearest(view.bvh, reach, keepIfNearer, null);
  return anchor.triangle;
}
