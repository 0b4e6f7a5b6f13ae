// Walking the triangles. To an agent, an area type that its costs forbid is a wall.
import { Bytes, Flag, Rank } from '../constants';
import { doubleAt, intAt, settings } from './memory';
import type { Row } from './records.generated';

export const OFF_MESH = -1;

export function cornerX(edge: i32): f64 {
  return doubleAt(settings.vertices, 2 * intAt(settings.triangles, edge));
}

export function cornerY(edge: i32): f64 {
  return doubleAt(settings.vertices, 2 * intAt(settings.triangles, edge) + 1);
}

function areaTypeOf(tri: i32): i32 {
  return load<u8>(settings.areaTypes + tri);
}

/** The address of the ranks that the agent's costs give to the area types, or 0 with no costs. */
export function ranksOf(row: Row): usize {
  const profile = intAt(settings.profile, row.id);
  return profile === 0 ? 0 : settings.ranks + profile * Bytes.Ranks;
}

export function rankOf(ranks: usize, tri: i32): i32 {
  return load<u8>(ranks + areaTypeOf(tri));
}

export function triangleAcross(edge: i32, ranks: usize): i32 {
  const twin = intAt(settings.twins, edge);
  if (twin < 0) return OFF_MESH;
  const tri = <i32>(<u32>twin / 3);
  return ranks !== 0 && rankOf(ranks, tri) === Rank.Forbidden ? OFF_MESH : tri;
}

/** The triangle in which a straight walk from `tri`, along (dx, dy) as far as (toX, toY), ends. -1 at a wall. */
function walk(tri: i32, toX: f64, toY: f64, dx: f64, dy: f64, ranks: usize): i32 {
  for (let stepsLeft = settings.triangleCount; tri >= 0 && stepsLeft > 0; stepsLeft--) {
    // Corners are taken relative to the target, so two triangles never disagree about the edge between them.
    const ax = cornerX(3 * tri) - toX;
    const ay = cornerY(3 * tri) - toY;
    const bx = cornerX(3 * tri + 1) - toX;
    const by = cornerY(3 * tri + 1) - toY;
    const cx = cornerX(3 * tri + 2) - toX;
    const cy = cornerY(3 * tri + 2) - toY;
    const pastAB = ax * by < ay * bx;
    const pastBC = bx * cy < by * cx;
    const pastCA = cx * ay < cy * ax;
    if (!(<i32>pastAB | <i32>pastBC | <i32>pastCA)) return tri;

    // With the target past two edges, the side on which the line passes their common corner picks one.
    let exit = pastAB ? 0 : pastBC ? 1 : 2;
    if (pastAB && pastBC) exit = dx * by > dy * bx ? 0 : 1;
    else if (pastBC && pastCA) exit = dx * cy > dy * cx ? 1 : 2;
    else if (pastCA && pastAB) exit = dx * ay > dy * ax ? 2 : 0;
    tri = triangleAcross(3 * tri + exit, ranks);
  }
  return OFF_MESH;
}

/** The triangle under the centre, or -1. It changes nothing. */
export function triangleUnder(row: Row): i32 {
  if (row.driftX === 0 && row.driftY === 0) return row.triangle;
  return walk(row.triangle, row.x, row.y, row.driftX, row.driftY, ranksOf(row));
}

/** The triangle at the end of a thin ray from the centre, or -1 if the ray meets a wall. It changes nothing. */
export function castRay(row: Row, dx: f64, dy: f64): i32 {
  return walk(triangleUnder(row), row.x + dx, row.y + dy, dx, dy, ranksOf(row));
}

/** Brings the triangle up to date with the centre, and with it the height. A new area type calls the planner. */
export function touchGround(row: Row): void {
  if (row.triangle < 0) return;
  const tri = triangleUnder(row);
  if (tri < 0 || (row.flags & Flag.TracksGround && areaTypeOf(tri) !== areaTypeOf(row.triangle))) row.reviewIn = -1;
  row.triangle = tri;
  row.driftX = 0;
  row.driftY = 0;
  if (tri >= 0 && settings.heights !== 0) store<f64>(settings.elevation + 8 * row.id, heightIn(tri, row.x, row.y));
}

export function heightIn(tri: i32, x: f64, y: f64): f64 {
  const ax = cornerX(3 * tri) - x;
  const ay = cornerY(3 * tri) - y;
  const bx = cornerX(3 * tri + 1) - x;
  const by = cornerY(3 * tri + 1) - y;
  const cx = cornerX(3 * tri + 2) - x;
  const cy = cornerY(3 * tri + 2) - y;
  // No weight is negative, so that rounding beside a sliver cannot throw the height outside the triangle's range.
  const weightA = max(0, bx * cy - by * cx);
  const weightB = max(0, cx * ay - cy * ax);
  const weightC = max(0, ax * by - ay * bx);
  const total = weightA + weightB + weightC;
  const base = cornerHeight(3 * tri);
  const rise = weightB * (cornerHeight(3 * tri + 1) - base) + weightC * (cornerHeight(3 * tri + 2) - base);
  return total > 0 ? base + rise / total : base;
}

function cornerHeight(edge: i32): f64 {
  return doubleAt(settings.heights, intAt(settings.triangles, edge));
}
