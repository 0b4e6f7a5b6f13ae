import { checkNavMesh } from '../../navmesh/check.js';
import type { NavMesh } from '../../navmesh/mesh.js';
import { createSpot, setSpot } from '../../navmesh/spot.js';
import { distanceBetween } from '../../primitives/between.js';
import { checkPoint, refuse } from '../../primitives/checks.js';
import { NavError } from '../../primitives/errors.js';
import { findLast } from '../../primitives/lists.js';
import type { Point } from '../../primitives/point.js';
import { measureExcess } from '../funnel/disc-length.js';
import { growTree, isGrowing } from '../funnel/grow.js';
import { Int, Node, Real } from '../funnel/tree.js';
import { checkGoals, readPathOptions, type WalkerOptions } from '../path-options.js';
import { moveToFitOnOwnSide } from '../places/fit.js';
import { enterStart } from '../places/trip.js';
import { type RangeOptions, readRange } from '../queries/options.js';
import { stopClearOfWalls } from '../terrain/cheapest.js';
import { addArrival, dropArrivals, type Exploration, explore, walksTo } from '../terrain/explore.js';
import { costOfWay, priceWay, relax } from '../terrain/relax.js';
import { finish, type Work } from '../work.js';
import { addBestArrival, sourceOf } from './arrive.js';
import { createField, type Field, plant } from './field.js';

/** Who walks, and how far. `range` is a cost: the field covers only what can reach a goal for that much. */
export interface DistanceFieldOptions extends WalkerOptions, RangeOptions {}

/** The cheapest way from everywhere to the nearest of some goals. Read it with {@link sampleField}. */
export interface DistanceField {
  readonly mesh: NavMesh;
  readonly range: number;
  /** Whether its live mesh has been edited since. It can then no longer be sampled: make a new one. */
  readonly isStale: boolean;
}

/** The way from one point. */
export interface FieldSample {
  /** Of the whole way, as `findPath` counts it. */
  cost: number;
  /** The unit direction to walk in. Both are 0 at a goal, and at the start of a link that is to be taken. */
  x: number;
  y: number;
  /** Which of the goals the way leads to. */
  goalIndex: number;
}

/** A disc that is too near a wall is sampled where it fits, up to this many radii away. */
const MAX_SHIFT = 2;
/** A chain of hops may cost this much more than the way that it becomes. */
const ROUGHNESS = 1.05;

const searches = /* @__PURE__ */ new WeakMap<DistanceField, Field>();

/**
 * Searches once, backward from all the goals. A goal where the disc does not fit counts as the nearest place where it
 * does.
 * @throws NavError `INVALID_ARGUMENT`, also if `goals` is empty
 */
export function createDistanceField(
  mesh: NavMesh,
  goals: readonly Point[],
  options?: DistanceFieldOptions,
): DistanceField {
  checkNavMesh(mesh, 'mesh');
  checkGoals(goals);
  const walker = readPathOptions(options);
  const range = readRange(options);
  const search = createField(mesh);
  const spots = goals.map((goal) => setSpot(createSpot(), goal));
  finish(plant(search, walker, spots, null), search.trip);
  finish(growTo(search, range), search.trip);
  const version = mesh.edits?.version;
  const field = {
    mesh,
    range,
    get isStale() {
      return mesh.edits?.version !== version;
    },
  };
  searches.set(field, search);
  return field;
}

function* growTo({ tree, trip, exploration }: Field, range: number): Work {
  if (exploration !== null) return yield* explore(exploration, () => ROUGHNESS * range);
  while (isGrowing(tree) && (tree.current !== Node.None || tree.heap.keys[0] <= range * tree.lengthPerCost)) {
    trip.steps = 0;
    growTree(tree, 1);
  }
}

/**
 * The cost of the way from a point to the nearest goal, and the direction in which it sets out. Null if the point is
 * off the floor, out of reach or out of range.
 * @throws NavError `INVALID_ARGUMENT`; `INVALID_STATE` if the field is stale
 */
export function sampleField(field: DistanceField, point: Point): FieldSample | null {
  const search = searches.get(field);
  if (search === undefined) refuse('field', field, 'what createDistanceField returned');
  checkPoint(point, 'point');
  if (field.isStale) {
    throw new NavError('INVALID_STATE', 'The field is out of date, as its mesh has been edited. Make a new one.');
  }
  const { trip, exploration } = search;
  if (search.sources.length === 0) return null;
  if (!enterStart(trip, setSpot(createSpot(), point))) {
    const { start, disc } = trip;
    if (start.triangle < 0 || !finish(moveToFitOnOwnSide(trip, start, MAX_SHIFT * disc.radius), trip)) return null;
  }
  const sample = exploration ? finish(sampleRoadmap(search, exploration), trip) : sampleTree(search);
  return sample !== null && sample.cost <= field.range ? sample : null;
}

function sampleTree({ tree, trip, prices, sources }: Field): FieldSample | null {
  const arrival = addBestArrival(tree, trip.start);
  if (arrival === Node.None) return null;
  const { ints, reals } = tree;
  const source = sourceOf(tree, arrival);
  let length = reals[arrival + Real.Length];
  let heading: Point;
  if (trip.disc.radius > 0) {
    length += measureExcess(tree, arrival);
    heading = { x: reals[arrival + Real.HeadingX], y: reals[arrival + Real.HeadingY] };
  } else {
    // A point that stands on a corner heads for the next.
    const parent = ints[arrival + Int.Parent];
    const isOnCorner = reals[parent + Real.Length] === length && ints[parent + Int.Parent] !== Node.None;
    const node = isOnCorner ? parent : arrival;
    heading = { x: reals[node + Real.DX], y: reals[node + Real.DY] };
  }
  tree.end = arrival;
  return sampleOf(prices.least * length, heading, { x: 0, y: 0 }, sources[source].goalIndex);
}

function* sampleRoadmap({ trip, roots, sources }: Field, search: Exploration): Work<FieldSample | null> {
  dropArrivals(search);
  const arrival = addArrival(search, yield* stopClearOfWalls(search, trip.start));
  const walks = walksTo(search, arrival);
  if (walks.length === 0) return null;
  const { goalIndex } = sources[roots.indexOf(walks[0].stops[0])];
  let cost = 0;
  let next: Point = arrival.stop;
  for (const walk of walks) {
    const way = priceWay(search, walk.stops);
    yield* relax(search, way);
    cost += costOfWay(way) + (trip.mesh.links.costs[walk.link] ?? 0);
    next = findLast(way.stops, (stop) => distanceBetween(stop, arrival.stop) > 1e3 * trip.disc.slack) ?? arrival.stop;
  }
  return sampleOf(cost, arrival.stop, next, goalIndex);
}

function sampleOf(cost: number, from: Point, to: Point, goalIndex: number): FieldSample {
  const distance = distanceBetween(from, to);
  return { cost, x: (to.x - from.x) / distance || 0, y: (to.y - from.y) / distance || 0, goalIndex };
}
