// The way through a tree of funnels that has grown, to a place that it was not looking for.
import type { Spot } from '../../navmesh/spot.js';
import { measureExcess } from '../funnel/disc-length.js';
import { addArrival } from '../funnel/grow.js';
import { lastToCross } from '../funnel/prune.js';
import { Int, measuresDisc, Node, Real, type Tree } from '../funnel/tree.js';

/** Adds the best arrival so far at a spot, if there is any. Setting `tree.end` to it takes it away again. */
export function addBestArrival(tree: Tree, spot: Spot<'graph'>): number {
  let best: number = Node.None;
  let least = Infinity;
  const tryFrom = (node: number) => {
    const trial = addArrival(tree, spot, node);
    const length = tree.reals[trial + Real.Length] + (measuresDisc(tree) ? measureExcess(tree, trial) : 0);
    tree.end = trial;
    if (length > least || (length === least && node > best)) return;
    least = length;
    best = node;
  };
  tree.rootsIn.get(spot.triangle)?.forEach(tryFrom);
  for (let edge = 3 * spot.triangle; edge < 3 * spot.triangle + 3; edge++) {
    for (let portal = lastToCross(tree, edge); portal !== Node.None; portal = tree.ints[portal + Int.Rival])
      tryFrom(portal);
  }
  return best === Node.None ? best : addArrival(tree, spot, best);
}

/** Which of the field's sources the way to a node begins at, by whatever links. */
export function sourceOf({ ints }: Tree, last: number): number {
  for (let node = last; ; node = ints[node + Int.Previous]) {
    while (ints[node + Int.Parent] !== Node.None) node = ints[node + Int.Parent];
    if (ints[node + Int.Previous] === Node.None) return ints[node + Int.Source];
  }
}
