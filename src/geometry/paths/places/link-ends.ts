import type { SearchGraph } from '../../navmesh/graph/graph.js';
import { groupOf } from '../../navmesh/graph/groups.js';
import type { MeshLinks } from '../../navmesh/mesh.js';
import { createGraphSpot, createSpot, type Spot } from '../../navmesh/spot.js';
import { listOf } from '../../primitives/lists.js';
import { remember } from '../graphs.js';
import { finish } from '../work.js';
import { enterGraph } from './enter.js';
import { fitsAt, moveToFitOnOwnSide } from './fit.js';
import type { Ground } from './ground.js';

/** The links as one disc can use them. End `e` leads to end `e ^ 1`, by link `e >> 1`. */
export interface LinkEnds {
  readonly graph: SearchGraph;
  readonly radius: number;
  /** End -> where the disc stands there. */
  readonly spots: Spot<'graph'>[];
  /** Group -> the ends in it by which a link can be entered, and those by which one is left. */
  readonly entries: Map<number, number[]>;
  readonly exits: Map<number, number[]>;
}

/** How many radii an end may move to where the disc fits. Two let it leave a corner of 60 degrees. */
const MAX_SHIFT = 2.001;

const cache = /* @__PURE__ */ new WeakMap<MeshLinks, LinkEnds[]>();

export function linkEndsOf(ground: Ground): LinkEnds {
  const matches = ({ graph, radius }: LinkEnds) => graph === ground.graph && radius === ground.disc.radius;
  // A copy of the ground counts the steps, which only the first search would pay.
  return remember(cache, ground.mesh.links, matches, () => placeLinks({ ...ground }));
}

function placeLinks(ground: Ground): LinkEnds {
  const { graph, disc } = ground;
  const { count, twoWay } = ground.mesh.links;
  const spots = Array.from({ length: 2 * count }, (_, end) => placeEnd(ground, end));
  const entries = new Map<number, number[]>();
  const exits = new Map<number, number[]>();
  spots.forEach(({ triangle }, end) => {
    if (triangle < 0 || spots[end ^ 1].triangle < 0) return;
    const group = groupOf(graph.groups, triangle, disc);
    if (end % 2 === 0 || twoWay[end >> 1]) listOf(entries, group).push(end);
    if (end % 2 === 1 || twoWay[end >> 1]) listOf(exits, group).push(end);
  });
  return { graph, radius: disc.radius, spots, entries, exits };
}

function placeEnd(ground: Ground, end: number): Spot<'graph'> {
  const { mesh, disc } = ground;
  const onMesh = createSpot();
  [onMesh.x, onMesh.y, onMesh.z] = mesh.links.points.subarray(3 * end);
  onMesh.triangle = mesh.links.triangles[end];
  const spot = createGraphSpot();
  if (onMesh.triangle >= 0) enterGraph(ground, onMesh, spot);
  if (spot.triangle < 0 || fitsAt(ground, spot, false)) return spot;
  if (!finish(moveToFitOnOwnSide(ground, spot, MAX_SHIFT * disc.radius), ground)) spot.triangle = -1;
  return spot;
}
