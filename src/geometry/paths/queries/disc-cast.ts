import { aimCapsule, alongCapsule, createCapsule, edgeMeetsCapsule, leftOfCapsule } from '../../navmesh/capsule.js';
import { beginFlood, flood, rayRadius, spreadFlood } from '../../navmesh/flood.js';
import type { NavMesh } from '../../navmesh/mesh.js';
import { createSpot, type Spot } from '../../navmesh/spot.js';
import { projectOnEdge } from '../../navmesh/triangle.js';
import { nextEdge } from '../../primitives/half-edges.js';
import type { Point } from '../../primitives/point.js';
import { wallNormal } from './walls.js';

/** Where a moving disc first touches a wall. */
export interface Contact {
  /** How far the centre has moved by then. */
  distance: number;
  /** The unit vector from the wall to the centre. */
  normal: Point;
}

const sweep = /* @__PURE__ */ createCapsule();
const onWall = /* @__PURE__ */ createSpot();

/** The first contact on the way, or null. A disc that starts too near a wall moves as the largest one that fits. */
export function castDisc(mesh: NavMesh, from: Spot, to: Spot, radius: number): Contact | null {
  aimCapsule(sweep, from, to);
  sweep.radius = radius;
  beginFlood(mesh, from.triangle);
  spreadFlood(mesh, sweep);

  let clearance = radius;
  for (let i = 0; i < flood.wallCount; i++) {
    projectOnEdge(mesh, flood.walls[i], from, onWall);
    clearance = Math.min(clearance, onWall.distance);
  }
  // A wall that the disc would enter by no more than rounding is one that it is sliding along.
  sweep.radius = clearance - rayRadius(mesh);
  if (sweep.radius <= 0) return null;

  let first: Contact | null = null;
  for (let i = 0; i < flood.wallCount; i++) {
    const wall = flood.walls[i];
    if (!edgeMeetsCapsule(mesh, wall, sweep)) continue;
    first = earlier(first, touchFace(mesh, wall, clearance));
    first = earlier(first, touchCorner(mesh, mesh.triangles[wall], clearance));
    first = earlier(first, touchCorner(mesh, mesh.triangles[nextEdge(wall)], clearance));
  }
  // In a gap of exactly the disc's width, rounding can leave a wall's far corner as its only contact.
  if (first) first.distance = Math.max(0, Math.min(sweep.length, first.distance));
  return first;
}

function earlier(one: Contact | null, other: Contact | null): Contact | null {
  return one && other ? (other.distance < one.distance ? other : one) : (one ?? other);
}

function touchFace(mesh: NavMesh, wall: number, clearance: number): Contact | null {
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
  return { distance: (gap - clearance) / closing, normal };
}

function touchCorner({ vertices }: NavMesh, vertex: number, clearance: number): Contact | null {
  const left = leftOfCapsule(sweep, vertices, vertex);
  if (Math.abs(left) >= clearance) return null;
  const ahead = Math.sqrt(clearance * clearance - left * left);
  const { dirX, dirY } = sweep;
  return {
    distance: alongCapsule(sweep, vertices, vertex) - ahead,
    normal: { x: (left * dirY - ahead * dirX) / clearance, y: (-left * dirX - ahead * dirY) / clearance },
  };
}
