// Inserts segments that may cross. A crossing is rounded, which bends both segments, and the bent pieces may cross
// others. Every repair swaps a piece for two shorter ones between the same ends, so repairs end, and a closed ring
// stays closed.
import { nextEdge } from '../primitives/half-edges.js';
import type { Point } from '../primitives/point.js';
import { orient } from '../primitives/predicates.js';
import { findCrossing } from '../primitives/segment.js';
import { addVertex, apexOf, type Cdt, distSq, freeVertex, headOf, joinEdges, nextSpoke } from './cdt.js';
import { checkCrossingCount, checkTangle } from './crossing-limit.js';
import { restoreDelaunay } from './flip.js';
import { insertVertex } from './insert-point.js';
import { orderInRounds } from './order.js';
import { fixEdge, type MergeLabels, openEdge } from './segment.js';

/** What lasts from one segment to the next. */
export interface Weave {
  readonly cdt: Cdt;
  readonly merge: MergeLabels;
  /** How far rounding alone can put a point from where it was meant to be. */
  readonly tolerance: number;
  /** Vertices from this one on are rounded: a piece that misses one by no more than the tolerance goes through it. */
  readonly firstRounded: number;
  /** Pieces yet to be inserted: from, to, label. */
  readonly pieces: number[];
  cutCount: number;
}

/** After this many cuts it is worth asking whether the input is past the limit. */
const CUTS_BEFORE_COUNTING = 32_768;

export function createWeave(cdt: Cdt, merge: MergeLabels, tolerance: number, firstRounded: number): Weave {
  return { cdt, merge, tolerance, firstRounded, pieces: [], cutCount: 0 };
}

/** Inserts segments, given as pairs of vertices. */
export function weaveSegments(weave: Weave, ends: Int32Array, labelOf: (segment: number) => number): void {
  let isCounted = false;
  for (const segment of orderInRounds(ends.length / 2)) {
    weaveSegment(weave, ends[2 * segment], ends[2 * segment + 1], labelOf(segment));
    if (isCounted || weave.cutCount < CUTS_BEFORE_COUNTING) continue;
    checkTangle(weave.cdt, ends);
    isCounted = true;
  }
}

export function weaveSegment(weave: Weave, from: number, to: number, label: number): void {
  insertPiece(weave, from, to, label);
  insertPieces(weave);
}

/** For a vertex inserted after the segments: bends through it any that miss it by rounding alone. */
export function weaveVertex(weave: Weave, vertex: number): void {
  const { cdt } = weave;
  let spoke = cdt.edgeAt[vertex];
  do {
    const facing = nextEdge(spoke);
    const a = cdt.corners[facing];
    const b = headOf(cdt, facing);
    if (cdt.labels[facing] > 0 && grazes(weave, a, vertex, b)) {
      cut(weave, a, vertex, b, liftEdge(cdt, facing));
      insertPieces(weave);
      return;
    }
    spoke = nextSpoke(cdt, spoke);
  } while (spoke !== cdt.edgeAt[vertex]);
}

function insertPieces(weave: Weave): void {
  const { pieces } = weave;
  while (pieces.length > 0) {
    const pieceLabel = pieces.pop() as number;
    const b = pieces.pop() as number;
    insertPiece(weave, pieces.pop() as number, b, pieceLabel);
  }
}

function insertPiece(weave: Weave, a: number, b: number, label: number): void {
  if (a === b) return;
  const { cdt } = weave;
  const edge = openEdge(cdt, a, b);
  if (edge < 0) {
    resolveCrossing(weave, a, b, label, ~edge);
    return;
  }
  const tail = cdt.corners[edge];
  const head = headOf(cdt, edge);
  const far = tail === a ? b : a;
  if (head !== far) cut(weave, head, head, far, label);
  const willFlip = cdt.suspects.length > 0;
  fixEdge(cdt, edge, label, weave.merge);
  bendIfGrazing(weave, willFlip ? openEdge(cdt, tail, head) : edge);
}

/** Closes the sliver between an edge and a vertex that was meant to lie on it, as at a slanted T-junction. */
function bendIfGrazing(weave: Weave, edge: number): void {
  const { cdt } = weave;
  const a = cdt.corners[edge];
  const b = headOf(cdt, edge);
  const left = apexOf(cdt, edge);
  const right = apexOf(cdt, cdt.twins[edge]);
  if (grazes(weave, a, left, b)) cut(weave, a, left, b, liftEdge(cdt, edge));
  else if (grazes(weave, a, right, b)) cut(weave, a, right, b, liftEdge(cdt, edge));
}

function resolveCrossing(weave: Weave, a: number, b: number, label: number, blocker: number): void {
  const { cdt, tolerance } = weave;
  const c = cdt.corners[blocker];
  const d = headOf(cdt, blocker);
  const blockerLabel = liftEdge(cdt, blocker);
  // Bending one segment through an end of the other adds no vertex. The end nearest the crossing always shortens it.
  const ends = [a, b, c, d];
  const detours = [detourSq(cdt, c, a, d), detourSq(cdt, c, b, d), detourSq(cdt, a, c, b), detourSq(cdt, a, d, b)];
  const least = Math.min(...detours);
  let via = ends[detours.indexOf(least)];
  if (least > tolerance * tolerance) {
    const { x, y } = findCrossing(pointAt(cdt, a), pointAt(cdt, b), pointAt(cdt, c), pointAt(cdt, d)) as Point;
    const added = addVertex(cdt, x, y);
    const crossing = insertVertex(cdt, cdt.edgeAt[c], added, tolerance / 4);
    if (crossing !== added) freeVertex(cdt, added);
    if (isBetween(cdt, a, crossing, b) && isBetween(cdt, c, crossing, d)) via = crossing;
  }
  cut(weave, a, via, b, label);
  cut(weave, c, via, d, blockerLabel);
}

/** Frees a fixed edge, and returns the label that it had. */
function liftEdge(cdt: Cdt, edge: number): number {
  const label = cdt.labels[edge];
  joinEdges(cdt, edge, cdt.twins[edge], 0);
  cdt.suspects.push(edge);
  restoreDelaunay(cdt);
  return label;
}

function cut(weave: Weave, from: number, via: number, to: number, label: number): void {
  // A crossing is two cuts.
  checkCrossingCount(++weave.cutCount >> 1);
  weave.pieces.push(via, to, label, from, via, label);
}

function grazes({ cdt, tolerance, firstRounded }: Weave, from: number, via: number, to: number): boolean {
  return Math.max(from, via, to) >= firstRounded && detourSq(cdt, from, via, to) <= tolerance * tolerance;
}

/** The squared distance of `via` from a piece, or Infinity if going through it would not give two shorter pieces. */
export function detourSq(cdt: Cdt, from: number, via: number, to: number): number {
  if (!isBetween(cdt, from, via, to)) return Infinity;
  const xy = cdt.coords;
  const area = orient(xy[2 * from], xy[2 * from + 1], xy[2 * to], xy[2 * to + 1], xy[2 * via], xy[2 * via + 1]);
  return (area * area) / distSq(cdt, from, to);
}

function isBetween({ coords }: Cdt, from: number, via: number, to: number): boolean {
  return isNearer(coords, 2 * via, 2 * from, 2 * to) && isNearer(coords, 2 * via, 2 * to, 2 * from);
}

/** Whether p is nearer to the target than q is. Factored, the difference of squares holds however near p is to q. */
function isNearer(xy: Float64Array, p: number, q: number, target: number): boolean {
  const sumX = xy[p] - xy[target] + (xy[q] - xy[target]);
  const sumY = xy[p + 1] - xy[target + 1] + (xy[q + 1] - xy[target + 1]);
  return (xy[p] - xy[q]) * sumX + (xy[p + 1] - xy[q + 1]) * sumY < 0;
}

function pointAt({ coords }: Cdt, vertex: number): Point {
  return { x: coords[2 * vertex], y: coords[2 * vertex + 1] };
}
