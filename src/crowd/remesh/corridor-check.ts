// Whether a corridor survives a change of mesh.
import { linkAt, sideAt } from '../../components/corridor-pool.js';
import { takenOf } from '../../components/mirror.js';
import type { CrowdState } from '../../components/world.js';
import type { MeshLinks } from '../../geometry/navmesh/mesh.js';
import { hasLineOfSight } from '../../geometry/paths/queries/index.js';
import { createTangent, solveTangent } from '../../geometry/paths/tangent.js';
import { distanceBetween, pointBetween } from '../../geometry/primitives/between.js';
import type { Point } from '../../geometry/primitives/point.js';
import { nearestShare } from '../../geometry/primitives/segment.js';
import { rowOf } from '../../kernel/mover.js';
import { profileOf } from '../../systems/planner/body.js';
import { type BorderIndex, bordersNear, WALL } from './borders.js';

/** A new wall may graze a corridor by this share of the radius, as the corner that it rounds already does. */
const GRAZE = 0.01;

export function isCorridorBroken(crowd: CrowdState, id: number, added: BorderIndex, oldLinks: MeshLinks): boolean {
  const { corridors, agents } = crowd;
  const row = rowOf(crowd.mover, id);
  // A leg lies within one radius of its waypoints' box, and a wall within another touches the disc.
  const margin = 2 * row.radius;
  const { minX, minY, maxX, maxY } = added.bounds;
  let { x, y } = row;
  let isNear = false;
  for (let at = agents.next[id]; at < agents.end[id]; at++) {
    const link = linkAt(corridors, at);
    if (link >= 0 && !isSameLink(oldLinks, crowd.mesh.links, link)) return true;
    const nextX = corridors.x[at];
    const nextY = corridors.y[at];
    isNear ||=
      Math.max(x, nextX) + margin >= minX &&
      Math.min(x, nextX) - margin <= maxX &&
      Math.max(y, nextY) + margin >= minY &&
      Math.min(y, nextY) - margin <= maxY &&
      bordersNear(added, { x, y }, { x: nextX, y: nextY }, margin).length > 0;
    x = nextX;
    y = nextY;
  }
  return isNear && touchesBorder(crowd, id, added);
}

/** Whether a link is in use on both meshes, between the same points. */
export function isSameLink(one: MeshLinks, other: MeshLinks, link: number): boolean {
  if (!isUsable(one, link) || !isUsable(other, link) || one.twoWay[link] !== other.twoWay[link]) return false;
  return one.points.subarray(6 * link, 6 * link + 6).every((value, i) => value === other.points[6 * link + i]);
}

export function isUsable({ triangles }: MeshLinks, link: number): boolean {
  return triangles[2 * link] >= 0 && triangles[2 * link + 1] >= 0;
}

/** Sweeps the disc along the tangents between the corners, and round each turn. */
function touchesBorder(crowd: CrowdState, id: number, added: BorderIndex): boolean {
  const { corridors, agents, mesh } = crowd;
  const row = rowOf(crowd.mover, id);
  const radius = takenOf(crowd).radius[id];
  const { costs } = profileOf(crowd, id);
  const clearance = (1 - GRAZE) * radius;
  const isBarred = (from: Point, to: Point) => {
    const near = bordersNear(added, from, to, clearance);
    if (near.some(({ beyond }) => costs?.[beyond] === Infinity)) return true;
    if (!near.some(({ beyond }) => beyond === WALL)) return false;
    // Borders are seen from above, so the wall may be on another floor.
    return mesh.heights === null || !hasLineOfSight(mesh, from, to, { radius: clearance });
  };

  let turn = { x: row.x, y: row.y, z: takenOf(crowd).elevation[id], turnRadius: 0 };
  let inward: Leg | null = null;
  for (let at = agents.next[id]; at < agents.end[id]; at++) {
    const next = {
      x: corridors.x[at],
      y: corridors.y[at],
      z: corridors.z[at] || 0,
      turnRadius: sideAt(corridors, at) * radius,
    };
    const leg = legBetween(turn, next);
    const isLink = at > agents.first[id] && linkAt(corridors, at - 1) >= 0;
    if (!isLink && isBarred(leg.from, leg.to)) return true;
    if (inward && tightSpots(added, turn, inward, leg).some((spot) => isBarred(spot, spot))) return true;
    turn = next;
    inward = leg;
  }
  return false;
}

/** A circle to keep on the left (a positive `turnRadius` is its radius) or on the right (negative). */
interface Turn extends Point {
  turnRadius: number;
}

/** The tangent from one turn to the next, with its unit heading. */
interface Leg {
  from: Point;
  to: Point;
  dx: number;
  dy: number;
}

function legBetween(first: Turn, second: Turn): Leg {
  const tangent = createTangent();
  tangent.fromX = first.x;
  tangent.fromY = first.y;
  tangent.fromRadius = first.turnRadius;
  tangent.toX = second.x;
  tangent.toY = second.y;
  tangent.toRadius = second.turnRadius;
  solveTangent(tangent);
  const { dx, dy } = tangent;
  const touch = ({ x, y, z, turnRadius }: Turn) => ({ x: x + turnRadius * dy, y: y - turnRadius * dx, z });
  return { from: touch(first), to: touch(second), dx, dy };
}

/** Where the arc of a turn passes nearest to each border in reach, unless that is at one of its ends. */
function tightSpots(added: BorderIndex, turn: Turn, inward: Leg, outward: Leg): Point[] {
  const radius = Math.abs(turn.turnRadius);
  return bordersNear(added, turn, turn, 2 * radius).flatMap(({ from, to }) => {
    const { x, y } = pointBetween(from, to, nearestShare(turn.x, turn.y, from.x, from.y, to.x, to.y));
    const isAhead = ({ dx, dy }: Leg) => (x - turn.x) * dx + (y - turn.y) * dy > 0;
    if (!isAhead(inward) || isAhead(outward)) return [];
    return pointBetween(turn, { x, y, z: turn.z }, radius / distanceBetween(turn, { x, y }));
  });
}
