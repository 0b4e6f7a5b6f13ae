import { checkNavMesh } from '../../navmesh/check.js';
import { addAllSides, floodAlong, rayRadius } from '../../navmesh/flood.js';
import { snapSpot } from '../../navmesh/locate.js';
import type { NavMesh } from '../../navmesh/mesh.js';
import { copySpot, pointOf, setSpot } from '../../navmesh/spot.js';
import { setHeight } from '../../navmesh/triangle.js';
import { checkPoint } from '../../primitives/checks.js';
import type { Point } from '../../primitives/point.js';
import { cast } from './cast.js';
import { type RadiusOptions, readRadius } from './options.js';
import { type Query, queryOf } from './query.js';

/** Where a slide ended. It serves as the next one's start. */
export interface SlideResult extends Point {
  /** The triangle under the point; -1 only on an empty mesh. */
  triangle: number;
  /** Whether a wall turned or stopped the move. */
  hitWall: boolean;
}

const enum Limit {
  /** Walls that one move may glance off. */
  Legs = 64,
  /** Legs in a row that get nowhere. Two can happen at a corner that still has a way on. */
  Stalls = 3,
}

/**
 * Moves a point, or a disc of `radius`, from `from` towards `to`. At a wall it keeps the part of the move that runs
 * along the wall. No length of move goes through a wall. A start off the mesh first moves to the nearest floor, and a
 * disc that starts too near a wall keeps the clearance that it has. `to.z` is ignored.
 * @throws NavError `INVALID_ARGUMENT`
 */
export function slide(mesh: NavMesh, from: Point, to: Point, options?: RadiusOptions): SlideResult {
  checkNavMesh(mesh, 'mesh');
  checkPoint(from, 'from');
  checkPoint(to, 'to');
  const radius = readRadius(options);
  const query = queryOf(mesh);
  const { start: at, end: aim } = query;
  let hitWall = false;
  if (snapSpot(mesh, setSpot(at, from)) >= 0) {
    setSpot(aim, to);
    hitWall = slideToAim(query, radius);
    keepToOneSide(query);
  }
  return Object.assign(pointOf(mesh, at), { triangle: at.triangle, hitWall });
}

function slideToAim(query: Query, radius: number): boolean {
  const { mesh, start: at, end: aim } = query;
  const wishX = aim.x - at.x;
  const wishY = aim.y - at.y;
  for (let leg = 0, stalls = 0; leg < Limit.Legs && stalls < Limit.Stalls; leg++) {
    const contact = cast(query, aim, radius, leg === 0);
    copySpot(at, query.stop);
    if (contact === null) return leg > 0;
    const { normal } = contact;
    stalls = at.distance <= rayRadius(mesh) ? stalls + 1 : 0;
    const alongWall = (aim.x - at.x) * normal.y - (aim.y - at.y) * normal.x;
    if (alongWall * (wishX * normal.y - wishY * normal.x) <= 0) break; // going on would turn against the wish
    aim.x = at.x + alongWall * normal.y;
    aim.y = at.y - alongWall * normal.x;
  }
  return true;
}

/** A point on a thin wall, or where floors touch, could leave by the far side next time: it backs off by a hair. */
function keepToOneSide(query: Query): void {
  const { mesh, start: at } = query;
  const dx = mesh.centroids[2 * at.triangle] - at.x;
  const dy = mesh.centroids[2 * at.triangle + 1] - at.y;
  // The shares add up to less than 1, so the point stays in its triangle.
  for (let share = 1e-12; share < 0.5 && isOnSeveralSides(query); share *= 8) {
    at.x += share * dx;
    at.y += share * dy;
    setHeight(mesh, at);
  }
}

function isOnSeveralSides({ mesh, flood, start: at }: Query): boolean {
  floodAlong(flood, mesh, at, at, rayRadius(mesh));
  const onThisSide = flood.count;
  addAllSides(flood, mesh, at);
  return flood.count > onThisSide;
}
