import type { SearchGraph } from '../../navmesh/graph/graph.js';
import { groupOf } from '../../navmesh/graph/groups.js';
import type { MeshLinks } from '../../navmesh/mesh.js';
import { createSpot, type Spot } from '../../navmesh/spot.js';
import { listOf } from '../../primitives/lists.js';
import { remember } from '../graphs.js';
import { enterGraph } from './enter.js';
import { fitsAt, type Ground, moveToFitOnOwnSide } from './fit.js';

/** The links as one disc can use them. End `e` leads to end `e ^ 1`, by link `e >> 1`. */
export interface LinkEnds {
  readonly graph: SearchGraph;
  readonly radius: number;
  /** End -> where the disc stands there. */
  readonly spots: Spot[];
  /** Group -> the ends in it by which a link can be entered. */
  readonly entries: Map<number, number[]>;
}

/** How many radii an end may move to where the disc fits. Two let it leave a corner of 60 degrees. */
const MAX_SHIFT = 2.001;

const cache = /* @__PURE__ */ new WeakMap<MeshLinks, LinkEnds[]>();

export function linkEndsOf(ground: Ground): LinkEnds {
  const matches = ({ graph, radius }: LinkEnds) => graph === ground.graph && radius === ground.disc.radius;
  return remember(cache, ground.mesh.links, matches, () => placeLinks(ground));
}

function placeLinks(ground: Ground): LinkEnds {
  const { graph, disc } = ground;
  const { count, twoWay } = ground.mesh.links;
  const spots = Array.from({ length: 2 * count }, (_, end) => placeEnd(ground, end));
  const entries = new Map<number, number[]>();
  spots.forEach(({ triangle }, end) => {
    if (triangle < 0 || spots[end ^ 1].triangle < 0 || (end % 2 === 1 && !twoWay[end >> 1])) return;
    listOf(entries, groupOf(graph.groups, triangle, disc)).push(end);
  });
  return { graph, radius: disc.radius, spots, entries };
}

function placeEnd(ground: Ground, end: number): Spot {
  const { mesh, graph, disc } = ground;
  const spot = createSpot();
  [spot.x, spot.y, spot.z] = mesh.links.points.subarray(3 * end);
  spot.triangle = mesh.links.triangles[end];
  if (spot.triangle >= 0) enterGraph(mesh, graph, spot);
  if (spot.triangle < 0 || fitsAt(ground, spot, false)) return spot;
  if (!moveToFitOnOwnSide(ground, spot, MAX_SHIFT * disc.radius)) spot.triangle = -1;
  return spot;
}
