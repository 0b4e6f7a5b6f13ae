// A disc may touch corners that no point would, so the way that a search has chosen is laid out again in full.
import { nextEdge, previousEdge } from '../../primitives/half-edges.js';
import { Int, Kind, makeRoom, Node, Real, setPortal, type Tree } from './tree.js';

/** Gives every triangle on the way to an arrival its own node. The string stays as it is, so they get no lengths. */
export function unfoldWay(tree: Tree, arrival: number): void {
  const before = tree.end;
  let last = arrival;
  while (last !== Node.None) last = tree.ints[unfoldWalk(tree, last) + Int.Previous];
  tree.trip.steps += ((tree.end - before) / Node.Size) >> 2;
}

/** The same for the walk from one root, which it returns. */
function unfoldWalk(tree: Tree, arrival: number): number {
  const { vertices, triangles, twins, throughWays } = tree.trip.graph;
  let { ints, reals } = tree;
  // Both lists run backward: the half-edges that the way is known to cross, and those that leave its corners.
  const aims: number[] = [];
  const bends: number[] = [];
  let first = arrival;
  for (; ints[ints[first + Int.Previous] + Int.Edge] !== Kind.Root; first = ints[first + Int.Previous]) {
    if (first !== arrival) aims.push(ints[first + Int.Edge]);
  }
  const root = ints[first + Int.Previous];
  let parent = ints[arrival + Int.Parent];
  for (; ints[parent + Int.Edge] >= 0; parent = ints[parent + Int.Parent]) bends.push(ints[parent + Int.Corner]);
  if (first === arrival) return root;

  let edge = ints[first + Int.Edge];
  let left = ints[first + Int.Left];
  let right = ints[first + Int.Right];
  for (let previous = root, aimCount = aims.length, bendCount = bends.length; ; ) {
    if (tree.end === ints.length) {
      makeRoom(tree);
      ({ ints, reals } = tree);
    }
    const portal = tree.end;
    tree.end += Node.Size;
    setPortal(ints, portal, edge, previous, left, right, root);
    const corner = previousEdge(edge);
    ints[portal + Int.Corner] = corner;
    reals[portal + Real.X] = vertices[2 * triangles[corner]];
    reals[portal + Real.Y] = vertices[2 * triangles[corner] + 1];
    if (bendCount > 0 && bends[bendCount - 1] === corner) {
      ints[portal + Int.Parent] = parent;
      parent = portal;
      bendCount--;
    }
    previous = portal;
    if (aimCount === 0) break;

    // An edge that is not next door lies further along the same passage.
    const aim = aims[aimCount - 1];
    const isLeft = twins[corner] !== aim && (twins[nextEdge(edge)] === aim || throughWays[corner] < 0);
    edge = twins[isLeft ? nextEdge(edge) : corner];
    if (edge === aim) aimCount--;
    if (isLeft) left = portal;
    else right = portal;
  }
  ints[arrival + Int.Previous] = tree.end - Node.Size;
  ints[arrival + Int.Parent] = parent;
  return root;
}
