// Finding the walls round an agent, and summing them up as two half-planes and a leeway. A wall is convex, so it lies
// wholly behind the line through its nearest point, and a disc that keeps to its side of that line cannot touch it.
import { Bytes, Limit, Rank, Work } from '../constants';
import { cornerX, cornerY, rankOf, ranksOf, triangleAcross } from './ground';
import { toUnitRange } from './lanes/simd';
import { intAt, setInt, settings, thread, work } from './memory';
import type { Row } from './records.generated';

/** Relative to the centre at which the walls were collected. */
@unmanaged
class Wall {
  startX: f64;
  startY: f64;
  alongX: f64;
  alongY: f64;
  perLengthSq: f64;
  /** From the point last sensed to the wall's nearest point, and the square of that. Infinite once a plane holds it. */
  nearestX: f64;
  nearestY: f64;
  distSq: f64;
}

/** Walls are collected within this many radii of the centre. */
const RANGE_RADII: f64 = 9;
/** In radii: how far a wall may stand out of a plane that holds it, and how near to an edge a centre is on it. */
const HAIR: f64 = 1e-5;

/** Only the centre need stay on a road, so the wall stands this far beyond its border. */
const VERGE_RADII: f64 = 0.95;

/** How many were collected, and the distance within which none was missed. */
let wallCount = 0;
let range: f64 = 0;

function wallAt(index: i32): Wall {
  return changetype<Wall>(work + Work.Walls + index * Bytes.Wall);
}

/**
 * Spreads outward from the agent's triangle, so it meets no wall of another floor, and none that faces away. Ground that
 * has the rank `shunned` or higher counts as a wall too, unless that is 0.
 */
export function collectWalls(row: Row, shunned: i32): void {
  const queue = settings.floodQueue + 4 * thread * settings.triangleCount;
  const marks = settings.floodMarks + thread * settings.triangleCount;
  const ranks = ranksOf(row);
  const x = row.x;
  const y = row.y;
  const hairSq = HAIR * row.radius * HAIR * row.radius;
  const rangeSq = RANGE_RADII * row.radius * RANGE_RADII * row.radius;
  range = RANGE_RADII * row.radius;
  wallCount = 0;
  setInt(queue, 0, row.triangle);
  store<u8>(marks + row.triangle, 1);
  let tail = 1;
  for (let head = 0; head < tail; head++) {
    const first = 3 * intAt(queue, head);
    const mayShun = shunned > 0 && rankOf(ranks, intAt(queue, head)) < shunned;
    let startX = cornerX(first + 2) - x;
    let startY = cornerY(first + 2) - y;
    for (let next = first, edge = first + 2; next < first + 3; edge = next++) {
      const endX = cornerX(next) - x;
      const endY = cornerY(next) - y;
      const distSq = distSqToSegment(startX, startY, endX - startX, endY - startY);
      const facesCentre = <i32>(startX * endY >= startY * endX) | <i32>(distSq < hairSq);
      if (facesCentre & <i32>(distSq < rangeSq)) {
        const beyond = triangleAcross(edge, ranks);
        if (mayShun && beyond >= 0 && rankOf(ranks, beyond) >= shunned) {
          const isVerge = rankOf(ranks, beyond) <= <i32>load<u8>(ranks + Rank.PlainType);
          addBorder(startX, startY, endX - startX, endY - startY, isVerge ? VERGE_RADII * row.radius : 0);
        }
        if (beyond < 0) addWall(startX, startY, endX - startX, endY - startY, distSq);
        else if (load<u8>(marks + beyond) === 0) {
          store<u8>(marks + beyond, 1);
          setInt(queue, tail++, beyond);
        }
      }
      startX = endX;
      startY = endY;
    }
  }
  for (let i = 0; i < tail; i++) store<u8>(marks + intAt(queue, i), 0);
}

function distSqToSegment(startX: f64, startY: f64, alongX: f64, alongY: f64): f64 {
  const share = toUnitRange(-(startX * alongX + startY * alongY) / (alongX * alongX + alongY * alongY));
  const x = startX + share * alongX;
  const y = startY + share * alongY;
  return x * x + y * y;
}

/** A wall that stands back from an edge. */
function addBorder(startX: f64, startY: f64, alongX: f64, alongY: f64, setback: f64): void {
  const scale = setback / sqrt(alongX * alongX + alongY * alongY);
  const x = startX + scale * alongY;
  const y = startY - scale * alongX;
  addWall(x, y, alongX, alongY, distSqToSegment(x, y, alongX, alongY));
}

/** A full list keeps the nearest, and the range shrinks to the one that is left out. */
function addWall(startX: f64, startY: f64, alongX: f64, alongY: f64, distSq: f64): void {
  let wall = wallAt(0);
  if (wallCount < Limit.Walls) wall = wallAt(wallCount++);
  else {
    for (let i = 1; i < wallCount; i++) if (wallAt(i).distSq > wall.distSq) wall = wallAt(i);
    range = min(range, sqrt(max(wall.distSq, distSq)));
    if (distSq >= wall.distSq) return;
  }
  wall.startX = startX;
  wall.startY = startY;
  wall.alongX = alongX;
  wall.alongY = alongY;
  wall.perLengthSq = 1 / (alongX * alongX + alongY * alongY);
  wall.distSq = distSq;
}

/** Sets the row's half-planes and leeway as they would be at this offset from where the walls were collected. */
export function senseWalls(row: Row, x: f64, y: f64): void {
  for (let i = 0; i < wallCount; i++) {
    const wall = wallAt(i);
    const startX = wall.startX - x;
    const startY = wall.startY - y;
    const share = toUnitRange(-(startX * wall.alongX + startY * wall.alongY) * wall.perLengthSq);
    wall.nearestX = startX + share * wall.alongX;
    wall.nearestY = startY + share * wall.alongY;
    wall.distSq = wall.nearestX * wall.nearestX + wall.nearestY * wall.nearestY;
  }
  const radius = <f64>row.radius;
  const reach = range - sqrt(x * x + y * y);
  row.firstWallX = row.firstWallY = row.secondWallX = row.secondWallY = 0;
  row.firstWallGap = row.secondWallGap = row.leeway = <f32>(reach - radius);
  for (let rank = 0; rank < 3; rank++) {
    const nearest = nearestWall(reach * reach);
    if (nearest < 0) return;
    const distance = sqrt(wallAt(nearest).distSq);
    const gap = <f32>(distance - radius);
    const perDistance = distance > 0 ? 1 / distance : 0;
    const normalX = wallAt(nearest).nearestX * perDistance;
    const normalY = wallAt(nearest).nearestY * perDistance;
    if (rank === 0) {
      row.firstWallX = <f32>normalX;
      row.firstWallY = <f32>normalY;
      row.firstWallGap = gap;
    } else if (rank === 1) {
      row.secondWallX = <f32>normalX;
      row.secondWallY = <f32>normalY;
      row.secondWallGap = gap;
    } else {
      row.leeway = gap;
      return;
    }
    wallAt(nearest).distSq = Infinity;
    dropWallsBehind(normalX, normalY, x * normalX + y * normalY + distance - HAIR * radius);
  }
}

function nearestWall(limitSq: f64): i32 {
  let nearest = -1;
  for (let i = 0; i < wallCount; i++) {
    if (!(wallAt(i).distSq < limitSq)) continue;
    limitSq = wallAt(i).distSq;
    nearest = i;
  }
  return nearest;
}

function dropWallsBehind(normalX: f64, normalY: f64, offset: f64): void {
  for (let i = 0; i < wallCount; i++) {
    const wall = wallAt(i);
    const start = wall.startX * normalX + wall.startY * normalY;
    const end = start + wall.alongX * normalX + wall.alongY * normalY;
    if (<i32>(start >= offset) & <i32>(end >= offset)) wall.distSq = Infinity;
  }
}
