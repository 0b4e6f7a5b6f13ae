// The hot loops. Most triangles have one way in and one way out, and are crossed here with no heap and no comparing.
import { Passage, passageAt } from '../../navmesh/passages/passages.js';
import { nextEdge, previousEdge, triangleOf } from '../../primitives/half-edges.js';
import { compete } from './prune.js';
import { attach, findCorner, Int, isField, Mode, makeRoom, Node, Real, setPortal, type Tree } from './tree.js';

/**
 * Crosses `tree.current` and the portals after it, as far as a triangle that needs a closer look, and returns the
 * portal into that. Returns none if the way ends, or if the steps run out; `tree.current` then says where to go on.
 */
export function crossCorridor(tree: Tree, maxSteps: number): number {
  const { mode, leads, passages } = tree;
  const { stamps, stamp } = tree.wanted;
  const { vertices, triangles, twins, throughWays } = tree.trip.graph;
  const { widthSq } = tree.trip.disc;
  const looksAtAll = isField(mode) || mode === Mode.ShortestForDisc;
  let portal = tree.current;
  tree.current = Node.None;
  do {
    makeRoom(tree);
    const { ints, reals } = tree;
    const edge = ints[portal + Int.Edge];
    const tri = triangleOf(edge);
    const leftExit = previousEdge(edge);
    let toLeft = throughWays[leftExit];
    let toRight = throughWays[nextEdge(edge)];
    let isPlain = toLeft < 0 !== toRight < 0 && !looksAtAll;
    if (stamps[tri] === stamp) {
      isPlain = leads[tri] >= 0 && !looksAtAll;
      toLeft = twins[leftExit] === leads[tri] ? leads[tri] : -1;
      toRight = twins[nextEdge(edge)] === leads[tri] ? leads[tri] : -1;
      if (isPlain && toLeft === toRight) return Node.None;
    } else if (isPlain) {
      const passage = passageAt(passages, tri);
      if (passage !== Passage.None && maySkip(tree, passage, edge)) {
        if (passages.reals[2 * passage + Passage.WidthSq] < widthSq) return Node.None;
        portal = skipPassage(tree, portal, passage);
        continue;
      }
    }

    const x = vertices[2 * triangles[leftExit]];
    const y = vertices[2 * triangles[leftExit] + 1];
    const left = ints[portal + Int.Left];
    const right = ints[portal + Int.Right];
    let apex = ints[portal + Int.Apex];
    // The new vertex replaces one tip of the funnel, and most likely hangs from that side.
    const side = toLeft < 0 ? 1 : -1;
    const kept = toLeft < 0 ? right : left;
    let parent = findCorner(ints, reals, left + right - kept, apex, side, x, y);
    if (parent === apex) parent = apex = findCorner(ints, reals, kept, apex, -side, x, y);
    attach(ints, reals, portal, parent, x, y);
    ints[portal + Int.Corner] = leftExit;
    tree.trip.steps++;
    if (mode === Mode.ShortestForPoint) compete(tree, portal);
    if (!isPlain) return portal;

    const dx = x - reals[kept + Real.X];
    const dy = y - reals[kept + Real.Y];
    if (dx * dx + dy * dy < widthSq) return Node.None;
    if (dx * dx + dy * dy < tree.tollWidthSq) return portal;
    const next = tree.end;
    tree.end += Node.Size;
    if (toLeft < 0) setPortal(ints, next, toRight, portal, portal, right, apex);
    else setPortal(ints, next, toLeft, portal, left, portal, apex);
    portal = next;
  } while (tree.trip.steps < maxSteps);
  tree.current = portal;
  return Node.None;
}

/** A way can skip a passage that it enters at one end, unless there may be a toll in it. */
function maySkip({ passages: { ints, reals }, tollWidthSq }: Tree, passage: number, edge: number): boolean {
  const isEntry = edge === ints[passage + Passage.Entry] || edge === ints[passage + Passage.BackEntry];
  return isEntry && reals[2 * passage + Passage.WidthSq] >= tollWidthSq;
}

/** Crosses a whole passage by the vertices of its hourglass. Returns the portal that leads out of it. */
function skipPassage(tree: Tree, entry: number, passage: number): number {
  const { ints, reals, mode } = tree;
  const { ints: shown, reals: points } = tree.passages;
  const isBack = ints[entry + Int.Edge] !== shown[passage + Passage.Entry];
  const first = isBack ? shown[passage + Passage.Turn] : passage + Passage.First;
  const end = shown[passage + (isBack ? Passage.End : Passage.Turn)];
  const exit = tree.trip.graph.twins[shown[passage + (isBack ? Passage.Entry : Passage.BackEntry)]];
  let portal = entry;
  let left = ints[portal + Int.Left];
  let right = ints[portal + Int.Right];
  let apex = ints[portal + Int.Apex];
  for (let i = first; i < end; i++) {
    const x = points[2 * i];
    const y = points[2 * i + 1];
    const isLeft = (shown[i] & 1) === 1;
    const side = isLeft ? 1 : -1;
    let parent = findCorner(ints, reals, isLeft ? left : right, apex, side, x, y);
    if (parent === apex) parent = apex = findCorner(ints, reals, isLeft ? right : left, apex, -side, x, y);
    attach(ints, reals, portal, parent, x, y);
    ints[portal + Int.Corner] = previousEdge(shown[i] >> 1);
    if (mode === Mode.ShortestForPoint) compete(tree, portal);
    left = isLeft ? portal : left;
    right = isLeft ? right : portal;
    setPortal(ints, tree.end, i + 1 < end ? shown[i + 1] >> 1 : exit, portal, left, right, apex);
    portal = tree.end;
    tree.end += Node.Size;
  }
  tree.trip.steps += end - first;
  return portal;
}
