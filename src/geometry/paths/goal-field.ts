// One search outward from a goal serves every agent that is sent there. It grows only as far as the starts ask.
import { groupOf } from '../navmesh/graph/groups.js';
import type { NavMesh } from '../navmesh/mesh.js';
import type { Costs } from '../primitives/costs.js';
import { addArrival, growTree, plantTree } from './funnel/grow.js';
import { lastToCross } from './funnel/prune.js';
import { traceRoute } from './funnel/trace.js';
import { createTree, Int, Mode, Node, Real, type Tree } from './funnel/tree.js';
import { wholeGraphOf } from './graphs.js';
import { createTrip, settleStart, setWalker, type Trip } from './places/trip.js';
import { addSpot, createRoute, type Route, reverseRoute } from './route.js';
import { type RouteRequest, Steps, setGoal, setStart } from './route-search.js';
import { createPrices, setPrices } from './terrain/prices.js';

export interface GoalField {
  /** Its trip starts at the goal. */
  readonly tree: Tree;
  /** The trip of whoever asks. */
  readonly asker: Trip;
  /** Valid once `done`. The status is `none` where the field cannot serve, and a search of its own is needed. */
  readonly route: Route;
  done: boolean;
  radius: number;
  costs: Costs | null;
  state: 'new' | 'growing' | 'useless';
}

const enum Batch {
  /** Steps between two looks at whether the start is covered. */
  Steps = 32,
}

/** Covers rounding in the bounds of the portals that still wait. */
const MARGIN = 1 + 1e-9;

const prices = /* @__PURE__ */ createPrices();

/** Takes over the buffers of `previous`, which must not be used again. */
export function createGoalField(mesh: NavMesh, previous?: GoalField): GoalField {
  const tree = previous?.tree ?? createTree(createTrip(mesh));
  tree.trip.mesh = mesh;
  tree.trip.graph = wholeGraphOf(mesh);
  const route = previous?.route ?? createRoute();
  return { tree, asker: createTrip(mesh), route, done: true, radius: NaN, costs: null, state: 'useless' };
}

/** Sets the goal, radius and costs. If they are those that the field has, what has grown is kept. */
export function beginField(field: GoalField, request: RouteRequest): void {
  const [goal] = field.asker.goals;
  field.done = false;
  const isSameGoal = goal.x === request.goalX && goal.y === request.goalY && Object.is(goal.z, request.goalZ);
  if (isSameGoal && field.radius === request.radius && field.costs === request.costs) return;
  setGoal(field.asker, request);
  field.radius = request.radius;
  field.costs = request.costs;
  field.state = 'new';
}

/**
 * Grows for about `maxSteps`, and returns the steps used. `done` says whether the request's start is covered; `route`
 * is then its way to the goal, which does not depend on the starts that were asked before.
 */
export function continueField(field: GoalField, request: RouteRequest, maxSteps: number): number {
  const { tree, asker, route } = field;
  let steps = field.state === 'new' ? plantField(field) : 0;
  field.done = true;
  route.status = 'none';
  route.count = 0;
  if (field.state === 'useless') return steps + 1;
  setStart(asker, request);
  const { graph, disc, start: goal } = tree.trip;
  const isServed =
    settleStart(asker) &&
    groupOf(graph.groups, asker.start.triangle, disc) === groupOf(graph.groups, goal.triangle, disc);
  const settling = Steps.Settle + (asker.startMoved ? Steps.MoveToFit : 0);
  if (!isServed) return steps + settling;

  let arrival = findSureArrival(tree, asker);
  while (arrival === Node.None && steps < maxSteps) {
    const grown = growTree(tree, tree.current === Node.None ? Batch.Steps : 1);
    if (grown === 0) return steps + settling;
    steps += grown;
    arrival = findSureArrival(tree, asker);
  }
  field.done = arrival !== Node.None;
  if (!field.done) return steps;
  route.status = tree.trip.startMoved ? 'partial' : 'found';
  addSpot(route, goal);
  steps += settling + traceRoute(tree, arrival, asker.start, route);
  tree.end = arrival;
  reverseRoute(route, graph);
  return steps;
}

/** Links and unequal prices are left to the searches of single agents. */
function plantField(field: GoalField): number {
  const { tree, asker } = field;
  const { trip } = tree;
  field.state = 'useless';
  if (trip.mesh.links.count > 0 || !setPrices(prices, trip.mesh, field.costs).isUniform) return 0;
  setWalker(trip, field);
  setWalker(asker, field);
  trip.isAgent = false;
  Object.assign(trip.start, asker.goals[0]);
  if (!settleStart(trip)) return Steps.MoveToFit;
  field.state = 'growing';
  tree.mode = Mode.Field;
  return Steps.MoveToFit + plantTree(tree);
}

/** Adds the best arrival at the asker's start, if no portal that still waits could better it. */
function findSureArrival(tree: Tree, { start }: Trip): number {
  if (start.triangle === tree.trip.start.triangle) return addArrival(tree, start, 0);
  if (tree.current !== Node.None) return Node.None;
  let best: number = Node.None;
  let least = Infinity;
  for (let edge = 3 * start.triangle; edge < 3 * start.triangle + 3; edge++) {
    for (let portal = lastToCross(tree, edge); portal !== Node.None; portal = tree.ints[portal + Int.Rival]) {
      const trial = addArrival(tree, start, portal);
      const length = tree.reals[trial + Real.Length];
      tree.end = trial;
      if (length > least || (length === least && portal > best)) continue;
      least = length;
      best = portal;
    }
  }
  const isSure = best !== Node.None && (tree.heap.size === 0 || tree.heap.keys[0] > MARGIN * least);
  return isSure ? addArrival(tree, start, best) : Node.None;
}
