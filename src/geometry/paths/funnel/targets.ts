import { isJunction, Passage, passageAt, passagesOf, wayOn } from '../../navmesh/passages/passages.js';
import { withRoom } from '../../primitives/arrays.js';
import { distanceBetween } from '../../primitives/between.js';
import { triangleOf } from '../../primitives/half-edges.js';
import type { Point } from '../../primitives/point.js';
import { clearMarks, mark } from '../marks.js';
import { type Aim, isField, Mode, type Tree } from './tree.js';

/** Files the trip's targets by triangle, opens the dead ends that they are in, and sets the estimate. */
export function aimAtTargets(tree: Tree): void {
  const { graph, targets, targetCount } = tree.trip;
  tree.passages = passagesOf(graph);
  tree.hasOneGoal = targetCount === 1 && !isField(tree.mode);
  tree.hasScouts = tree.hasOneGoal && tree.mode === Mode.Fast && tree.tollWidthSq === 0;
  clearMarks(tree.wanted, graph.waysOut.length);
  tree.firstTargets = withRoom(tree.firstTargets, graph.waysOut.length);
  tree.leads = withRoom(tree.leads, graph.waysOut.length);
  tree.nextTargets = withRoom(tree.nextTargets, targetCount);
  let opened = 0;
  for (let target = 0; target < targetCount; target++) {
    const { spot, exit } = targets[target];
    // A link may come out on a ring with no junction, where a way would go round for ever unless something is wanted.
    opened += want(tree, spot.triangle) + (exit === null ? 0 : want(tree, exit.triangle));
    tree.nextTargets[target] = tree.firstTargets[spot.triangle];
    tree.firstTargets[spot.triangle] = target;
  }
  encircleGoals(tree);
  findShortcut(tree);
  tree.trip.steps += targetCount + (opened >> 3);
}

/** Marks a triangle, the way out of its dead end, and both ends of the passage there. Returns how many are new. */
function want(tree: Tree, triangle: number): number {
  const { passages, trip } = tree;
  const { waysOut, twins, throughWays } = trip.graph;
  let count = 0;
  let tri = triangle;
  for (let lead = -1; waysOut[tri] >= 0; count++) {
    if (!wantOne(tree, tri, lead)) return count;
    if (tree.hasOneGoal) lead = waysOut[tri];
    tri = triangleOf(twins[waysOut[tri]]);
  }
  wantOne(tree, tri, -1);
  // Scouts must stop at both ends of the chain.
  for (let edge = 3 * tri; tree.hasScouts && !isJunction(trip.graph, tri) && edge < 3 * tri + 3; edge++) {
    let end = throughWays[edge];
    if (end < 0) continue;
    for (; triangleOf(end) !== tri && wayOn(throughWays, end) >= 0; count++) end = wayOn(throughWays, end);
    wantOne(tree, triangleOf(end), -1);
  }
  const passage = passageAt(passages, tri);
  if (passage !== Passage.None) {
    wantOne(tree, triangleOf(passages.ints[passage + Passage.Entry]), -1);
    wantOne(tree, triangleOf(passages.ints[passage + Passage.BackEntry]), -1);
  }
  return count;
}

function wantOne({ wanted, firstTargets, leads }: Tree, tri: number, lead: number): boolean {
  if (!mark(wanted, tri)) return false;
  firstTargets[tri] = -1;
  leads[tri] = lead;
  return true;
}

function encircleGoals(tree: Tree): void {
  const { targets, targetCount, linkCount, start } = tree.trip;
  const first = targetCount > linkCount ? targets[linkCount].spot : start;
  let minX = first.x;
  let minY = first.y;
  let maxX = minX;
  let maxY = minY;
  for (let target = linkCount + 1; target < targetCount; target++) {
    const { x, y } = targets[target].spot;
    minX = Math.min(minX, x);
    minY = Math.min(minY, y);
    maxX = Math.max(maxX, x);
    maxY = Math.max(maxY, y);
  }
  tree.goalX = (minX + maxX) / 2;
  tree.goalY = (minY + maxY) / 2;
  tree.goalRadius = Math.sqrt((maxX - minX) * (maxX - minX) + (maxY - minY) * (maxY - minY)) / 2;
}

/** A way that beats the straight line has a last link that does so, and then at least the straight line from there. */
function findShortcut(tree: Tree): void {
  const { targets, linkCount, mesh } = tree.trip;
  tree.shortcut = tree.mode === Mode.EvenField ? 0 : Infinity;
  for (let target = 0; target < linkCount; target++) {
    const { spot, exit, index } = targets[target];
    const cost = tree.lengthPerCost * mesh.links.costs[index >> 1];
    if (exit && cost < distanceBetween(spot, exit))
      tree.shortcut = Math.min(tree.shortcut, cost + restFrom(tree, exit));
  }
}

/** The least length that can remain from a point to a goal. */
export function restFrom({ goalX, goalY, goalRadius, shortcut }: Aim, { x, y }: Point): number {
  return Math.max(0, Math.min(Math.sqrt((x - goalX) * (x - goalX) + (y - goalY) * (y - goalY)) - goalRadius, shortcut));
}
