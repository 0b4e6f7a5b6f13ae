import { checkArray, checkBoolean, checkNonNegative, checkObject, checkPoint, refuse } from '../primitives/checks.js';
import type { Point } from '../primitives/point.js';
import { checkNavMesh } from './check.js';
import { locateSpot } from './locate.js';
import { copyMesh, isLive, type MeshLinks, type NavMesh } from './mesh.js';
import { createSpot, setSpot } from './spot.js';

/** A way between two places that is not walked: a ladder, a jump, a teleport. */
export interface Link {
  from: Point;
  to: Point;
  /** The whole price of crossing, in units of length on plain floor. Default: the distance between the ends. */
  cost?: number;
  /** Whether it also leads from `to` back to `from`. Default: false. */
  twoWay?: boolean;
}

/**
 * A mesh with these links in place of any that it had. It shares the old mesh's arrays, and the old mesh is unchanged.
 * Links keep their numbers. One with an end off the floor is out of use, which is not an error.
 * @throws NavError `INVALID_ARGUMENT`, also for a live mesh, which takes links from `setLinks`
 */
export function withLinks(mesh: NavMesh, links: readonly Link[]): NavMesh {
  checkNavMesh(mesh, 'mesh');
  if (isLive(mesh)) refuse('mesh', 'a live mesh', 'a frozen one; a live mesh takes links from setLinks');
  checkLinks(links);
  return placeLinks(mesh, links);
}

/** Unchecked `withLinks`. */
export function placeLinks(mesh: NavMesh, links: readonly Link[]): NavMesh {
  return copyMesh(mesh, locateLinks(mesh, links));
}

export function locateLinks(mesh: NavMesh, links: readonly Link[]): MeshLinks {
  const placed = createLinks(links.length);
  links.forEach(({ from, to, cost, twoWay }, k) => {
    placeEnd(mesh, placed, 2 * k, from);
    placeEnd(mesh, placed, 2 * k + 1, to);
    placed.costs[k] = cost ?? lengthOf(placed, k);
    placed.twoWay[k] = twoWay ? 1 : 0;
  });
  return placed;
}

/** The same links, with their ends located on a flat mesh. */
export function placeEnds(mesh: NavMesh, links: MeshLinks): MeshLinks {
  const placed = { ...links, triangles: links.triangles.slice() };
  for (let end = 0; end < 2 * links.count; end++) {
    placeEnd(mesh, placed, end, { x: links.points[3 * end], y: links.points[3 * end + 1] });
  }
  return placed;
}

export function createLinks(count: number): MeshLinks {
  return {
    count,
    points: new Float64Array(6 * count),
    triangles: new Int32Array(2 * count),
    costs: new Float64Array(count),
    twoWay: new Uint8Array(count),
  };
}

export function checkLinks(links: readonly Link[]): void {
  checkArray(links, 'links');
  for (let k = 0; k < links.length; k++) checkLink(links[k], `links[${k}]`);
}

export function checkLink(link: Link, name: string): void {
  checkObject(link, name);
  checkPoint(link.from, `${name}.from`);
  checkPoint(link.to, `${name}.to`);
  if (link.cost !== undefined) checkNonNegative(link.cost, `${name}.cost`);
  if (link.twoWay !== undefined) checkBoolean(link.twoWay, `${name}.twoWay`);
}

export function placeEnd(mesh: NavMesh, links: MeshLinks, end: number, point: Point): void {
  const spot = setSpot(createSpot(), point);
  links.triangles[end] = locateSpot(mesh, spot);
  links.points.set([spot.x, spot.y, mesh.heights === null ? 0 : spot.z || 0], 3 * end);
}

function lengthOf({ points }: MeshLinks, link: number): number {
  const dx = points[6 * link + 3] - points[6 * link];
  const dy = points[6 * link + 4] - points[6 * link + 1];
  const dz = points[6 * link + 5] - points[6 * link + 2];
  return Math.sqrt(dx * dx + dy * dy + dz * dz);
}
