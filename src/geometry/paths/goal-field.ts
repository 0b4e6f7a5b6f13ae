// One search outward from a goal serves every agent that is sent there. It heads for the first who asks, so that one
// waits no longer than for a search of its own, and then grows only as far as the others need.
import type { NavMesh } from '../navmesh/mesh.js';
import { createSpot, type Spot } from '../navmesh/spot.js';
import { addBestArrival } from './fields/arrive.js';
import { createField, type Field, plant } from './fields/field.js';
import { growTree, isGrowing } from './funnel/grow.js';
import { restFrom } from './funnel/targets.js';
import { traceRoute } from './funnel/trace.js';
import { Node, Real } from './funnel/tree.js';
import { setMesh } from './places/ground.js';
import { enterStart, isReached, moveStart } from './places/trip.js';
import { addRoute, addSpot, createRoute, type Route, reverseRoute } from './route.js';
import { goalOf, type RouteRequest, Steps, startOf } from './route-search.js';
import { finishWalks, stopClearOfWalls } from './terrain/cheapest.js';
import { addArrival, costFrom, dropArrivals, type Exploration, explore, walksTo } from './terrain/explore.js';
import { resume, spend, type Work } from './work.js';

export interface GoalField {
  readonly field: Field;
  /** Valid once `done`. The status is `none` where the field cannot serve, and a search of its own is needed. */
  readonly route: Route;
  done: boolean;
  /** The request that set the goal, radius and costs; and the last that asked the way. */
  order: RouteRequest | null;
  asked: RouteRequest | null;
  /** Planting outlasts an asker who gives up. It is null once it is over. */
  planting: Work | null;
  answering: Work | null;
}

const enum Batch {
  /** Steps between two looks at whether the start is covered. */
  Steps = 32,
}

/** Covers rounding in the bounds of the portals that still wait. */
const MARGIN = 1 + 1e-9;

/** Takes over the buffers of `previous`, which must not be used again. */
export function createGoalField(mesh: NavMesh, previous?: GoalField): GoalField {
  const field = previous?.field ?? createField(mesh);
  setMesh(field.trip, mesh);
  field.sources = [];
  field.exploration = null;
  return { field, route: createRoute(), done: true, order: null, asked: null, planting: null, answering: null };
}

/** Sets the goal, radius and costs. If they are those that the field has, what has grown is kept. */
export function beginField(shared: GoalField, request: RouteRequest): void {
  shared.done = false;
  shared.asked = null;
  if (shared.order !== null && isSameOrder(shared.order, request)) return;
  shared.order = { ...request };
  shared.planting = plant(shared.field, shared.order, [goalOf(request, createSpot())], startOf(request, createSpot()));
}

function isSameOrder(one: RouteRequest, other: RouteRequest): boolean {
  const isSameGoal = one.goalX === other.goalX && one.goalY === other.goalY && Object.is(one.goalZ, other.goalZ);
  return isSameGoal && one.radius === other.radius && one.costs === other.costs;
}

/**
 * Grows for about `maxSteps`, and returns the steps used. `done` says whether the request's start is covered; `route`
 * is then its way to the goal. A request from another start gives up the last.
 */
export function continueField(shared: GoalField, request: RouteRequest, maxSteps: number): number {
  const { asked, field } = shared;
  const isSameStart = asked?.startX === request.startX && asked.startY === request.startY;
  if (shared.answering === null || shared.done || !isSameStart || !Object.is(asked.startZ, request.startZ)) {
    shared.asked = { ...request };
    shared.answering = answer(shared, startOf(request, createSpot()));
  }
  shared.done = resume(shared.answering, field.trip, maxSteps);
  return field.trip.steps;
}

function* answer(shared: GoalField, start: Spot): Work {
  const { field, route } = shared;
  const { trip } = field;
  route.status = 'none';
  route.count = 0;
  while (shared.planting?.next().done === false) yield;
  shared.planting = null;
  trip.steps += Steps.Settle;
  if (field.sources.length === 0) return;
  if (!enterStart(trip, start) && !(yield* moveStart(trip))) return;
  if (!isReached(trip, trip.start.triangle)) return;
  yield* field.exploration ? answerFromRoadmap(field, field.exploration, route) : answerFromTree(field, route);
  if (route.count === 0) return;
  route.status = field.sources[0].hasMoved ? 'partial' : 'found';
}

function* answerFromTree({ tree, trip, sources }: Field, route: Route): Work {
  for (;;) {
    const arrival = tree.current === Node.None ? addBestArrival(tree, trip.start) : Node.None;
    if (arrival !== Node.None) {
      // No portal that still waits could better it.
      const key = tree.reals[arrival + Real.Length] + restFrom(tree, trip.start);
      if (!isGrowing(tree) || tree.heap.keys[0] * MARGIN > key) {
        addSpot(route, sources[0].spot);
        traceRoute(tree, arrival, trip.start, route);
        reverseRoute(route);
      }
      tree.end = arrival;
    }
    if (route.count > 0 || !isGrowing(tree)) return;
    growTree(tree, trip.steps + (tree.current === Node.None ? Batch.Steps : 1));
    if (spend(trip, 0)) yield;
  }
}

function* answerFromRoadmap({ trip }: Field, search: Exploration, route: Route): Work {
  dropArrivals(search);
  const arrival = addArrival(search, yield* stopClearOfWalls(search, trip.start));
  const rest = costFrom(search, trip.start);
  yield* explore(search, () => arrival.cost + rest);
  if (arrival.from === null) return;
  const found = yield* finishWalks(search, walksTo(search, arrival));
  if (found === null) return;
  reverseRoute(found.route);
  addSpot(route, trip.start);
  route.link[0] = found.route.link[0];
  addRoute(route, found.route, 1);
}
