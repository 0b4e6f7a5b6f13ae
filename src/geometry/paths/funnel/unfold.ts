// A disc may touch corners that no point would, so the way that a search has chosen is laid out again in full.
import { nextEdge, previousEdge } from '../../primitives/half-edges.js';
import { addNode, attach, findCorner, findParent, Int, Kind, Node, Real, setPortal, type Tree } from './tree.js';

/** Gives every triangle on the way to an arrival its own node. */
export function unfoldWay(tree: Tree, arrival: number): void {
  const before = tree.end;
  let last = arrival;
  while (last !== Node.None) last = tree.ints[unfoldWalk(tree, last) + Int.Previous];
  tree.trip.steps += ((tree.end - before) / Node.Size) >> 1;
}

/** The same for the walk from one root, which it returns. */
function unfoldWalk(tree: Tree, arrival: number): number {
  const { vertices, triangles, twins, throughWays } = tree.trip.graph;
  const portals: number[] = [];
  let root = tree.ints[arrival + Int.Previous];
  for (; tree.ints[root + Int.Edge] !== Kind.Root; root = tree.ints[root + Int.Previous]) portals.push(root);
  const first = portals.pop();
  if (first === undefined) return root;

  let edge = tree.ints[first + Int.Edge];
  let left = tree.ints[first + Int.Left];
  let right = tree.ints[first + Int.Right];
  let apex = root;
  let portal = addNode(tree, edge, root);
  setPortal(tree.ints, portal, edge, root, left, right, apex);
  while (portals.length > 0) {
    // A portal that is not next door lies further along the same passage.
    const aim = tree.ints[portals[portals.length - 1] + Int.Edge];
    const corner = previousEdge(edge);
    const isNextDoor = twins[corner] === aim || twins[nextEdge(edge)] === aim;
    const isLeft = isNextDoor ? twins[corner] !== aim : throughWays[corner] < 0;
    if (isNextDoor) portals.pop();
    edge = twins[isLeft ? nextEdge(edge) : corner];

    const next = addNode(tree, edge, portal);
    const { ints, reals } = tree;
    const x = vertices[2 * triangles[corner]];
    const y = vertices[2 * triangles[corner] + 1];
    const side = isLeft ? 1 : -1;
    let parent = findCorner(ints, reals, isLeft ? left : right, apex, side, x, y);
    if (parent === apex) parent = apex = findCorner(ints, reals, isLeft ? right : left, apex, -side, x, y);
    attach(ints, reals, portal, parent, x, y);
    ints[portal + Int.Corner] = corner;
    left = isLeft ? portal : left;
    right = isLeft ? right : portal;
    setPortal(ints, next, edge, portal, left, right, apex);
    portal = next;
  }
  const { ints, reals } = tree;
  ints[arrival + Int.Previous] = portal;
  ints[arrival + Int.Parent] = findParent(tree, portal, reals[arrival + Real.X], reals[arrival + Real.Y]);
  return root;
}
