// Where a disc fits, and the nearest such place.
import { floodAlong } from '../../navmesh/flood.js';
import { snapSpot, type TriangleFilter } from '../../navmesh/locate.js';
import { lengthSqOf } from '../../navmesh/passages/passages.js';
import { copySpot, createGraphSpot, createSpot, type Spot, setSpot } from '../../navmesh/spot.js';
import { triangleOf } from '../../primitives/half-edges.js';
import { createHeap, type Heap, popHeap, pushHeap } from '../../primitives/heap.js';
import { spend, type Work } from '../work.js';
import { enterGraph, leaveGraph } from './enter.js';
import { createFitSearch, distSqToTriangle, type FitSearch, fitInTriangle } from './fit-in-triangle.js';
import type { Ground } from './ground.js';

/** A crowd's agent that has sunk this share of its radius into a wall is only touching it. */
const CONTACT_SHARE = 2e-3;

/** How many radii away a place in sight is still better than a nearer one round a corner. */
const SIGHT_RADII = 16;

const enum Steps {
  Setup = 20,
  BoxVisit = 4,
  Listing = 3,
}

/** Triangles that are listed for each box that is visited. */
const LISTING_PACE = 4;

export function fitsAt({ graph, disc, flood }: Ground, spot: Spot<'graph'>, mayTouch: boolean): boolean {
  if (spot.triangle < 0 || disc.radius === 0) return spot.triangle >= 0;
  floodAlong(flood, graph, spot, spot, disc.radius - disc.slack - (mayTouch ? CONTACT_SHARE * disc.radius : 0));
  return flood.wallCount === 0;
}

/** A part of the floor: the triangles that are accepted, which are all that the disc can walk to from the seeds. */
export interface Part {
  readonly accept: TriangleFilter;
  readonly seeds: readonly number[];
}

/**
 * Moves the spot to the nearest place where the disc fits, and sets `spot.distance`. Returns false, with the spot
 * unmoved, if there is none nearer than `maxDistance`.
 *
 * It looks outward from the spot, which is slow if `part` is far away. So it lists `part` meanwhile, and looks only there
 * once the list is whole.
 */
export function* moveToFit(ground: Ground, spot: Spot<'graph'>, maxDistance: number, part?: Part): Work<boolean> {
  const { mesh, graph } = ground;
  const search = createFitSearch(ground, spot);
  search.distSq = maxDistance * maxDistance;
  if (mesh.heights !== null) search.z = spot.z;
  // The heap holds boxes, and triangles as their complements.
  const heap = createHeap();
  const queueTriangle = (tri: number) => pushHeap(heap, ~tri, distSqToTriangle(graph, tri, search));
  if (graph.floorCount > 0) queueBox(search, heap, 0);
  const listed = new Set(part?.seeds);
  let listing = part && listFloor(ground, listed);
  ground.steps += Steps.Setup;
  while (heap.size > 0 && heap.keys[0] < search.distSq) {
    const item = popHeap(heap);
    if (item < 0) fitInTriangle(search, ~item);
    else openBox(search, heap, item, (tri) => part?.accept(tri) !== false && queueTriangle(tri));
    if (listing?.next().done) {
      listing = undefined;
      heap.size = 0;
      for (const tri of listed) {
        queueTriangle(tri);
        if (spend(ground, Steps.Listing)) yield;
      }
    }
    if (spend(ground, Steps.BoxVisit)) yield;
  }
  return endFit(search, spot);
}

function openBox(search: FitSearch, heap: Heap, node: number, visit: (tri: number) => void): void {
  const { nodes, items } = search.ground.graph.bvh;
  const [first, end] = [nodes[2 * node], nodes[2 * node + 1]];
  if (end === 0) for (const child of [first, first + 1]) queueBox(search, heap, child);
  for (let i = first; i < end; i++, search.ground.steps++) visit(items[i]);
}

function queueBox({ ground, x, y }: FitSearch, heap: Heap, node: number): void {
  const { boxes } = ground.graph.bvh;
  const dx = Math.max(boxes[4 * node] - x, 0, x - boxes[4 * node + 2]);
  const dy = Math.max(boxes[4 * node + 1] - y, 0, y - boxes[4 * node + 3]);
  pushHeap(heap, node, dx * dx + dy * dy);
}

/** Adds to a set of triangles all that the disc can walk to from them, a few at each resumption. */
function* listFloor(ground: Ground, listed: Set<number>): Work {
  const { graph, disc } = ground;
  let count = 0;
  for (const tri of listed) {
    for (let edge = 3 * tri; edge < 3 * tri + 3; edge++) {
      if (graph.twins[edge] >= 0 && lengthSqOf(graph, edge) >= disc.widthSq) listed.add(triangleOf(graph.twins[edge]));
    }
    ground.steps += Steps.Listing;
    if (++count % LISTING_PACE === 0) yield;
  }
}

/** Like `moveToFit`, but spreads over the floor from the spot, and prefers a place close by that is in plain sight. */
export function* moveToFitOnOwnSide(ground: Ground, spot: Spot<'graph'>, maxDistance: number): Work<boolean> {
  const { mesh, graph, disc } = ground;
  const onFloor = copySpot(createGraphSpot(), spot);
  if (spot.triangle < 0) {
    const onMesh = setSpot(createSpot(), spot);
    if (snapSpot(mesh, onMesh, (tri) => graph.homes[tri] >= 0) < 0) return false;
    enterGraph(ground, onMesh, onFloor);
  }
  const search = createFitSearch(ground, onFloor);
  ground.steps += Steps.Setup;
  search.eye = onFloor;
  yield* spreadToFit(search, onFloor, Math.min(maxDistance, SIGHT_RADII * disc.radius + disc.slack));
  search.eye = null;
  const { minX, minY, maxX, maxY } = mesh.bounds;
  yield* spreadToFit(search, onFloor, Math.min(maxDistance, maxX - minX + maxY - minY));
  return endFit(search, spot);
}

function* spreadToFit(search: FitSearch, centre: Spot<'graph'>, maxDistance: number): Work {
  const { ground, best } = search;
  const { graph, disc, flood } = ground;
  for (let reach = 0; best.triangle < 0 && reach < maxDistance; ) {
    reach = Math.min(maxDistance, 1.5 * Math.max(reach, disc.radius + disc.slack));
    search.distSq = reach * reach;
    floodAlong(flood, graph, centre, centre, reach);
    for (const tri of flood.triangles.slice(0, flood.count)) {
      if (distSqToTriangle(graph, tri, search) < search.distSq) fitInTriangle(search, tri);
      if (spend(ground, 2)) yield;
    }
  }
}

function endFit({ ground, best, distSq }: FitSearch, spot: Spot<'graph'>): boolean {
  if (best.triangle < 0) return false;
  copySpot(spot, best).distance = Math.sqrt(distSq);
  if (ground.mesh.heights !== null) spot.z = leaveGraph(ground, spot).z;
  return true;
}
