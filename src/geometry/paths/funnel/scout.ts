// Away from its ends, the fast search sends scouts from junction to junction. A scout carries a front in place of a
// funnel, so it crosses a chain in one step. Only one that gets near the goal is followed by a funnel.

import { isJunction, lengthSqOf } from '../../navmesh/passages/passages.js';
import { nextEdge, previousEdge, triangleOf } from '../../primitives/half-edges.js';
import { pushHeap } from '../../primitives/heap.js';
import { Chain, chainAt } from './chains.js';
import { HASTE } from './estimate.js';
import { Front, meet, placeSource } from './fronts.js';
import { addNode, Int, Kind, Node, Real, type Tree } from './tree.js';

/** A scout's `reals` are lengths from the start: to the corners of its junction, and to the last that those ways share. */
const enum Scout {
  ToLeft,
  ToRight,
  ToFar,
  Shared,
}

const enum Steps {
  /** Across both chains that leave a junction. */
  Advance = 2,
}

/** As a share of a way's length: what a scout does not bother to save. */
const SLACK = 0.002;
/** A front errs by a part of its portal's width, so that must be under this share of the way from start to goal. */
const WIDEST = 0.3;

/** Whether a scout may go on from the triangle that a half-edge enters. If not, a funnel must. */
export function suitsScout({ hasScouts, wanted, trip, goalX, goalY }: Tree, edge: number): boolean {
  const tri = triangleOf(edge);
  if (!hasScouts || wanted.stamps[tri] === wanted.stamp || !isJunction(trip.graph, tri)) return false;
  const dx = WIDEST * (goalX - trip.start.x);
  const dy = WIDEST * (goalY - trip.start.y);
  return lengthSqOf(trip.graph, edge) < dx * dx + dy * dy;
}

/** A scout for a crossed portal into a junction. */
export function scoutFrom(tree: Tree, portal: number): number {
  const scout = addNode(tree, Kind.Scout, Node.None);
  const { ints, reals } = tree;
  ints[scout + Int.Entry] = ints[portal + Int.Edge];
  ints[scout + Int.Portal] = portal;
  reals[scout + Scout.ToLeft] = reals[ints[portal + Int.Left] + Real.Length];
  reals[scout + Scout.ToRight] = reals[ints[portal + Int.Right] + Real.Length];
  reals[scout + Scout.ToFar] = reals[portal + Real.Length];
  reals[scout + Scout.Shared] = reals[ints[portal + Int.Apex] + Real.Length];
  return scout;
}

/** Records a scout at its junction, unless another there was about as soon at both ends of its portal. */
export function admitScout(tree: Tree, scout: number): boolean {
  const { ints, reals, leaders } = tree;
  const edge = ints[scout + Int.Entry];
  const tri = triangleOf(edge);
  // As with `crossings`, an entry counts only if its node points back at it.
  let last = leaders[tri];
  const isListed = last < tree.end && ints[last + Int.Edge] === Kind.Scout && ints[last + Int.Rival] !== Node.Unlisted;
  if (!isListed || triangleOf(ints[last + Int.Entry]) !== tri) last = Node.None;
  const slack = SLACK * Math.min(reals[scout + Scout.ToLeft], reals[scout + Scout.ToRight]);
  for (let rival = last; rival !== Node.None; rival = ints[rival + Int.Rival]) {
    // The rival's corners are in the same order, but may begin elsewhere.
    const turn = edge - ints[rival + Int.Entry] + 3;
    const isSoonLeft = reals[rival + (turn % 3)] <= reals[scout + Scout.ToLeft] + slack;
    if (isSoonLeft && reals[rival + ((turn + 1) % 3)] <= reals[scout + Scout.ToRight] + slack) return false;
  }
  ints[scout + Int.Rival] = last;
  leaders[tri] = scout;
  return true;
}

/** Sends a scout on by both ways out of its junction. */
export function advanceScout(tree: Tree, scout: number): void {
  const { twins } = tree.trip.graph;
  const edge = tree.ints[scout + Int.Entry];
  crossChain(tree, scout, chainAt(tree, twins[previousEdge(edge)]), true);
  crossChain(tree, scout, chainAt(tree, twins[nextEdge(edge)]), false);
  tree.trip.steps += Steps.Advance;
}

function crossChain(tree: Tree, from: number, chain: number, isLeft: boolean): void {
  const chains = tree.passages.reals;
  if (chains[chain + Chain.WidthSq] < tree.trip.disc.widthSq) return;
  const scout = addNode(tree, Kind.Scout, from);
  const { ints, reals, front } = tree;
  ints[scout + Int.Entry] = chains[chain + Chain.Entry];
  ints[scout + Int.Portal] = Node.None;
  ints[scout + Int.WentLeft] = isLeft ? 1 : 0;
  front[Front.ToLeft] = reals[from + (isLeft ? Scout.ToLeft : Scout.ToFar)];
  front[Front.ToRight] = reals[from + (isLeft ? Scout.ToFar : Scout.ToRight)];
  front[Front.Shared] = reals[from + Scout.Shared];
  front[Front.Width] = chains[chain + Chain.LeftEnd + Front.Width];
  placeSource(front, 0);
  meet(front, chains, chain + Chain.LeftEnd, reals, scout + Scout.ToLeft);
  meet(front, chains, chain + Chain.RightEnd, reals, scout + Scout.ToRight);
  const toLeft = reals[scout + Scout.ToLeft];
  const toRight = reals[scout + Scout.ToRight];
  let shared = Math.max(front[Front.Shared], toLeft - chains[chain + Chain.LastStretch]);
  // Both ways may turn at the same end of the first portal.
  for (let end = Front.ToLeft; end <= Front.ToRight; end++) {
    const isOnLeftWay = toLeft === front[end] + chains[chain + Chain.LeftEnd + end];
    if (isOnLeftWay && toRight === front[end] + chains[chain + Chain.RightEnd + end])
      shared = Math.max(shared, front[end]);
  }
  reals[scout + Scout.Shared] = shared;
  queueScout(tree, scout, chain);
}

/** Finds the way to the junction's third corner, and queues the scout as `queuePortal` would. */
function queueScout(tree: Tree, scout: number, chain: number): void {
  const { reals, front } = tree;
  const chains = tree.passages.reals;
  const width = chains[chain + Chain.FarCorner + Front.Width];
  front[Front.ToLeft] = reals[scout + Scout.ToLeft];
  front[Front.ToRight] = reals[scout + Scout.ToRight];
  front[Front.Shared] = reals[scout + Scout.Shared];
  front[Front.Width] = width;
  placeSource(front, 0);
  meet(front, chains, chain + Chain.FarCorner, reals, scout + Scout.ToFar);

  const x = tree.goalX - chains[chain + Chain.X];
  const y = tree.goalY - chains[chain + Chain.Y];
  const along = x * chains[chain + Chain.DX] + y * chains[chain + Chain.DY];
  const depth = Math.abs(y * chains[chain + Chain.DX] - x * chains[chain + Chain.DY]);
  const across = front[Front.Depth] + depth;
  const crossing = front[Front.Along] * depth + along * front[Front.Depth];
  const bend = crossing <= 0 ? Front.ToLeft : crossing >= width * across ? Front.ToRight : Front.Shared;
  const aside = along - (bend === Front.Shared ? front[Front.Along] : bend * width);
  const ahead = bend === Front.Shared ? across : depth;
  const beside = Math.max(0, -along, along - width);
  const haste = HASTE * Math.sqrt(beside * beside + depth * depth);
  pushHeap(tree.heap, scout, front[bend] + Math.sqrt(aside * aside + ahead * ahead) + haste);
}
