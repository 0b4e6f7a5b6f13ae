// What it takes to cross a whole chain, from junction to junction, in one step. Like a passage, a chain is measured when
// a search first meets it, and the result depends on the floor alone.
import type { Floor } from '../../navmesh/graph/graph.js';
import { followChain, lengthSqOf, reserve, reversed } from '../../navmesh/passages/passages.js';
import { nextEdge, previousEdge } from '../../primitives/half-edges.js';
import { Front, placeSource } from './fronts.js';
import { addNode, attach, findCorner, Kind, Node, Real, type Tree } from './tree.js';

/** A chain, in one direction, is named by its offset in the passages' `reals`. */
export const enum Chain {
  /** The square of its shortest portal. */
  WidthSq,
  /** From the last corner that all ways through it share, on to the left end of its last portal; or `Infinity`. */
  LastStretch,
  /** The last portal: its half-edge, its left end, and the unit direction to its right end. */
  Entry,
  X,
  Y,
  DX,
  DY,
  /** The fronts on the first portal from the ends of the last, and on the last from the junction's third corner. */
  LeftEnd,
  RightEnd = LeftEnd + Front.Size,
  FarCorner = RightEnd + Front.Size,
  Size = FarCorner + Front.Size + 1,
}

/** The chain that a half-edge enters from a junction. May replace the buffers of the tree and of its passages. */
export function chainAt(tree: Tree, edge: number): number {
  const { passages } = tree;
  if (passages.chains[edge] < passages.base) surveyChain(tree, edge);
  return 2 * (passages.chains[edge] - passages.base);
}

function surveyChain(tree: Tree, first: number): void {
  const { passages } = tree;
  const { graph } = tree.trip;
  const there = followChain(graph, first);
  const back = reversed(graph.twins, there);
  const one = addChain(tree, there, back);
  const other = addChain(tree, back, there);
  const { reals } = passages;
  const stretchOf = (front: number) =>
    reals[front + Front.Shared] > 0 ? reals[front + Front.ToRight] - reals[front + Front.Shared] : Infinity;
  reals[one + Chain.LastStretch] = Math.max(stretchOf(other + Chain.LeftEnd), stretchOf(other + Chain.RightEnd));
  reals[other + Chain.LastStretch] = Math.max(stretchOf(one + Chain.LeftEnd), stretchOf(one + Chain.RightEnd));
}

function addChain(tree: Tree, run: readonly number[], back: readonly number[]): number {
  const { passages } = tree;
  const { graph } = tree.trip;
  const chain = 2 * reserve(passages, Chain.Size / 2);
  const { reals } = passages;
  passages.chains[run[0]] = passages.base + chain / 2;
  reals[chain + Chain.WidthSq] = run.reduce((least, edge) => Math.min(least, lengthSqOf(graph, edge)), Infinity);
  measureFront(tree, back, -1, chain + Chain.LeftEnd);
  measureFront(tree, back, 1, chain + Chain.RightEnd);
  describeJunction(graph, run[run.length - 1], reals, chain);
  return chain;
}

function describeJunction(floor: Floor, entry: number, reals: Float64Array, chain: number): void {
  const { vertices, triangles } = floor;
  const left = 2 * triangles[entry];
  const right = 2 * triangles[nextEdge(entry)];
  const width = Math.sqrt(lengthSqOf(floor, entry));
  reals[chain + Chain.Entry] = entry;
  reals[chain + Chain.X] = vertices[left];
  reals[chain + Chain.Y] = vertices[left + 1];
  reals[chain + Chain.DX] = (vertices[right] - vertices[left]) / width;
  reals[chain + Chain.DY] = (vertices[right + 1] - vertices[left + 1]) / width;
  const front = chain + Chain.FarCorner;
  reals[front + Front.ToLeft] = Math.sqrt(lengthSqOf(floor, previousEdge(entry)));
  reals[front + Front.ToRight] = Math.sqrt(lengthSqOf(floor, nextEdge(entry)));
  reals[front + Front.Shared] = 0;
  reals[front + Front.Width] = width;
  placeSource(reals, front);
}

/**
 * Pulls a funnel from one end of a run's first portal (1 is left, -1 right) to its last. The front is written as one who
 * comes the other way sees it.
 */
function measureFront(tree: Tree, run: readonly number[], sourceSide: number, front: number): void {
  const { graph } = tree.trip;
  const { vertices, triangles, twins } = graph;
  const root = addNode(tree, Kind.Root, Node.None);
  const source = 2 * triangles[sourceSide > 0 ? run[0] : nextEdge(run[0])];
  tree.reals[root + Real.X] = vertices[source];
  tree.reals[root + Real.Y] = vertices[source + 1];
  tree.reals[root + Real.Length] = 0;
  let left = root;
  let right = root;
  let apex = root;
  for (let i = 0; i < run.length; i++) {
    const side = i === 0 ? -sourceSide : twins[nextEdge(run[i - 1])] === run[i] ? 1 : -1;
    const vertex = 2 * triangles[side > 0 ? run[i] : nextEdge(run[i])];
    const node = addNode(tree, Kind.Vertex, root);
    const { ints, reals } = tree;
    const x = vertices[vertex];
    const y = vertices[vertex + 1];
    let parent = findCorner(ints, reals, side > 0 ? left : right, apex, side, x, y);
    if (parent === apex) parent = apex = findCorner(ints, reals, side > 0 ? right : left, apex, -side, x, y);
    attach(ints, reals, node, parent, x, y);
    if (side > 0) left = node;
    else right = node;
  }
  const { reals } = tree.passages;
  reals[front + Front.ToLeft] = tree.reals[right + Real.Length];
  reals[front + Front.ToRight] = tree.reals[left + Real.Length];
  reals[front + Front.Shared] = tree.reals[apex + Real.Length];
  reals[front + Front.Width] = Math.sqrt(lengthSqOf(graph, run[run.length - 1]));
  placeSource(reals, front);
  tree.end = root;
}
