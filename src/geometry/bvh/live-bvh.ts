// A BVH that follows edits. It is a radix tree over the Z-order codes of the triangles' centroids, so it never needs
// balancing, and its shape depends only on what it holds.
import { resized, withRoom } from '../primitives/arrays.js';
import { spreadBits } from '../primitives/morton.js';
import { fitLeaf, fitParent, Leaf } from './bvh.js';

/** Laid out as a `Bvh`. A leaf's items lie in the node's own block of `items`, in order of key. */
export interface LiveBvh {
  boxes: Float64Array;
  nodes: Uint32Array;
  items: Uint32Array;
  /** Item -> its key, in three words: the high and low halves of its code, and its own number. */
  keys: Int32Array;
  /** Room for the key of a point. */
  readonly probe: Int32Array;
  /** Parent -> the key of an item that is or was below it, and the place of the bit that parts its children. */
  splits: Int32Array;
  /** Node -> 1 if its box is out of date. */
  stale: Uint8Array;
  nodeCount: number;
  /** The first nodes of pairs that are free. */
  readonly freePairs: number[];
  /** Steps of the code's lattice in a unit of length. Codes wrap after 2^30 steps, which costs only speed. */
  readonly scale: number;
}

export function createLiveBvh(scale: number): LiveBvh {
  const bvh = {
    boxes: new Float64Array(4),
    nodes: new Uint32Array(2),
    items: new Uint32Array(blockOf(1)),
    keys: new Int32Array(0),
    probe: new Int32Array(3),
    splits: new Int32Array(4),
    stale: new Uint8Array(1),
    nodeCount: 1,
    freePairs: [],
    scale,
  };
  makeLeaf(bvh, 0, 0, 0);
  return bvh;
}

/** Adds a triangle. Boxes are out of date until `refitBvh`. */
export function insertItem(bvh: LiveBvh, item: number, vertices: Float64Array, triangles: Uint32Array): void {
  writeKey(bvh, item, vertices, triangles);
  const { nodes, keys, splits, stale } = bvh;
  let node = 0;
  while (nodes[2 * node + 1] === 0) {
    const bit = firstDifference(keys, 3 * item, splits, 4 * node);
    if (bit < splits[4 * node + 3]) {
      node = branchAbove(bvh, node, item, bit);
      break;
    }
    stale[node] = 1;
    node = nodes[2 * node] + bitOf(keys, item, splits[4 * node + 3]);
  }
  addToLeaf(bvh, node, item);
}

export function removeItem(bvh: LiveBvh, item: number): void {
  const { nodes, items, keys, splits, stale } = bvh;
  let parent = -1;
  let node = 0;
  for (stale[0] = 1; nodes[2 * node + 1] === 0; stale[node] = 1) {
    parent = node;
    node = nodes[2 * node] + bitOf(keys, item, splits[4 * node + 3]);
  }
  const last = --nodes[2 * node + 1];
  let at = nodes[2 * node];
  while (items[at] !== item) at++;
  for (; at < last; at++) items[at] = items[at + 1];
  if (parent >= 0) mergeIfSmall(bvh, parent);
}

export function refitBvh(bvh: LiveBvh, vertices: Float64Array, triangles: Uint32Array, node = 0): void {
  if (bvh.stale[node] === 0) return;
  bvh.stale[node] = 0;
  if (bvh.nodes[2 * node + 1] !== 0) {
    fitLeaf(bvh, node, vertices, triangles);
    return;
  }
  refitBvh(bvh, vertices, triangles, bvh.nodes[2 * node]);
  refitBvh(bvh, vertices, triangles, bvh.nodes[2 * node] + 1);
  fitParent(bvh, node);
}

/** Some item that is likely to be near a point, or -1 if there is none. */
export function itemNear(bvh: LiveBvh, x: number, y: number): number {
  const { nodes, items, boxes, splits, probe } = bvh;
  const gapTo = (at: number) => Math.max(boxes[at] - x, boxes[at + 1] - y, x - boxes[at + 2], y - boxes[at + 3]);
  writeCode(probe, 0, Math.floor(x * bvh.scale), Math.floor(y * bvh.scale));
  let node = 0;
  while (nodes[2 * node + 1] === 0) {
    const child = nodes[2 * node];
    const bit = splits[4 * node + 3];
    // Boxes overlap, so the code is the better guide for as long as it belongs under the node.
    if (firstDifference(probe, 0, splits, 4 * node) >= bit) node = child + bitOf(probe, 0, bit);
    else node = gapTo(4 * child) <= gapTo(4 * child + 4) ? child : child + 1;
  }
  return nodes[2 * node] < nodes[2 * node + 1] ? items[nodes[2 * node]] : -1;
}

/** A block has room for one item too many, and none starts at 0, since a leaf's end must not be 0. */
function blockOf(node: number): number {
  return (Leaf.MaxItems + 1) * node + 1;
}

function writeKey(bvh: LiveBvh, item: number, vertices: Float64Array, triangles: Uint32Array): void {
  const a = 2 * triangles[3 * item];
  const b = 2 * triangles[3 * item + 1];
  const c = 2 * triangles[3 * item + 2];
  const column = Math.floor(((vertices[a] + vertices[b] + vertices[c]) * bvh.scale) / 3);
  const row = Math.floor(((vertices[a + 1] + vertices[b + 1] + vertices[c + 1]) * bvh.scale) / 3);
  bvh.keys = withRoom(bvh.keys, 3 * item + 3);
  writeCode(bvh.keys, 3 * item, column, row);
  bvh.keys[3 * item + 2] = item;
}

function writeCode(keys: Int32Array, at: number, column: number, row: number): void {
  keys[at] = spreadBits((column >> 15) & 0x7fff) | (spreadBits((row >> 15) & 0x7fff) << 1);
  keys[at + 1] = spreadBits(column & 0x7fff) | (spreadBits(row & 0x7fff) << 1);
}

/** The place of the first bit in which two keys differ, counted from the most significant. */
function firstDifference(one: Int32Array, at: number, other: Int32Array, otherAt: number): number {
  if (one[at] !== other[otherAt]) return Math.clz32(one[at] ^ other[otherAt]);
  if (one[at + 1] !== other[otherAt + 1]) return 32 + Math.clz32(one[at + 1] ^ other[otherAt + 1]);
  return 64 + Math.clz32(one[at + 2] ^ other[otherAt + 2]);
}

function bitOf(keys: Int32Array, item: number, bit: number): number {
  return (keys[3 * item + (bit >> 5)] >> (31 - (bit & 31))) & 1;
}

function addToLeaf(bvh: LiveBvh, leaf: number, item: number): void {
  const { nodes, items, keys } = bvh;
  const start = nodes[2 * leaf];
  const end = ++nodes[2 * leaf + 1];
  let at = end - 1;
  for (; at > start && bitOf(keys, item, firstDifference(keys, 3 * item, keys, 3 * items[at - 1])) === 0; at--) {
    items[at] = items[at - 1];
  }
  items[at] = item;
  bvh.stale[leaf] = 1;
  if (end - start <= Leaf.MaxItems) return;

  const bit = firstDifference(keys, 3 * items[start], keys, 3 * items[end - 1]);
  let middle = start;
  while (bitOf(keys, items[middle], bit) === 0) middle++;
  const pair = takePair(bvh);
  makeLeaf(bvh, pair, start, middle);
  makeLeaf(bvh, pair + 1, middle, end);
  makeParent(bvh, leaf, pair, item, bit);
}

/** Pushes a node down a level, beside a new, empty leaf for the item. Returns that leaf. */
function branchAbove(bvh: LiveBvh, node: number, item: number, bit: number): number {
  const pair = takePair(bvh);
  const side = bitOf(bvh.keys, item, bit);
  moveParent(bvh, node, pair + 1 - side);
  makeLeaf(bvh, pair + side, 0, 0);
  makeParent(bvh, node, pair, item, bit);
  return pair + side;
}

function mergeIfSmall(bvh: LiveBvh, parent: number): void {
  const { nodes, items } = bvh;
  const pair = nodes[2 * parent];
  const low = sizeOf(bvh, pair);
  const high = sizeOf(bvh, pair + 1);
  if (low + high <= Leaf.MaxItems) {
    makeLeaf(bvh, parent, blockOf(pair), blockOf(pair) + low);
    for (let i = 0; i < high; i++) items[nodes[2 * parent + 1]++] = items[blockOf(pair + 1) + i];
  } else if (low === 0 || high === 0) {
    moveParent(bvh, low === 0 ? pair + 1 : pair, parent);
  } else {
    return;
  }
  bvh.freePairs.push(pair);
}

/** A parent counts as too many for a leaf. */
function sizeOf({ nodes }: LiveBvh, node: number): number {
  return nodes[2 * node + 1] === 0 ? Leaf.MaxItems + 1 : nodes[2 * node + 1] - nodes[2 * node];
}

/** Fills a node with copies of the entries of `items` from `start` up to `end`. */
function makeLeaf({ nodes, items, stale }: LiveBvh, node: number, start: number, end: number): void {
  const block = blockOf(node);
  for (let i = start; i < end; i++) items[block + i - start] = items[i];
  nodes[2 * node] = block;
  nodes[2 * node + 1] = block + end - start;
  stale[node] = 1;
}

function makeParent({ nodes, keys, splits, stale }: LiveBvh, node: number, pair: number, item: number, bit: number) {
  nodes[2 * node] = pair;
  nodes[2 * node + 1] = 0;
  for (let word = 0; word < 3; word++) splits[4 * node + word] = keys[3 * item + word];
  splits[4 * node + 3] = bit;
  stale[node] = 1;
}

function moveParent({ nodes, splits, stale }: LiveBvh, from: number, to: number): void {
  nodes[2 * to] = nodes[2 * from];
  nodes[2 * to + 1] = 0;
  for (let word = 0; word < 4; word++) splits[4 * to + word] = splits[4 * from + word];
  stale[to] = 1;
}

function takePair(bvh: LiveBvh): number {
  const free = bvh.freePairs.pop();
  if (free !== undefined) return free;
  bvh.nodeCount += 2;
  if (bvh.nodeCount > bvh.stale.length) {
    const capacity = 2 * bvh.nodeCount;
    bvh.boxes = resized(bvh.boxes, 4 * capacity);
    bvh.nodes = resized(bvh.nodes, 2 * capacity);
    bvh.items = resized(bvh.items, blockOf(capacity));
    bvh.splits = resized(bvh.splits, 4 * capacity);
    bvh.stale = resized(bvh.stale, capacity);
  }
  return bvh.nodeCount - 2;
}
