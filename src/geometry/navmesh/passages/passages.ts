// The graph above the search triangles. Leave out the dead ends, and a triangle is either a junction, with three ways
// through, or part of a chain between two junctions. A chain is cut into passages, each with its least width and the
// few vertices that a funnel needs to cross it.
//
// A chain is surveyed when a search first meets it, and an edit only voids what is known, in constant time. The result
// depends on the floor alone, so no answer and no count of steps shows what had been surveyed before.
import { withRoom } from '../../primitives/arrays.js';
import { nextEdge, previousEdge, triangleOf } from '../../primitives/half-edges.js';
import type { Floor, SearchGraph } from '../graph/graph.js';
import { findHourglass } from './hourglass.js';

/** A passage is named by its offset in `ints`. */
export const enum Passage {
  /** The triangle is in no passage that is worth skipping. */
  None = 0,
  /** In `reals`: the square of its shortest portal. */
  WidthSq = 0,
  /** In `ints`: the half-edges by which it is entered at either end. */
  Entry = 0,
  BackEntry = 1,
  /** In `ints`: the vertices of the way there run from `First` to `Turn`, and those of the way back on to `End`. */
  Turn = 2,
  End = 3,
  First = 4,
  /** A search that starts or ends in a passage walks all its triangles, so none should be long. */
  MaxTriangles = 32,
}

export interface Passages {
  readonly graph: SearchGraph;
  version: number;
  /** Triangle -> `base` plus its passage. Anything below `base` is out of date. */
  homes: Int32Array;
  /** The same for a half-edge that enters a chain from a junction, and the record of that chain. */
  chains: Int32Array;
  base: number;
  /** After a passage's header, its vertices as `findHourglass` gives them. */
  ints: Int32Array;
  /** The x and y of `ints[i]` are at `2i` and `2i + 1`. A passage's width is at twice its offset. */
  reals: Float64Array;
  end: number;
}

const MAX_BASE = 0x2000_0000;

const known = /* @__PURE__ */ new WeakMap<SearchGraph, Passages>();

export function passagesOf(graph: SearchGraph): Passages {
  let passages = known.get(graph);
  if (passages === undefined) {
    const [homes, ints, reals] = [new Int32Array(0), new Int32Array(0), new Float64Array(0)];
    passages = { graph, version: -1, homes, chains: homes, base: 0, ints, reals, end: 1 };
    known.set(graph, passages);
  }
  const version = graph.edits?.version ?? 0;
  if (passages.version !== version) forget(passages, version);
  return passages;
}

function forget(passages: Passages, version: number): void {
  passages.version = version;
  passages.homes = withRoom(passages.homes, passages.graph.waysOut.length);
  passages.chains = withRoom(passages.chains, passages.graph.twins.length);
  passages.base += passages.end;
  passages.end = 1;
  if (passages.base < MAX_BASE) return;
  passages.homes.fill(0);
  passages.chains.fill(0);
  passages.base = 1;
}

/** The passage that a triangle is in. May replace `ints` and `reals`. */
export function passageAt(passages: Passages, tri: number): number {
  if (passages.homes[tri] < passages.base) survey(passages, tri);
  return passages.homes[tri] - passages.base;
}

function survey(passages: Passages, tri: number): void {
  const chain = findChain(passages.graph, tri);
  passages.homes[tri] = passages.base;
  for (let i = 0; i + 1 < chain.length; i++) passages.homes[triangleOf(chain[i])] = passages.base;
  // A ring with no junction has no end to start cutting from.
  if (chain[0] !== chain.at(-1)) cutChain(passages, chain);
}

/** The half-edges by which the triangles of a chain are entered, and then the junction. Empty if `tri` is in none. */
function findChain(graph: SearchGraph, tri: number): number[] {
  const { throughWays, twins, waysOut } = graph;
  if (waysOut[tri] >= 0) return [];
  const ways = [0, 1, 2].map((i) => throughWays[3 * tri + i]).filter((edge) => edge >= 0);
  if (ways.length !== 2) return [];
  const ahead = followChain(graph, ways[0]);
  if (triangleOf(ahead[ahead.length - 1]) === tri) return [ahead[ahead.length - 1], ...ahead];
  const chain = [...reversed(twins, followChain(graph, ways[1])), ...ahead];
  const back = reversed(twins, chain);
  return comesFirst(graph, chain[0], back[0]) ? chain : back;
}

export function followChain({ throughWays }: SearchGraph, first: number): number[] {
  const edges = [first];
  for (let edge = first; ; edges.push(edge)) {
    edge = wayOn(throughWays, edge);
    if (edge < 0 || edge === first) return edges;
  }
}

/** The half-edge that follows this one along a chain, or -1 at a junction. */
export function wayOn(throughWays: Int32Array, edge: number): number {
  const toLeft = throughWays[previousEdge(edge)];
  const toRight = throughWays[nextEdge(edge)];
  return (toLeft ^ toRight) < 0 ? Math.max(toLeft, toRight) : -1;
}

export function reversed(twins: Int32Array, run: readonly number[]): number[] {
  return run.map((edge) => twins[edge]).reverse();
}

/** An order of half-edges by their place, since their numbers on a live mesh depend on its history. */
export function comesFirst({ vertices, triangles }: Floor, one: number, other: number): boolean {
  const leadAt = (a: number, b: number) =>
    vertices[2 * triangles[a]] - vertices[2 * triangles[b]] ||
    vertices[2 * triangles[a] + 1] - vertices[2 * triangles[b] + 1];
  return (leadAt(one, other) || leadAt(nextEdge(one), nextEdge(other))) < 0;
}

export function lengthSqOf({ vertices, triangles }: Floor, edge: number): number {
  const a = 2 * triangles[edge];
  const b = 2 * triangles[nextEdge(edge)];
  const dx = vertices[b] - vertices[a];
  const dy = vertices[b + 1] - vertices[a + 1];
  return dx * dx + dy * dy;
}

function cutChain(passages: Passages, run: readonly number[]): void {
  const { graph } = passages;
  const count = run.length - 1;
  if (count < 3) return;
  const there = count > Passage.MaxTriangles ? null : findHourglass(graph, run);
  const back = there && findHourglass(graph, reversed(graph.twins, run));
  if (there && back) {
    if (there.length < count) addPassage(passages, run, there, back);
    return;
  }
  // The ends of a narrow portal are likely to be needed anyway.
  let cut = count >> 1;
  for (let i = (count + 2) >> 2; 4 * i <= 3 * count; i++) {
    if (lengthSqOf(graph, run[i]) < lengthSqOf(graph, run[cut])) cut = i;
  }
  cutChain(passages, run.slice(0, cut + 1));
  cutChain(passages, run.slice(cut));
}

/** Makes room for so many `ints`, and twice as many `reals`. Returns the offset in `ints`. */
export function reserve(passages: Passages, size: number): number {
  passages.end += size;
  passages.ints = withRoom(passages.ints, passages.end);
  passages.reals = withRoom(passages.reals, 2 * passages.end);
  return passages.end - size;
}

export function isJunction({ throughWays }: SearchGraph, tri: number): boolean {
  return (throughWays[3 * tri] | throughWays[3 * tri + 1] | throughWays[3 * tri + 2]) >= 0;
}

function addPassage(passages: Passages, run: readonly number[], there: number[], back: number[]): void {
  const { graph, homes, base } = passages;
  const passage = reserve(passages, Passage.First + there.length + back.length);
  const first = passage + Passage.First;
  const { ints, reals } = passages;
  ints[passage + Passage.Entry] = run[0];
  ints[passage + Passage.BackEntry] = graph.twins[run[run.length - 1]];
  ints[passage + Passage.Turn] = first + there.length;
  ints[passage + Passage.End] = passages.end;
  reals[2 * passage + Passage.WidthSq] = Math.min(...run.map((edge) => lengthSqOf(graph, edge)));
  [...there, ...back].forEach((shown, i) => {
    const vertex = graph.triangles[previousEdge(shown >> 1)];
    ints[first + i] = shown;
    reals[2 * (first + i)] = graph.vertices[2 * vertex];
    reals[2 * (first + i) + 1] = graph.vertices[2 * vertex + 1];
  });
  for (let i = 0; i + 1 < run.length; i++) homes[triangleOf(run[i])] = base + passage;
}
