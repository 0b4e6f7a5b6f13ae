// The hot loop. Most triangles have one way in and one way out, and are crossed here with no heap and no comparing.
import { nextEdge, previousEdge, triangleOf } from '../../primitives/half-edges.js';
import { compete } from './prune.js';
import { attach, findCorner, Int, Mode, makeRoom, Node, Real, type Tree } from './tree.js';

/**
 * Crosses `tree.current` and the portals after it, as far as a triangle that needs a closer look, and returns the
 * portal into that. Returns none if the way ends, or if the steps run out; `tree.current` then says where to go on.
 */
export function crossCorridor(tree: Tree, maxSteps: number): number {
  if (tree.end === tree.ints.length) makeRoom(tree);
  const { ints, reals, mode } = tree;
  const { stamps, stamp } = tree.wanted;
  const { vertices, triangles, throughWays } = tree.trip.graph;
  const { widthSq } = tree.trip.disc;
  const looksAtAll = mode === Mode.Field || mode === Mode.ShortestForDisc;
  let portal = tree.current;
  let edge = ints[portal + Int.Edge];
  let left = ints[portal + Int.Left];
  let right = ints[portal + Int.Right];
  let apex = ints[portal + Int.Apex];
  tree.current = Node.None;
  do {
    const leftExit = previousEdge(edge);
    const toLeft = throughWays[leftExit];
    const toRight = throughWays[nextEdge(edge)];
    const x = vertices[2 * triangles[leftExit]];
    const y = vertices[2 * triangles[leftExit] + 1];
    // The new vertex replaces one tip of the funnel, and most likely hangs from that side.
    const side = toLeft < 0 ? 1 : -1;
    const kept = toLeft < 0 ? right : left;
    let parent = findCorner(ints, reals, left + right - kept, apex, side, x, y);
    if (parent === apex) parent = apex = findCorner(ints, reals, kept, apex, -side, x, y);
    attach(ints, reals, portal, parent, x, y);
    ints[portal + Int.Corner] = leftExit;
    tree.steps++;
    if (mode === Mode.ShortestForPoint) compete(tree, portal);
    const hasOneExit = toLeft < 0 !== toRight < 0;
    if (!hasOneExit || stamps[triangleOf(edge)] === stamp || looksAtAll) return portal;

    const dx = x - reals[kept + Real.X];
    const dy = y - reals[kept + Real.Y];
    if (dx * dx + dy * dy < widthSq) return Node.None;
    edge = toLeft < 0 ? toRight : toLeft;
    left = toLeft < 0 ? portal : left;
    right = toLeft < 0 ? right : portal;
    ints[tree.end + Int.Previous] = portal;
    portal = tree.end;
    tree.end += Node.Size;
    ints[portal + Int.Edge] = edge;
    ints[portal + Int.Left] = left;
    ints[portal + Int.Right] = right;
    ints[portal + Int.Apex] = apex;
    ints[portal + Int.Rival] = Node.Unlisted;
  } while (tree.steps < maxSteps && tree.end < ints.length);
  tree.current = portal;
  return Node.None;
}
