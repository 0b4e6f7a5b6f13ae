// The search graph of a live mesh. It has a plane of its own, which holds only the walls and the feet of bottlenecks.
// Ties are broken by place, and each foot is worked out from a whole wall, so the graph depends on the floor alone:
// only its numbering has a history. That is why it need not be saved, and may be made or repaired at any time.
import type { LiveBvh } from '../../../bvh/live-bvh.js';
import { headOf } from '../../../cdt/cdt.js';
import { createPlane, type Plane } from '../../../cdt/plane.js';
import { resized } from '../../../primitives/arrays.js';
import { createSlotSet, type SlotSet } from '../../../primitives/slot-set.js';
import { createEditLog, type EditLog } from '../../edits.js';
import type { SearchGraph } from '../../graph/graph.js';
import { createSiteBvh, type Live, REACH } from '../state.js';
import { createLiveGroups, type LiveGroups } from './groups.js';

/** What searches read. Vertex v of the plane is vertex 2v + 1 in a fan that juts, and 2v in any other. */
export interface GraphView extends SearchGraph {
  vertices: Float64Array;
  triangles: Uint32Array;
  twins: Int32Array;
  kinds: Uint8Array;
  anchors: Float64Array;
  homes: Int32Array;
  waysOut: Int32Array;
  throughWays: Int32Array;
  readonly groups: LiveGroups;
  readonly bvh: LiveBvh;
  types: Uint8Array;
  floorCount: number;
  readonly edits: EditLog;
}

/** Vertices here are those of the plane. Where a number is missing, it is -1. */
export interface LiveGraph {
  readonly view: GraphView;
  /** Area type -> 1 if it is solid. */
  readonly blocked: Uint8Array;
  /** The mesh's slots that have changed since the last repair. */
  readonly pending: SlotSet;
  /** A zone is 1 on the floor, and a label counts the sides of a wall that have floor. */
  readonly plane: Plane;
  /** Vertex of the mesh -> the vertex that it last had here. */
  vertexOf: Int32Array;
  /** Half-edge of the mesh -> the two ends of its wall. */
  walls: Int32Array;
  /** Foot -> the two ends of the wall that it splits. */
  footWalls: Int32Array;
  /** Corner -> the far ends of the wall that leaves it and of the one that enters it, in its jutting fan. */
  cones: Int32Array;
  /** A claim is a corner's need for a foot, and foot f has claims 2f and 2f + 1, one for each side of its wall. */
  claimants: Int32Array;
  firstClaims: Int32Array;
  nextClaims: Int32Array;
  /** Triangle -> the first of the mesh's triangles whose home it is; and from each of those, the next. */
  firstGuests: Int32Array;
  nextGuests: Int32Array;
  /** Triangle in a dead end -> the most triangles in a row beyond it. */
  depths: Int32Array;
  /** Vertices that may have gained or lost a bottleneck. */
  readonly doubted: SlotSet;
  /** Working space. */
  readonly seen: SlotSet;
  readonly entered: SlotSet;
}

export function createLiveGraph(live: Live, blocked: Uint8Array): LiveGraph {
  const none = new Int32Array(0);
  const floor = { vertices: new Float64Array(0), triangles: new Uint32Array(0), twins: none };
  const view: GraphView = {
    vertices: floor.vertices,
    triangles: floor.triangles,
    twins: floor.twins,
    kinds: new Uint8Array(0),
    heights: null,
    homes: none,
    anchors: live.centroids,
    waysOut: none,
    throughWays: none,
    groups: createLiveGroups(floor),
    bvh: createSiteBvh(live.site),
    types: live.types,
    floorCount: 0,
    edits: createEditLog(),
  };
  view.groups.floor = view;
  const { x, y, unit } = live.site;
  return {
    view,
    blocked,
    pending: createSlotSet(),
    plane: createPlane(x, y, REACH * unit, true),
    vertexOf: none,
    walls: none,
    footWalls: none,
    cones: none,
    claimants: none,
    firstClaims: none,
    nextClaims: none,
    firstGuests: none,
    nextGuests: none,
    depths: none,
    doubted: createSlotSet(),
    seen: createSlotSet(),
    entered: createSlotSet(),
  };
}

/** Follows the growth of the plane's vertices. */
export function fitVertices(graph: LiveGraph): void {
  const capacity = graph.plane.edgeAt.length;
  if (capacity <= graph.firstClaims.length) return;
  graph.footWalls = resized(graph.footWalls, 2 * capacity, -1);
  graph.cones = resized(graph.cones, 2 * capacity, -1);
  graph.claimants = resized(graph.claimants, 2 * capacity, -1);
  graph.nextClaims = resized(graph.nextClaims, 2 * capacity, -1);
  graph.firstClaims = resized(graph.firstClaims, capacity, -1);
}

export function isFoot({ footWalls }: LiveGraph, vertex: number): boolean {
  return footWalls[2 * vertex] >= 0;
}

/** Where the wall along a fixed half-edge ends. The edge must not start at a foot. */
export function farEnd({ plane, footWalls }: LiveGraph, edge: number): number {
  const head = headOf(plane, edge);
  return footWalls[2 * head] < 0 ? head : footWalls[2 * head] + footWalls[2 * head + 1] - plane.corners[edge];
}
