// Before any search, both ends are settled: where the disc starts, and which place it can and will reach.
import { groupOf } from '../../navmesh/graph/groups.js';
import type { NavMesh } from '../../navmesh/mesh.js';
import { createSpot, type Spot } from '../../navmesh/spot.js';
import type { Costs } from '../../primitives/costs.js';
import { createDisc, setDisc } from '../disc.js';
import { graphOf, wholeGraphOf } from '../graphs.js';
import { clearMarks, createMarks, mark } from '../marks.js';
import { enterGraph } from './enter.js';
import { fitsAt, type Ground, moveToFit, moveToFitOnOwnSide } from './fit.js';
import { linkEndsOf } from './link-ends.js';

/** A place where a search may end, or take a link. */
export interface Target {
  spot: Spot;
  /** Which of the goals it is; or for a link, the end by which it is entered. */
  index: number;
  /** Where the link comes out; null for a goal. */
  exit: Spot | null;
}

export interface Trip extends Ground {
  readonly start: Spot;
  goals: Spot[];
  /** An agent of a crowd may touch a wall, and is never moved through one if there is any other way. */
  isAgent: boolean;
  startMoved: boolean;
  /** The links within reach, then the goals to search for. */
  readonly targets: Target[];
  targetCount: number;
  linkCount: number;
}

const reached = /* @__PURE__ */ createMarks();

export function createTrip(mesh: NavMesh): Trip {
  return {
    mesh,
    graph: wholeGraphOf(mesh),
    disc: createDisc(),
    start: createSpot(),
    goals: [createSpot()],
    isAgent: true,
    startMoved: false,
    targets: [],
    targetCount: 0,
    linkCount: 0,
  };
}

export function setWalker(ground: Ground, walker: { radius: number; costs: Costs | null }): void {
  ground.graph = graphOf(ground.mesh, walker.costs);
  setDisc(ground.disc, ground.mesh, walker);
}

/** Takes the start as `enterGraph` does, and moves it to where the disc fits. Returns false if it fits nowhere. */
export function settleStart(trip: Trip): boolean {
  const { mesh, graph, start, isAgent } = trip;
  enterGraph(mesh, graph, start);
  trip.startMoved = !fitsAt(trip, start, isAgent);
  if (!trip.startMoved) return true;
  const keepsSide = isAgent || (mesh.heights !== null && start.triangle >= 0);
  return (keepsSide && moveToFitOnOwnSide(trip, start, Infinity)) || moveToFit(trip, start, Infinity);
}

/** Makes targets of the links and goals that the start can reach. Returns false if it can reach no goal. */
export function findTargets(trip: Trip): boolean {
  const { mesh, graph, disc, goals, start } = trip;
  for (let i = 0; i < goals.length; i++) enterGraph(mesh, graph, goals[i]);
  if (collectTargets(trip)) return true;
  if (disc.radius > 0 || trip.isAgent) return false;
  // A point on a thin wall, or where two floors touch, is on both sides.
  for (const goal of goals) {
    if (goal.triangle < 0) continue;
    const group = groupOf(graph.groups, goal.triangle, disc);
    const changesSide =
      moveToFit(trip, goal, disc.slack, (tri) => isReached(trip, tri)) ||
      moveToFit(trip, start, disc.slack, (tri) => groupOf(graph.groups, tri, disc) === group);
    if (changesSide) return collectTargets(trip);
  }
  return false;
}

function collectTargets(trip: Trip): boolean {
  const { mesh, graph, disc, goals } = trip;
  const home = groupOf(graph.groups, trip.start.triangle, disc);
  clearMarks(reached, graph.waysOut.length);
  mark(reached, home);
  trip.targetCount = 0;
  if (mesh.links.count > 0) followLinks(trip, home);
  trip.linkCount = trip.targetCount;
  for (let i = 0; i < goals.length; i++) {
    if (fitsAt(trip, goals[i], false) && isReached(trip, goals[i].triangle)) addTarget(trip, goals[i], i, null);
  }
  return trip.targetCount > trip.linkCount;
}

/** After `findTargets` has failed: aims for the reachable place that is nearest to any goal. */
export function aimForNearest(trip: Trip): void {
  const { goals } = trip;
  let nearest = 0;
  let least = Infinity;
  for (let i = 0; i < goals.length; i++) {
    if (!moveToFit(trip, goals[i], least, (tri) => isReached(trip, tri))) continue;
    nearest = i;
    least = goals[i].distance;
  }
  // An agent that is wedged in fits nowhere but where it is.
  addTarget(trip, least < Infinity ? goals[nearest] : trip.start, nearest, null);
}

function isReached({ graph, disc }: Trip, tri: number): boolean {
  return reached.stamps[groupOf(graph.groups, tri, disc)] === reached.stamp;
}

function followLinks(trip: Trip, home: number): void {
  const { spots, entries } = linkEndsOf(trip);
  const groups = [home];
  for (const group of groups) {
    for (const end of entries.get(group) ?? []) {
      addTarget(trip, spots[end], end, spots[end ^ 1]);
      const beyond = groupOf(trip.graph.groups, spots[end ^ 1].triangle, trip.disc);
      if (mark(reached, beyond)) groups.push(beyond);
    }
  }
}

export function addTarget(trip: Trip, spot: Spot, index: number, exit: Spot | null): void {
  trip.targets[trip.targetCount] ??= { spot, index, exit };
  const target = trip.targets[trip.targetCount++];
  target.spot = spot;
  target.index = index;
  target.exit = exit;
}
