// Which stops are worth a hop from a stop: those that it sees, as far as the next border. Cones of sight spread through
// the triangles as for a visibility polygon. Sight is only a guide, since every hop is priced exactly before it is used.
import { floodAlong, rayRadius } from '../../navmesh/flood.js';
import { distanceBetween } from '../../primitives/between.js';
import { nextEdge, previousEdge, triangleOf } from '../../primitives/half-edges.js';
import type { Box } from '../../primitives/point.js';
import { segmentDistSq } from '../../primitives/segment.js';
import { addCornerToBox, createBox } from './edits.js';
import { findFeet } from './feet.js';
import { enrol, type Roadmap, stopsAtLine, stopsAtVertex } from './roadmap.js';
import type { Stop } from './stops.js';
import { priceBehind, priceOf } from './terrain.js';

/** The fields of a hop in `View.hops`. */
export const enum Hop {
  Id,
  /** About the least that it can cost. */
  Estimate,
  /** NaN until a search has needed it. */
  Cost,
  Size,
}

export interface View {
  readonly hops: number[];
  /** The stops that were made for this one alone. */
  readonly feet: Stop[];
  /** The triangles in sight. Kept only for the ends of a way and their feet. */
  readonly triangles: number[];
  /** Round all of them. Empty on a mesh that cannot change. */
  readonly box: Box;
}

interface Look {
  readonly roadmap: Roadmap;
  readonly eye: Stop;
  readonly hops: number[];
  readonly triangles: number[];
  /** The borders between two prices that are in sight, each by the half-edge on its cheaper side. */
  readonly borders: number[];
}

/** A disc's stops lie a little over a radius from their borders, on either side of other borders. */
const NEAR_RADII = 1.1;
const BEYOND_RADII = 2;
/** Within this many radii, no hop is left out. */
const NEAR_SIGHT = 4;
/** The sides of the polygon round a corner lean this far from square to their stop's radius. */
const TANGENT_SINE = 0.45;

/** `isEnd` is for a start, a goal, the end of a link, and their feet. */
export function viewFrom(roadmap: Roadmap, eye: Stop, isEnd: boolean): View {
  if (eye.view !== null) return eye.view;
  const look: Look = { roadmap, eye, hops: [], triangles: [], borders: [] };
  roadmap.lookCount++;
  lookAround(look);
  const feet = findFeet(roadmap, eye, look.borders, isEnd);
  if (eye.id % 2 === 0) for (const foot of feet) enrol(roadmap, foot);
  const { mesh } = roadmap.terrain;
  const box = createBox();
  for (const tri of mesh.edits ? look.triangles : []) {
    for (let corner = 3 * tri; corner < 3 * tri + 3; corner++) addCornerToBox(box, mesh, corner);
  }
  eye.view = { hops: look.hops, feet, triangles: isEnd ? look.triangles : [], box };
  return eye.view;
}

function lookAround(look: Look): void {
  const { roadmap, eye, triangles } = look;
  const { terrain } = roadmap;
  const { mesh, flood, homes } = terrain;
  floodAlong(flood, mesh, eye, eye, rayRadius(mesh), homes);
  for (let i = 0; i < flood.count; i++) triangles.push(flood.triangles[i]);
  for (const tri of triangles.slice()) {
    const price = priceOf(terrain, tri);
    for (let edge = 3 * tri; edge < 3 * tri + 3; edge++) {
      seeVertex(look, edge, price);
      if (distanceToEdge(look, edge) <= rayRadius(mesh)) {
        seeBorder(look, edge, price);
        continue;
      }
      lookThrough(look, coneThrough(look, edge, price));
    }
  }
}

interface Cone {
  /** The unit directions of its sides. */
  rightX: number;
  rightY: number;
  leftX: number;
  leftY: number;
  /** The half-edge that it has got to. */
  edge: number;
  range: number;
  /** About the least that a hop within it pays. */
  price: number;
}

function coneThrough({ roadmap, eye }: Look, edge: number, price: number): Cone {
  const { vertices, triangles } = roadmap.terrain.mesh;
  const rightX = vertices[2 * triangles[edge]] - eye.x;
  const rightY = vertices[2 * triangles[edge] + 1] - eye.y;
  const leftX = vertices[2 * triangles[nextEdge(edge)]] - eye.x;
  const leftY = vertices[2 * triangles[nextEdge(edge)] + 1] - eye.y;
  const toRight = Math.sqrt(rightX * rightX + rightY * rightY);
  const toLeft = Math.sqrt(leftX * leftX + leftY * leftY);
  const range = Infinity;
  return {
    rightX: rightX / toRight,
    rightY: rightY / toRight,
    leftX: leftX / toLeft,
    leftY: leftY / toLeft,
    edge,
    range,
    price,
  };
}

function lookThrough(look: Look, first: Cone): void {
  const cones = [first];
  for (let cone = cones.pop(); cone !== undefined; cone = cones.pop()) {
    while (passesEdge(look, cone) && crossTriangle(look, cone, cones));
  }
}

function passesEdge(look: Look, cone: Cone): boolean {
  const { terrain } = look.roadmap;
  const { radius } = terrain.disc;
  const { edge } = cone;
  const beyond = priceBehind(terrain, edge);
  if (beyond === Infinity) return false;
  const before = priceOf(terrain, triangleOf(edge));
  const isBorder = beyond !== before;
  if (!isBorder && cone.range === Infinity) return true;
  const distance = distanceToEdge(look, edge);
  if (distance > cone.range) return false;
  if (!isBorder) return true;
  seeBorder(look, edge, cone.price);
  const isNear = distance <= NEAR_RADII * radius;
  if (!isNear) cone.range = Math.min(cone.range, distance + BEYOND_RADII * radius);
  // A disc beside costly ground pays for it from its first step that way.
  cone.price =
    isNear && beyond > Math.max(terrain.plain, before) && cone.price === before ? beyond : Math.min(cone.price, beyond);
  return radius > 0;
}

/** Moves the cone across the next triangle, and parts it at the far vertex. Returns false if nothing is left of it. */
function crossTriangle(look: Look, cone: Cone, cones: Cone[]): boolean {
  const { roadmap, eye } = look;
  const { mesh, disc } = roadmap.terrain;
  const twin = mesh.twins[cone.edge];
  const apex = previousEdge(twin);
  look.triangles.push(triangleOf(twin));
  const x = mesh.vertices[2 * mesh.triangles[apex]] - eye.x;
  const y = mesh.vertices[2 * mesh.triangles[apex] + 1] - eye.y;
  const fromRight = cone.rightX * y - cone.rightY * x;
  const fromLeft = x * cone.leftY - y * cone.leftX;
  const isSeen = Math.min(fromRight, fromLeft) >= -(disc.radius + 1e3 * disc.slack);
  const hasStops = isSeen && seeVertex(look, apex, cone.price);
  cone.edge = fromRight > 0 ? nextEdge(twin) : apex;
  if (fromRight <= 0 || fromLeft <= 0) return true;

  const distance = Math.sqrt(x * x + y * y);
  const leastGap = hasStops && distance > NEAR_SIGHT * disc.radius ? roadmap.detail.leastAngle * distance : 0;
  if (fromLeft > leastGap || x * cone.leftX + y * cone.leftY < 0) {
    const { leftX, leftY, range, price } = cone;
    cones.push({ rightX: x / distance, rightY: y / distance, leftX, leftY, edge: apex, range, price });
  }
  cone.leftX = x / distance;
  cone.leftY = y / distance;
  return fromRight > leastGap || x * cone.rightX + y * cone.rightY < 0;
}

function distanceToEdge({ roadmap, eye }: Look, edge: number): number {
  const { vertices, triangles } = roadmap.terrain.mesh;
  const a = 2 * triangles[edge];
  const b = 2 * triangles[nextEdge(edge)];
  return Math.sqrt(segmentDistSq(eye.x, eye.y, vertices[a], vertices[a + 1], vertices[b], vertices[b + 1]));
}

/** Returns whether the vertex has any stops. */
function seeVertex(look: Look, corner: number, price: number): boolean {
  const stops = stopsAtVertex(look.roadmap, corner);
  for (const stop of stops) addHop(look, stop, price);
  return stops.length > 0;
}

function seeBorder(look: Look, edge: number, price: number): void {
  const { roadmap, eye, borders } = look;
  const { terrain, detail } = roadmap;
  const before = priceOf(terrain, triangleOf(edge));
  const beyond = priceBehind(terrain, edge);
  const border = before < beyond ? edge : terrain.mesh.twins[edge];
  if (before === beyond || beyond === Infinity || borders.includes(border)) return;
  borders.push(border);
  // From afar, stops that are close together are all alike.
  let last = eye;
  for (const stop of stopsAtLine(roadmap, border)) {
    const isAlike = distanceBetween(last, stop) < detail.leastAngle * distanceBetween(eye, stop);
    if (isAlike && stop.curves.length === 1) continue;
    addHop(look, stop, price);
    last = stop;
  }
}

function addHop({ roadmap, eye, hops }: Look, stop: Stop, price: number): void {
  if (stop === eye) return;
  const distance = distanceBetween(eye, stop);
  if (stop.seenBy === roadmap.lookCount) {
    hops[stop.seenAt + Hop.Estimate] = Math.min(hops[stop.seenAt + Hop.Estimate], price * distance);
  } else if (!(isAstray(roadmap, eye, stop, distance) || isAstray(roadmap, stop, eye, distance))) {
    stop.seenBy = roadmap.lookCount;
    stop.seenAt = hops.length;
    hops.push(stop.id, price * distance, NaN);
  }
}

/** A way gains nothing from a stop beside a wall's corner, unless it passes the corner there. */
function isAstray({ detail }: Roadmap, stop: Stop, other: Stop, distance: number): boolean {
  const corner = stop.rounds;
  if (corner?.level !== Infinity || corner.offset === 0 || distance < NEAR_SIGHT * corner.offset) return false;
  const outward = (other.x - stop.x) * (stop.x - corner.x) + (other.y - stop.y) * (stop.y - corner.y);
  return Math.abs(outward) > (TANGENT_SINE + detail.leastAngle) * distance * corner.offset;
}
