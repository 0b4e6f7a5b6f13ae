import { nextEdge, previousEdge, triangleOf } from '../primitives/half-edges.js';
import { addSlot } from '../primitives/slot-set.js';
import { apexOf, freeVertex, headOf, joinEdges, moveEdge, nextSpoke, turn } from './cdt.js';
import { flipEdge, restoreDelaunay } from './flip.js';
import type { Plane } from './plane.js';
import type { MergeLabels } from './segment.js';

/**
 * Removes a vertex that has no fixed edge, or two with one label, which become one edge. The triangles keep their
 * zones. Returns false, with the vertex in place, if another lies between it and that edge.
 */
export function removeVertex(plane: Plane, vertex: number, merge: MergeLabels): boolean {
  const canGo = flipDownToThreeEdges(plane, vertex);
  if (canGo) {
    mergeTriangles(plane, vertex, merge);
    freeVertex(plane, vertex);
  }
  restoreDelaunay(plane);
  return canGo;
}

function flipDownToThreeEdges(plane: Plane, vertex: number): boolean {
  const { twins, labels, edgeAt, suspects } = plane;
  let spoke = edgeAt[vertex];
  let degree = 0;
  do {
    spoke = nextSpoke(plane, spoke);
    degree++;
  } while (spoke !== edgeAt[vertex]);

  for (let misses = 0; degree > 3 && misses < degree; ) {
    const twin = twins[spoke];
    if (labels[spoke] !== 0 || !canFlip(plane, spoke, degree === 4)) {
      spoke = nextSpoke(plane, spoke);
      misses++;
      continue;
    }
    flipEdge(plane, spoke);
    suspects.push(spoke, nextEdge(spoke), previousEdge(spoke), twin, nextEdge(twin));
    spoke = edgeAt[vertex];
    degree--;
    misses = 0;
  }
  return degree === 3;
}

/** The last flip may leave the vertex a triangle with no area, since that is about to go. */
function canFlip(plane: Plane, spoke: number, isLast: boolean): boolean {
  const left = apexOf(plane, spoke);
  const right = apexOf(plane, plane.twins[spoke]);
  if (turn(plane, headOf(plane, spoke), left, right) <= 0) return false;
  return turn(plane, plane.corners[spoke], right, left) >= (isLast ? 0 : 1);
}

/** Makes one triangle of the three round a vertex. */
function mergeTriangles(plane: Plane, vertex: number, merge: MergeLabels): void {
  const { corners, twins, labels, edgeAt } = plane;
  // If two spokes are fixed they are the second and the third, and the sliver between them is not the one kept.
  let first = edgeAt[vertex];
  while (labels[first] !== 0) first = nextSpoke(plane, first);
  const second = nextSpoke(plane, first);
  const third = nextSpoke(plane, second);
  const label = labels[second];
  const closing = previousEdge(first);
  moveEdge(plane, nextEdge(second), closing);
  moveEdge(plane, nextEdge(third), first);
  const present = labels[closing];
  joinEdges(plane, closing, twins[closing], present === 0 || label === 0 ? present + label : merge(present, label));
  for (let edge = first, i = 0; i < 3; i++, edge = nextEdge(edge)) {
    edgeAt[corners[edge]] = edge;
    plane.suspects.push(edge);
  }
  freeTriangle(plane, triangleOf(second));
  freeTriangle(plane, triangleOf(third));
}

function freeTriangle({ corners, twins, labels, zones, upkeep }: Plane, tri: number): void {
  for (let edge = 3 * tri; edge < 3 * tri + 3; edge++) {
    corners[edge] = 0;
    twins[edge] = -1;
    // Fixed, so that a suspect left here is passed over.
    labels[edge] = -1;
  }
  zones[tri] = 0;
  twins[3 * tri] = upkeep.freeTriangle;
  upkeep.freeTriangle = tri;
  addSlot(upkeep.touched, tri);
}
