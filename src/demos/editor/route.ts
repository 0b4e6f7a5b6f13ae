// The path that the editor asks for, and how it picks one that shows off a new map.
import { type Box, describeRegions, findPath, isReachable, type NavMesh, type Point } from 'bitnav';

export interface Route {
  readonly source: Point;
  readonly goal: Point;
  /** In the map's units. */
  readonly radius: number;
  readonly optimal: boolean;
  /** By area type. */
  readonly costs: readonly number[];
}

/** The area types that have a name. */
export const TERRAIN = { Road: 1, Water: 2, Lava: 3 };
export const DEFAULT_SEARCH = { optimal: false, costs: [1, 0.5, 5, Infinity] };

const DEFAULT_RADIUS_STEPS = 12;
/** How many places are tried as ends. Each costs two searches. */
const CANDIDATES = 16;

/** About a thousandth of the map, as 1, 2 or 5 times a power of ten, so that one slider suits metres and pixels. */
export function lengthStep(bounds: Box): number {
  const rough = (Math.max(bounds.maxX - bounds.minX, bounds.maxY - bounds.minY) || 100) / 1000;
  const decade = 10 ** Math.floor(Math.log10(rough));
  return decade * ([5, 2].find((factor) => factor * decade <= rough) ?? 1);
}

export function isWalkable(mesh: NavMesh, { source, goal, radius, costs }: Route): boolean {
  return isReachable(mesh, source, goal, { radius, costs });
}

/** Gives a route the usual radius, halved until it fits. If none does, the radius is not to blame, and stays usual. */
export function withFittingRadius(mesh: NavMesh, route: Omit<Route, 'radius'>): Route {
  const withSteps = (steps: number) => ({ ...route, radius: steps * lengthStep(mesh.bounds) });
  for (let steps = DEFAULT_RADIUS_STEPS; ; steps >>= 1) {
    if (isWalkable(mesh, withSteps(steps))) return withSteps(steps);
    if (steps === 0) return withSteps(DEFAULT_RADIUS_STEPS);
  }
}

/** A long walk across the main part of a mesh, with the search and the costs of `before`. */
export function suggestRoute(mesh: NavMesh, before: Route): Route {
  const places = roomyPlaces(mesh, before.costs);
  if (places.length === 0) return withFittingRadius(mesh, before);
  // Only what is barred matters to the choice, and a search over equal prices is much the quicker.
  const costs = before.costs.map((cost) => (cost === Infinity ? cost : 1));
  const farthestFrom = (start: Point) =>
    maxBy(places, (place) =>
      isReachable(mesh, start, place, { costs }) ? findPath(mesh, start, place, { costs }).length : -1,
    );
  const source = farthestFrom(places[0]);
  return withFittingRadius(mesh, { ...before, source, goal: farthestFrom(source) });
}

/** The centres of large triangles that may be walked on, all in one region, the largest first. */
function roomyPlaces(mesh: NavMesh, costs: readonly number[]): Point[] {
  const isOpen = (tri: number) => costs[mesh.areaTypes[tri]] !== Infinity;
  const regions = describeRegions(mesh).map(({ triangles }) => triangles.filter(isOpen));
  // Area alone would favour the empty space round a level, and detail alone a thicket of slivers.
  const interest = (triangles: number[]) => triangles.length * triangles.reduce((sum, tri) => sum + mesh.areas[tri], 0);
  const bySize = (maxBy(regions, interest) ?? []).sort((a, b) => mesh.areas[b] - mesh.areas[a]);
  const roomy = bySize.slice(0, 4 + bySize.length / 4);
  const stride = Math.ceil(roomy.length / CANDIDATES);
  return roomy.filter((_, rank) => rank % stride === 0).map((tri) => centreOfTriangle(mesh, tri));
}

/** With its height, which tells apart floors that lie above one another. */
function centreOfTriangle({ centroids, triangles, heights }: NavMesh, tri: number): Point {
  const centre = { x: centroids[2 * tri], y: centroids[2 * tri + 1] };
  if (!heights) return centre;
  return {
    ...centre,
    z: triangles.subarray(3 * tri, 3 * tri + 3).reduce((sum, vertex) => sum + heights[vertex], 0) / 3,
  };
}

function maxBy<Item>(items: readonly Item[], score: (item: Item) => number): Item {
  const scores = items.map(score);
  return items[scores.indexOf(scores.reduce((a, b) => Math.max(a, b), -Infinity))];
}
