// Whether a corridor survives a change of mesh.
import type { CrowdState } from '../../components/world.js';
import type { MeshLinks } from '../../geometry/navmesh/mesh.js';
import { createTangent, solveTangent } from '../../geometry/paths/tangent.js';
import type { Point } from '../../geometry/primitives/point.js';
import { type BorderIndex, bordersNear, WALL } from './borders.js';

/** A new wall may graze a corridor by this share of the radius, as the corner that it rounds already does. */
const GRAZE = 0.01;

export function isCorridorBroken(crowd: CrowdState, id: number, added: BorderIndex, oldLinks: MeshLinks): boolean {
  const { corridors, agents } = crowd;
  const { offset, cursor, length } = crowd.components.Corridor;
  const { minX, minY, maxX, maxY } = added.bounds;
  // A leg lies within one radius of its waypoints' box, and a wall within another touches the disc.
  const margin = 2 * agents.radius[id];
  let x = agents.x[id];
  let y = agents.y[id];
  let isNear = false;
  for (let at = offset[id] + cursor[id]; at < offset[id] + length[id]; at++) {
    const link = corridors.link[at];
    if (link >= 0 && !isSameLink(oldLinks, crowd.mesh.links, link)) return true;
    const nextX = corridors.x[at];
    const nextY = corridors.y[at];
    isNear ||=
      (x + margin >= minX || nextX + margin >= minX) &&
      (x - margin <= maxX || nextX - margin <= maxX) &&
      (y + margin >= minY || nextY + margin >= minY) &&
      (y - margin <= maxY || nextY - margin <= maxY) &&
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

/** Sweeps the disc along the tangents between the corners, and along the chord of each turn. */
function touchesBorder(crowd: CrowdState, id: number, added: BorderIndex): boolean {
  const { corridors, agents } = crowd;
  const { offset, cursor, length } = crowd.components.Corridor;
  const radius = agents.radius[id];
  const costs = crowd.profiles[agents.profile[id]];
  const isBarred = (from: Point, to: Point) =>
    bordersNear(added, from, to, (1 - GRAZE) * radius).some(
      ({ beyond }) => beyond === WALL || costs?.[beyond] === Infinity,
    );

  let previous = { x: agents.x[id], y: agents.y[id], berth: 0 };
  let reached: Point = previous;
  for (let at = offset[id] + cursor[id]; at < offset[id] + length[id]; at++) {
    const next = { x: corridors.x[at], y: corridors.y[at], berth: corridors.side[at] * radius };
    const [from, to] = tangentBetween(previous, next);
    const isLink = at > offset[id] && corridors.link[at - 1] >= 0;
    if (!isLink && ((previous.berth !== 0 && isBarred(reached, from)) || isBarred(from, to))) return true;
    previous = next;
    reached = to;
  }
  return false;
}

/** A circle to keep on the left (a positive `berth` is its radius) or on the right (negative). */
interface Turn extends Point {
  berth: number;
}

function tangentBetween(first: Turn, second: Turn): [Point, Point] {
  const tangent = {
    ...createTangent(),
    fromX: first.x,
    fromY: first.y,
    fromRadius: first.berth,
    toX: second.x,
    toY: second.y,
    toRadius: second.berth,
  };
  solveTangent(tangent);
  const touch = ({ x, y, berth }: Turn) => ({ x: x + berth * tangent.dy, y: y - berth * tangent.dx });
  return [touch(first), touch(second)];
}
