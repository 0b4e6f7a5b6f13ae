import { nextEdge, previousEdge } from '../primitives/half-edges.js';
import { scramble } from '../primitives/random.js';
import { type Cdt, distSq, headOf, turn } from './cdt.js';
import { splitEdge, splitTriangle } from './split.js';

const enum Walk {
  PlainSteps = 32,
}

/**
 * Walks from `startEdge` to a vertex's place, which must be inside the frame. Returns a half-edge of the triangle that
 * holds it, or `~edge` if it lies on that edge. A fixed choice of exit could circle for ever among constrained edges,
 * so on a long walk the choice is pseudo-random (Devillers, Pion and Teillaud, 2002).
 */
export function walkTo(cdt: Cdt, startEdge: number, vertex: number): number {
  const { corners, twins } = cdt;
  const startSide = turn(cdt, corners[startEdge], headOf(cdt, startEdge), vertex);
  let entry = startSide < 0 ? twins[startEdge] : startEdge;
  for (let step = 0; ; step++) {
    const isNextFirst = step < Walk.PlainSteps || scramble(step) < 0;
    const first = isNextFirst ? nextEdge(entry) : previousEdge(entry);
    const firstSide = turn(cdt, corners[first], headOf(cdt, first), vertex);
    if (firstSide < 0) {
      entry = twins[first];
      continue;
    }
    const second = isNextFirst ? previousEdge(entry) : nextEdge(entry);
    const secondSide = turn(cdt, corners[second], headOf(cdt, second), vertex);
    if (secondSide < 0) {
      entry = twins[second];
      continue;
    }
    if (firstSide === 0) return ~first;
    if (secondSide === 0) return ~second;
    return startSide === 0 && entry === startEdge ? ~entry : entry;
  }
}

/** Inserts a vertex and returns it. If a corner of its triangle is within `weldDistance`, returns that instead. */
export function insertVertex(cdt: Cdt, startEdge: number, vertex: number, weldDistance: number): number {
  const place = walkTo(cdt, startEdge, vertex);
  if (place < 0 || weldDistance > 0) {
    const nearest = nearestCorner(cdt, place < 0 ? ~place : place, vertex);
    if (distSq(cdt, nearest, vertex) <= weldDistance * weldDistance) return nearest;
  }
  if (place < 0) splitEdge(cdt, ~place, vertex);
  else splitTriangle(cdt, place, vertex);
  return vertex;
}

function nearestCorner(cdt: Cdt, edge: number, vertex: number): number {
  const a = cdt.corners[edge];
  const b = cdt.corners[nextEdge(edge)];
  const c = cdt.corners[previousEdge(edge)];
  const nearer = distSq(cdt, a, vertex) <= distSq(cdt, b, vertex) ? a : b;
  return distSq(cdt, nearer, vertex) <= distSq(cdt, c, vertex) ? nearer : c;
}
