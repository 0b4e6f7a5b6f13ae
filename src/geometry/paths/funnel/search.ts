import type { Route } from '../route.js';
import { plantTree } from './grow.js';
import { traceRoute } from './trace.js';
import { Int, Mode, Node, type Tree } from './tree.js';
import { unfoldWay } from './unfold.js';

/** Counted in corners looked at. Only where very many ways tie, as among rows of pillars, does a search need more. */
const enum Patience {
  Least = 20_000_000,
  PerHalfEdge = 100,
}

/** Starts the search for the shortest way to the trip's targets, or for a nearly shortest. */
export function beginSearch(tree: Tree, optimal: boolean): void {
  if (!optimal) tree.mode = Mode.Fast;
  else tree.mode = tree.trip.disc.radius === 0 ? Mode.ShortestForPoint : Mode.ShortestForDisc;
  tree.patience = Patience.Least + Patience.PerHalfEdge * 3 * tree.trip.graph.floorCount;
  plantTree(tree);
}

/** Once the tree has stopped growing: adds the way found to a route that holds the start. */
export function finishSearch(tree: Tree, route: Route): void {
  // The goal is known to be in reach, so only a mesh that folds over itself can lose it.
  if (tree.arrival === Node.None) {
    route.status = 'partial';
    return;
  }
  const { spot, index } = tree.trip.targets[tree.ints[tree.arrival + Int.Target]];
  route.goal = index;
  if (tree.mode === Mode.Fast && tree.trip.disc.radius > 0) unfoldWay(tree, tree.arrival);
  traceRoute(tree, tree.arrival, spot, route);
}
