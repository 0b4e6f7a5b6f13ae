import { aimCapsule, createCapsule } from '../../navmesh/capsule.js';
import { checkNavMesh } from '../../navmesh/check.js';
import { addAllSides, beginFlood, flood, rayRadius, spreadFlood } from '../../navmesh/flood.js';
import { snapSpot } from '../../navmesh/locate.js';
import type { NavMesh } from '../../navmesh/mesh.js';
import { copySpot, createSpot, pointOf, setSpot } from '../../navmesh/spot.js';
import { setHeight } from '../../navmesh/triangle.js';
import { checkPoint } from '../../primitives/checks.js';
import type { Point } from '../../primitives/point.js';
import { castDisc } from './disc-cast.js';
import { type RadiusOptions, readRadius } from './options.js';
import { traceRay, Wall } from './raycast.js';
import { wallNormal } from './walls.js';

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

const at = /* @__PURE__ */ createSpot();
const aim = /* @__PURE__ */ createSpot();
const legEnd = /* @__PURE__ */ createSpot();
const stop = /* @__PURE__ */ createSpot();
const probe = /* @__PURE__ */ createCapsule();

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
  let hitWall = false;
  if (snapSpot(mesh, setSpot(at, from)) >= 0) {
    setSpot(aim, to);
    hitWall = slideToAim(mesh, radius);
    keepToOneSide(mesh);
  }
  return Object.assign(pointOf(mesh, at), { triangle: at.triangle, hitWall });
}

function slideToAim(mesh: NavMesh, radius: number): boolean {
  const wishX = aim.x - at.x;
  const wishY = aim.y - at.y;
  for (let leg = 0, stalls = 0; leg < Limit.Legs && stalls < Limit.Stalls; leg++) {
    const normal = moveToWall(mesh, radius, leg === 0);
    if (normal === null) return leg > 0;
    stalls = at.distance <= rayRadius(mesh) ? stalls + 1 : 0;
    const alongWall = (aim.x - at.x) * normal.y - (aim.y - at.y) * normal.x;
    if (alongWall * (wishX * normal.y - wishY * normal.x) <= 0) break; // going on would turn against the wish
    aim.x = at.x + alongWall * normal.y;
    aim.y = at.y - alongWall * normal.x;
  }
  return true;
}

/** Moves `at` straight towards `aim`, and returns the normal of the wall that stopped it, if any. */
function moveToWall(mesh: NavMesh, radius: number, isFirstLeg: boolean): Point | null {
  const contact = radius > 0 ? castDisc(mesh, at, aim, radius) : null;
  copySpot(legEnd, aim);
  if (contact) {
    aimCapsule(probe, at, aim);
    legEnd.x = at.x + contact.distance * probe.dirX;
    legEnd.y = at.y + contact.distance * probe.dirY;
  }
  // The centre always goes by a ray, which keeps track of its triangle and cannot cross a wall.
  beginFlood(mesh, at.triangle);
  if (isFirstLeg) addAllSides(mesh, at);
  const wall = traceRay(mesh, at, legEnd, stop);
  copySpot(at, stop);
  return wall === Wall.None ? (contact?.normal ?? null) : wallNormal(mesh, wall);
}

/** A point on a thin wall, or where floors touch, could leave by the far side next time: it backs off by a hair. */
function keepToOneSide(mesh: NavMesh): void {
  const dx = mesh.centroids[2 * at.triangle] - at.x;
  const dy = mesh.centroids[2 * at.triangle + 1] - at.y;
  // The shares add up to less than 1, so the point stays in its triangle.
  for (let share = 1e-12; share < 0.5 && isOnSeveralSides(mesh); share *= 8) {
    at.x += share * dx;
    at.y += share * dy;
    setHeight(mesh, at);
  }
}

function isOnSeveralSides(mesh: NavMesh): boolean {
  aimCapsule(probe, at, at);
  probe.radius = rayRadius(mesh);
  beginFlood(mesh, at.triangle);
  spreadFlood(mesh, probe);
  const onThisSide = flood.count;
  addAllSides(mesh, at);
  return flood.count > onThisSide;
}
