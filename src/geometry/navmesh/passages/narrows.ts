// A narrow passage is a run of portals with no junction between them, along which the walls stay close. It is found
// from the floor alone, so all routes through it, either way, agree on its gate and mouths.
import { nextEdge, previousEdge, triangleOf } from '../../primitives/half-edges.js';
import { segmentDistSq } from '../../primitives/segment.js';
import type { Floor } from '../graph/graph.js';
import { comesFirst, lengthSqOf, reversed } from './passages.js';

const enum Limit {
  /** Wide portals in a row, such as the diagonals of a long corridor. */
  Diagonals = 8,
  /** Triangles in a pocket. */
  Pocket = 8,
}

/** The half-edges by which the triangles are entered, from mouth to mouth. `edge` is one, and shorter than `width`. */
export function findNarrowRun(floor: Floor, edge: number, width: number): number[] {
  const ahead = followNarrows(floor, edge, width);
  const behind = followNarrows(floor, floor.twins[edge], width);
  const isRing = ahead.length > 1 && ahead.includes(floor.twins[behind[1]]);
  return isRing ? ahead : [...reversed(floor.twins, behind), ...ahead.slice(1)];
}

/** The shortest portal of a run. Both directions pick the same. */
export function narrowestOf(floor: Floor, run: readonly number[]): number {
  const undirected = (edge: number) => (comesFirst(floor, edge, floor.twins[edge]) ? edge : floor.twins[edge]);
  return run.reduce((best, edge) => {
    const lead = lengthSqOf(floor, edge) - lengthSqOf(floor, best);
    return lead < 0 || (lead === 0 && comesFirst(floor, undirected(edge), undirected(best))) ? edge : best;
  });
}

function followNarrows(floor: Floor, first: number, width: number): number[] {
  const run = [first];
  let narrow = 0;
  for (let edge = wayOn(floor, first, width); edge >= 0 && edge !== first; edge = wayOn(floor, edge, width)) {
    run.push(edge);
    if (lengthSqOf(floor, edge) < width * width && staysNarrow(floor, run.slice(narrow), width))
      narrow = run.length - 1;
    else if (run.length - narrow > Limit.Diagonals) break;
  }
  return run.slice(0, narrow + 1);
}

/** The only way on from the triangle that `edge` enters, pockets aside; else -1. */
function wayOn(floor: Floor, edge: number, width: number): number {
  const toLeft = floor.twins[previousEdge(edge)];
  const toRight = floor.twins[nextEdge(edge)];
  if (toLeft < 0 || toRight < 0) return Math.max(toLeft, toRight);
  const isLeftShut = isPocket(floor, toLeft, width);
  return isLeftShut === isPocket(floor, toRight, width) ? -1 : isLeftShut ? toRight : toLeft;
}

/** Whether all the floor behind a half-edge is within half of `width` from it, as in the steps of a slanting wall. */
function isPocket(floor: Floor, mouth: number, width: number): boolean {
  const { triangles, twins } = floor;
  const entries = [mouth];
  for (const edge of entries) {
    const depthSq = gapSq(floor, triangles[previousEdge(edge)], triangles[mouth], triangles[nextEdge(mouth)]);
    if (entries.length > Limit.Pocket || 4 * depthSq >= width * width) return false;
    if (triangleOf(edge) === triangleOf(twins[mouth])) return false;
    entries.push(...[twins[nextEdge(edge)], twins[previousEdge(edge)]].filter((twin) => twin >= 0));
  }
  return true;
}

/** Whether the floor does not widen between the first portal and the last, which are both narrow. */
function staysNarrow(floor: Floor, run: readonly number[], width: number): boolean {
  const lefts = run.map((edge) => floor.triangles[edge]);
  const rights = run.map((edge) => floor.triangles[nextEdge(edge)]);
  const isNear = (side: number[], other: number[]) =>
    side.every((vertex) => gapSq(floor, vertex, other[0], other[other.length - 1]) < width * width);
  return isNear(lefts, rights) && isNear(rights, lefts);
}

function gapSq({ vertices }: Floor, vertex: number, a: number, b: number): number {
  const [x, y] = [vertices[2 * vertex], vertices[2 * vertex + 1]];
  return segmentDistSq(x, y, vertices[2 * a], vertices[2 * a + 1], vertices[2 * b], vertices[2 * b + 1]);
}
