// Making the straight line between two vertices out of edges.
import { nextEdge, previousEdge } from '../primitives/half-edges.js';
import { rebuildCavity } from './cavity.js';
import { apexOf, type Cdt, headOf, joinEdges, nextSpoke, turn } from './cdt.js';
import { restoreDelaunay } from './flip.js';

/** The label of an edge on which a segment labelled `added` overlaps one labelled `present`. */
export type MergeLabels = (present: number, added: number) => number;

/** Inserts a segment that crosses no other. It may overlap others, and is split at every vertex that lies on it. */
export function insertSegment(cdt: Cdt, a: number, b: number, label: number, merge: MergeLabels): void {
  for (let from = a, to = b; from !== to; ) {
    const edge = openEdge(cdt, from, to);
    const tail = cdt.corners[edge];
    if (tail === to) to = from;
    from = headOf(cdt, edge);
    fixEdge(cdt, edge, label, merge);
  }
}

/**
 * Returns a half-edge that leaves a or b along the segment between them, as far as the first vertex on it; or `~edge`
 * for a fixed edge that is in the way. Follow it with `fixEdge` or `restoreDelaunay`.
 */
export function openEdge(cdt: Cdt, a: number, b: number): number {
  const { edgeAt } = cdt;
  // Both ends are circled in step, so that a hub with thousands of spokes costs no more than the other end.
  for (let atA = edgeAt[a], atB = edgeAt[b]; ; ) {
    if (headOf(cdt, atA) === b) return atA;
    if (headOf(cdt, atB) === a) return atB;
    atA = nextSpoke(cdt, atA);
    atB = nextSpoke(cdt, atB);
    if (atA === edgeAt[a]) return cutTowards(cdt, a, b);
    if (atB === edgeAt[b]) return cutTowards(cdt, b, a);
  }
}

export function fixEdge(cdt: Cdt, edge: number, label: number, merge: MergeLabels): void {
  const present = cdt.labels[edge];
  joinEdges(cdt, edge, cdt.twins[edge], present === 0 ? label : merge(present, label));
  if (cdt.suspects.length > 0) restoreDelaunay(cdt);
}

function cutTowards(cdt: Cdt, from: number, to: number): number {
  let spoke = cdt.edgeAt[from];
  while (turn(cdt, from, to, apexOf(cdt, spoke)) <= 0 || turn(cdt, from, to, headOf(cdt, spoke)) > 0) {
    spoke = nextSpoke(cdt, spoke);
  }
  if (turn(cdt, from, to, headOf(cdt, spoke)) === 0) return spoke;
  const crossed: number[] = [];
  for (let edge = nextEdge(spoke); ; ) {
    if (cdt.labels[edge] !== 0) return ~edge;
    crossed.push(edge);
    const entry = cdt.twins[edge];
    const side = turn(cdt, from, to, apexOf(cdt, entry));
    if (side === 0) return rebuildCavity(cdt, crossed);
    edge = side > 0 ? nextEdge(entry) : previousEdge(entry);
  }
}
