import { aimCapsule, alongCapsule, type Capsule, leftOfCapsule } from '../../navmesh/capsule.js';
import { beginFlood, rayRadius, spreadFlood } from '../../navmesh/flood.js';
import type { NavMesh } from '../../navmesh/mesh.js';
import { projectOnEdge } from '../../navmesh/triangle.js';
import { nextEdge } from '../../primitives/half-edges.js';
import type { Point } from '../../primitives/point.js';
import type { Query } from './query.js';
import { wallNormal } from './walls.js';

/** Where a moving disc first touches a wall. */
export interface Contact {
  /** A half-edge of the mesh. */
  wall: number;
  /** How far the centre has moved by then. */
  distance: number;
  /** The unit vector from the wall to the centre. */
  normal: Point;
}

/**
 * The first contact on the way from `query.start`, or null. A disc that starts too near a wall moves as the largest one
 * that fits.
 */
export function castDisc(query: Query, to: Point, radius: number): Contact | null {
  const { mesh, start: from, probe: onWall } = query;
  const sweep = query.flood.capsule;
  aimCapsule(sweep, from, to);
  const { length } = sweep;
  // A wall that the disc would enter by no more than rounding is one that it is sliding along.
  const slack = rayRadius(mesh);
  let clearance = radius;
  sweep.radius = radius - slack / 2;
  for (const wall of wallsMet(query, 0)) {
    projectOnEdge(mesh, wall, from, onWall);
    clearance = Math.min(clearance, onWall.distance);
  }
  sweep.radius = clearance - slack;
  if (sweep.radius <= 0) return null;

  const contacts: Contact[] = [];
  for (const wall of wallsMet(query, length)) {
    const atStart = touchCorner(mesh, sweep, wall, mesh.triangles[wall], clearance);
    const atEnd = touchCorner(mesh, sweep, wall, mesh.triangles[nextEdge(wall)], clearance);
    for (const contact of [touchFace(mesh, sweep, wall, clearance), atStart, atEnd])
      if (contact) contacts.push(contact);
  }
  contacts.sort((one, other) => one.distance - other.distance);
  // In a gap of exactly the disc's width, rounding can leave a wall's far corner as its only contact.
  for (const contact of contacts) contact.distance = Math.max(0, Math.min(length, contact.distance));
  // Round a corner the flood can come back over or under the sweep. A shorter sweep misses the walls that it finds there.
  const isOnOwnFloor = (_: Contact, i: number) =>
    mesh.heights === null || wallsMet(query, contacts[i + 1]?.distance ?? length).length > 0;
  return contacts.find(isOnOwnFloor) ?? null;
}

/** The walls that the sweep meets within a length. The list holds until the next flood. */
function wallsMet({ mesh, flood, start }: Query, length: number): Int32Array {
  flood.capsule.length = length;
  beginFlood(flood, mesh, start.triangle);
  spreadFlood(flood, mesh);
  return flood.walls.subarray(0, flood.wallCount);
}

function touchFace(mesh: NavMesh, sweep: Capsule, wall: number, clearance: number): Contact | null {
  const { vertices, triangles } = mesh;
  const a = triangles[wall];
  const b = triangles[nextEdge(wall)];
  const normal = wallNormal(mesh, wall);
  const closing = -(normal.x * sweep.dirX + normal.y * sweep.dirY);
  if (closing <= 0) return null;
  // The point of the disc that meets the face travels on a line of its own, which must pass between the wall's ends.
  const lane = clearance * (normal.x * sweep.dirY - normal.y * sweep.dirX);
  if (leftOfCapsule(sweep, vertices, a) > lane || leftOfCapsule(sweep, vertices, b) < lane) return null;
  const gap = (sweep.x - vertices[2 * a]) * normal.x + (sweep.y - vertices[2 * a + 1]) * normal.y;
  return { wall, distance: (gap - clearance) / closing, normal };
}

function touchCorner(
  { vertices }: NavMesh,
  sweep: Capsule,
  wall: number,
  vertex: number,
  clearance: number,
): Contact | null {
  const left = leftOfCapsule(sweep, vertices, vertex);
  if (Math.abs(left) >= clearance) return null;
  const ahead = Math.sqrt(clearance * clearance - left * left);
  const { dirX, dirY } = sweep;
  return {
    wall,
    distance: alongCapsule(sweep, vertices, vertex) - ahead,
    normal: { x: (left * dirY - ahead * dirX) / clearance, y: (-left * dirX - ahead * dirY) / clearance },
  };
}
