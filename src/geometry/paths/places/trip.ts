// Before any search, both ends are settled: where the disc starts, and which place it can and will reach.
import { groupOf } from '../../navmesh/graph/groups.js';
import type { NavMesh } from '../../navmesh/mesh.js';
import { createGraphSpot, type Spot } from '../../navmesh/spot.js';
import { clearMarks, createMarks, type Marks, mark } from '../marks.js';
import type { Work } from '../work.js';
import { enterGraph } from './enter.js';
import { fitsAt, moveToFit, moveToFitOnOwnSide, type Part } from './fit.js';
import { createGround, type Ground } from './ground.js';
import { linkEndsOf } from './link-ends.js';

/** A place where a search may end, or take a link. */
export interface Target {
  spot: Spot<'graph'>;
  /** Which of the goals it is; or for a link, the end by which the search enters it. */
  index: number;
  /** Where the link comes out; null for a goal. */
  exit: Spot<'graph'> | null;
}

export interface Trip extends Ground {
  readonly start: Spot<'graph'>;
  /** The first `goalCount` count. */
  readonly goals: Spot<'graph'>[];
  goalCount: number;
  /** An agent of a crowd may touch a wall, and is never moved through one if there is any other way. */
  isAgent: boolean;
  startMoved: boolean;
  /** The groups within reach. */
  readonly reached: Marks;
  /** The links within reach, then the goals to search for. */
  readonly targets: Target[];
  targetCount: number;
  linkCount: number;
}

export function createTrip(mesh: NavMesh): Trip {
  const { graph, disc, flood } = createGround(mesh);
  return {
    mesh,
    graph,
    disc,
    flood,
    steps: 0,
    maxSteps: 0,
    start: createGraphSpot(),
    goals: [],
    goalCount: 0,
    isAgent: true,
    startMoved: false,
    reached: createMarks(),
    targets: [],
    targetCount: 0,
    linkCount: 0,
  };
}

/** Sets the start, and returns whether the disc fits there. If not, `moveStart` must follow. */
export function enterStart(trip: Trip, start: Spot, mayTouch = trip.isAgent): boolean {
  trip.startMoved = !fitsAt(trip, enterGraph(trip, start, trip.start), mayTouch);
  return !trip.startMoved;
}

/** Moves the start to where the disc fits. Returns false if it fits nowhere. */
export function* moveStart(trip: Trip): Work<boolean> {
  const { mesh, start, isAgent } = trip;
  const keepsSide = isAgent || (mesh.heights !== null && start.triangle >= 0);
  return (keepsSide && (yield* moveToFitOnOwnSide(trip, start, Infinity))) || (yield* moveToFit(trip, start, Infinity));
}

export function enterGoals(trip: Trip, goals: readonly Spot[]): void {
  trip.goalCount = goals.length;
  for (let i = 0; i < goals.length; i++) {
    trip.goals[i] ??= createGraphSpot();
    enterGraph(trip, goals[i], trip.goals[i]);
  }
}

/** Makes targets of the links and goals that the start can reach. Returns false if it can reach no goal. */
export function findTargets(trip: Trip): boolean {
  const { goals, goalCount } = trip;
  clearReach(trip);
  reachFrom(trip, trip.start, false);
  for (let i = 0; i < goalCount; i++) {
    if (fitsAt(trip, goals[i], false) && isReached(trip, goals[i].triangle)) addTarget(trip, goals[i], i, null);
  }
  return trip.targetCount > trip.linkCount;
}

/** After `findTargets` has failed: a point on a thin wall, or where two floors touch, is on the other side too. */
export function* findTargetsAcross(trip: Trip): Work<boolean> {
  const { graph, disc, start } = trip;
  if (disc.radius > 0 || trip.isAgent) return false;
  for (const goal of trip.goals.slice(0, trip.goalCount)) {
    if (goal.triangle < 0) continue;
    const group = groupOf(graph.groups, goal.triangle, disc);
    const goalSide = { accept: (tri: number) => groupOf(graph.groups, tri, disc) === group, seeds: [goal.triangle] };
    const changesSide =
      (yield* moveToFit(trip, goal, disc.slack, reachOf(trip))) ||
      (yield* moveToFit(trip, start, disc.slack, goalSide));
    if (changesSide) return findTargets(trip);
  }
  return false;
}

/** When no goal can be reached: aims for the reachable place that is nearest to any. */
export function* aimForNearest(trip: Trip): Work {
  const { goals, goalCount } = trip;
  let nearest = 0;
  let least = Infinity;
  for (let i = 0; i < goalCount; i++) {
    if (!(yield* moveToFit(trip, goals[i], least, reachOf(trip)))) continue;
    nearest = i;
    least = goals[i].distance;
  }
  // An agent that is wedged in fits nowhere but where it is.
  addTarget(trip, least < Infinity ? goals[nearest] : trip.start, nearest, null);
}

export function clearReach(trip: Trip): void {
  clearMarks(trip.reached, trip.graph.waysOut.length);
  trip.targetCount = 0;
  trip.linkCount = 0;
}

/** Marks the groups that can be reached from a spot, or backward those that reach it, and makes targets of their links. */
export function reachFrom(trip: Trip, { triangle }: Spot<'graph'>, isBackward: boolean): void {
  const { mesh, graph, disc, reached } = trip;
  const home = groupOf(graph.groups, triangle, disc);
  if (!mark(reached, home) || mesh.links.count === 0) return;
  const { spots, entries, exits } = linkEndsOf(trip);
  const groups = [home];
  for (const group of groups) {
    for (const end of (isBackward ? exits : entries).get(group) ?? []) {
      addTarget(trip, spots[end], end, spots[end ^ 1]);
      const beyond = groupOf(graph.groups, spots[end ^ 1].triangle, disc);
      if (mark(reached, beyond)) groups.push(beyond);
    }
  }
  trip.linkCount = trip.targetCount;
}

export function isReached({ graph, disc, reached }: Trip, tri: number): boolean {
  return reached.stamps[groupOf(graph.groups, tri, disc)] === reached.stamp;
}

/** All the floor that the start can reach. */
export function reachOf(trip: Trip): Part {
  const exits = trip.targets.slice(0, trip.linkCount).flatMap(({ exit }) => exit?.triangle ?? []);
  return { accept: (tri) => isReached(trip, tri), seeds: [trip.start.triangle, ...exits] };
}

export function addTarget(trip: Trip, spot: Spot<'graph'>, index: number, exit: Spot<'graph'> | null): void {
  trip.targets[trip.targetCount] ??= { spot, index, exit };
  const target = trip.targets[trip.targetCount++];
  target.spot = spot;
  target.index = index;
  target.exit = exit;
}
