// Gates that traffic picks for itself, where no passage is booked.
import { takenOf } from '../../components/mirror.js';
import type { CrowdState } from '../../components/world.js';
import { type Gate, gateAt, widthOfGate } from '../../geometry/navmesh/passages/tolls.js';
import { createGraphSpot, createSpot, setSpot } from '../../geometry/navmesh/spot.js';
import { enterGraph } from '../../geometry/paths/places/enter.js';
import { createGround, setWalker } from '../../geometry/paths/places/ground.js';
import { walk } from '../../geometry/paths/places/walk.js';
import type { Point } from '../../geometry/primitives/point.js';
import { findCrossing, segmentDistSq } from '../../geometry/primitives/segment.js';
import type { Row } from '../../kernel/records.generated.js';
import { profileOf } from '../planner/body.js';
import type { Track } from './tracks.js';

/** It chooses among this many portals. Distance from the blocker counts this much, beside width. */
const MOST_PORTALS = 4;
const DISTANCE_WEIGHT = 0.125;

export function middleOf({ leftX, leftY, rightX, rightY }: Gate): Point {
  return { x: (leftX + rightX) / 2, y: (leftY + rightY) / 2 };
}

/** Of the portals that the track crosses, a narrow one near the blocker. */
export function findGateAhead(crowd: CrowdState, body: Row, blocker: Row, { points }: Track): Gate | null {
  const ground = setWalker(createGround(crowd.mesh), { radius: body.radius, costs: profileOf(crowd, body.id).costs });
  const start = setSpot(createSpot(), { x: body.x, y: body.y, z: takenOf(crowd).elevation[body.id] });
  let { triangle } = enterGraph(ground, start, createGraphSpot());
  const entered: number[] = [];
  for (let i = 1; i < points.length && triangle >= 0; i++)
    triangle = walk(ground.graph, triangle, points[i - 1], points[i], entered);
  const costOf = (gate: Gate) =>
    widthOfGate(gate) +
    Math.sqrt(segmentDistSq(blocker.x, blocker.y, gate.leftX, gate.leftY, gate.rightX, gate.rightY)) * DISTANCE_WEIGHT;
  const gates = entered.slice(0, MOST_PORTALS).map((edge) => gateAt(ground.graph, edge));
  return gates.reduce<Gate | null>((best, gate) => (best && costOf(best) <= costOf(gate) ? best : gate), null);
}

/** 1 if the track first crosses the gate in the gate's direction, -1 if against it, and 0 if it never does. */
export function crossingOf({ points }: Track, { leftX, leftY, rightX, rightY }: Gate): number {
  const left = { x: leftX, y: leftY };
  const right = { x: rightX, y: rightY };
  for (let i = 1; i < points.length; i++) {
    const [from, to] = [points[i - 1], points[i]];
    if (findCrossing(from, to, left, right) !== null)
      return Math.sign((rightX - leftX) * (to.y - from.y) - (rightY - leftY) * (to.x - from.x));
  }
  return 0;
}
