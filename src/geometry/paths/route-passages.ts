// The narrow passages that a route goes through, for those who book them.
import type { SearchGraph } from '../navmesh/graph/graph.js';
import type { NavMesh } from '../navmesh/mesh.js';
import { findNarrowRun, narrowestOf } from '../navmesh/passages/narrows.js';
import { lengthSqOf } from '../navmesh/passages/passages.js';
import { type Gate, gateAt, gateKey, reverseGate } from '../navmesh/passages/tolls.js';
import { copySpot, createGraphSpot, createSpot, setSpot } from '../navmesh/spot.js';
import { distanceBetween, pointBetween } from '../primitives/between.js';
import type { Point } from '../primitives/point.js';
import { graphOf } from './graphs.js';
import { enterGraph } from './places/enter.js';
import { createGround, type Ground, setWalker, type Walker } from './places/ground.js';
import { walk } from './places/walk.js';
import { roundRoute } from './round.js';
import type { Route } from './route.js';

/** A narrow passage, in one direction. */
interface Passage {
  /** Its narrowest portal, where a toll is charged. */
  readonly gate: Gate;
  /** `gateKey` of the gate, and of the gate as oncoming routes have it. The lower of the two can name the passage. */
  readonly key: number;
  readonly oncomingKey: number;
  /** Of the gate. */
  readonly width: number;
  /** Its mouths. They are those of the whole passage, even if the route starts or ends inside. */
  readonly entry: Gate;
  readonly exit: Gate;
  /** From mouth to mouth, along its middle. */
  readonly length: number;
}

interface Narrows extends Passage {
  /** The half-edges by which its triangles are entered. */
  readonly run: number[];
}

/** A narrow passage, as one route goes through it. */
export interface RoutePassage extends Passage {
  /** The distance on foot along the route to the first of its portals that the route crosses, and to the last. */
  readonly from: number;
  to: number;
  /** At those two portals: the length that is left, straight to the next corner and then from corner to corner. */
  readonly restAtEntry: number;
  restAtExit: number;
  /** False if the route starts, or ends, inside. */
  readonly crossesEntry: boolean;
  crossesExit: boolean;
}

/** What follows from the floor alone, so that remembering it changes no answer. */
interface Memo {
  readonly version: number;
  readonly width: number;
  readonly mayHaveNarrows: boolean;
  readonly byEdge: Map<number, Narrows>;
}

const memos = /* @__PURE__ */ new WeakMap<SearchGraph, Memo>();

function memoOf(graph: SearchGraph, width: number): Memo {
  const version = graph.edits?.version ?? 0;
  const known = memos.get(graph);
  if (known?.version === version && known.width === width) return known;
  // A live mesh changes too often to be searched whole.
  const mayHaveNarrows =
    graph.edits !== undefined ||
    graph.twins.some((twin, edge) => twin > edge && lengthSqOf(graph, edge) < width * width);
  const memo = { version, width, mayHaveNarrows, byEdge: new Map() };
  memos.set(graph, memo);
  return memo;
}

/** False if no route can have a passage narrower than `width`. */
export function mayHaveNarrows(mesh: NavMesh, { costs }: Walker, width: number): boolean {
  return memoOf(graphOf(mesh, costs), width).mayHaveNarrows;
}

/** The passages narrower than `width` that a disc's route goes through, in order. */
export function passagesOfRoute(mesh: NavMesh, route: Route, walker: Walker, width: number): RoutePassage[] {
  const ground = setWalker(createGround(mesh), walker);
  const { graph } = ground;
  const passages: RoutePassage[] = [];
  let run: number[] = [];
  visitPortals(ground, route, (edge, distance, rest) => {
    if (lengthSqOf(graph, edge) >= width * width) return;
    if (!run.includes(edge)) {
      const narrows = narrowsAt(graph, edge, width);
      run = narrows.run;
      const { gate, key, oncomingKey, entry, exit, length } = narrows;
      const crossesEntry = edge === run[0];
      passages.push({
        gate,
        key,
        oncomingKey,
        width: narrows.width,
        entry,
        exit,
        length,
        from: distance,
        to: distance,
        restAtEntry: rest,
        restAtExit: rest,
        crossesEntry,
        crossesExit: false,
      });
    }
    const passage = passages[passages.length - 1];
    passage.to = distance;
    passage.restAtExit = rest;
    passage.crossesExit = edge === run.at(-1);
  });
  return passages;
}

function visitPortals(
  ground: Ground,
  route: Route,
  visit: (edge: number, distance: number, rest: number) => void,
): void {
  const { graph, disc } = ground;
  const firstPoints: number[] = [];
  const points = roundRoute(route, disc, firstPoints);
  const [from, to] = [createGraphSpot(), createGraphSpot()];
  const cornerAt = (i: number) => ({ x: route.x[i], y: route.y[i] });
  const legAfter = (i: number) => distanceBetween(cornerAt(i), cornerAt(i + 1));
  let [distance, corner, beyond] = [0, 0, 0];
  for (let i = 0; i + 1 < route.count; i++) beyond += legAfter(i);
  points.forEach((point, i) => {
    while (firstPoints[corner + 1] <= i) beyond -= legAfter(corner++);
    if (i === 0 || points[i - 1].link !== undefined) {
      enterGraph(ground, setSpot(createSpot(), { x: point.x, y: point.y, z: route.z[firstPoints.lastIndexOf(i)] }), to);
    } else if (from.triangle >= 0) {
      const entered: number[] = [];
      setSpot(to, point).triangle = walk(graph, from.triangle, from, point, entered);
      const length = distanceBetween(from, to);
      for (const edge of entered) {
        const share = shareAt(gateAt(graph, edge), from, to);
        visit(
          edge,
          distance + length * share,
          beyond + distanceBetween(pointBetween(from, to, share), cornerAt(corner)),
        );
      }
      distance += length;
    }
    copySpot(from, to);
  });
}

/** The share of the way from one point to another at which it crosses a gate. */
function shareAt({ leftX, leftY, rightX, rightY }: Gate, from: Point, to: Point): number {
  const depthOf = ({ x, y }: Point) => (rightX - leftX) * (y - leftY) - (rightY - leftY) * (x - leftX);
  return depthOf(from) / (depthOf(from) - depthOf(to)) || 0;
}

function narrowsAt(graph: SearchGraph, edge: number, width: number): Narrows {
  const { byEdge } = memoOf(graph, width);
  const narrows = byEdge.get(edge) ?? describeRun(graph, findNarrowRun(graph, edge, width));
  byEdge.set(edge, narrows);
  return narrows;
}

function describeRun(graph: SearchGraph, run: number[]): Narrows {
  const narrowest = narrowestOf(graph, run);
  const gate = gateAt(graph, narrowest);
  const gates = run.map((edge) => gateAt(graph, edge));
  const middles = gates.map(({ leftX, leftY, rightX, rightY }) => ({
    x: (leftX + rightX) / 2,
    y: (leftY + rightY) / 2,
  }));
  return {
    gate,
    key: gateKey(gate),
    oncomingKey: gateKey(reverseGate(gate)),
    width: Math.sqrt(lengthSqOf(graph, narrowest)),
    entry: gates[0],
    exit: gates[gates.length - 1],
    length: middles.reduce((sum, middle, i) => sum + distanceBetween(middles[i - 1] ?? middle, middle), 0),
    run,
  };
}
