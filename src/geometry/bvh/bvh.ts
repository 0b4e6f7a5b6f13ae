// A linear BVH (Lauterbach and others, 2009): sort along the Z-order curve, and split where the codes first differ.
import { type Curve, createCurve, sortAlongCurve } from '../primitives/morton.js';

/** A binary tree of boxes over triangles. Node 0 is the root; with no triangles there are no nodes. */
export interface Bvh {
  /** Node -> min x, min y, max x, max y. */
  readonly boxes: Float64Array;
  /** Node -> start and end in `items` for a leaf; else the first of its two adjacent children, and 0. */
  readonly nodes: Uint32Array;
  /** Triangle numbers, leaf by leaf. */
  readonly items: Uint32Array;
}

export const enum Leaf {
  MaxItems = 8,
}

export function buildBvh(vertices: Float64Array, triangles: Uint32Array, centroids: Float64Array): Bvh {
  const curve = createCurve(centroids);
  const nodes = splitNodes(curve);
  const bvh = { boxes: new Float64Array(2 * nodes.length), nodes, items: curve.items };
  for (let node = nodes.length / 2 - 1; node >= 0; node--) {
    if (nodes[2 * node + 1] === 0) fitParent(bvh, node);
    else fitLeaf(bvh, node, vertices, triangles);
  }
  return bvh;
}

/** Every node starts as a leaf. Children are appended, so the array is its own queue. */
function splitNodes(curve: Curve): Uint32Array {
  const count = curve.items.length;
  const nodes = new Uint32Array(4 * count);
  if (count === 0) return nodes;
  nodes[1] = count;
  let nodeCount = 1;
  for (let node = 0; node < nodeCount; node++) {
    const start = nodes[2 * node];
    const end = nodes[2 * node + 1];
    if (end - start <= Leaf.MaxItems) continue;
    const middle = findSplit(curve, start, end);
    nodes[2 * node] = nodeCount;
    nodes[2 * node + 1] = 0;
    nodes[2 * nodeCount] = start;
    nodes[2 * nodeCount + 1] = middle;
    nodes[2 * nodeCount + 2] = middle;
    nodes[2 * nodeCount + 3] = end;
    nodeCount += 2;
  }
  return nodes.slice(0, 2 * nodeCount);
}

function findSplit(curve: Curve, start: number, end: number): number {
  const { codes } = curve;
  // Equal codes mean the root, or a cluster finer than the lattice: either gets a lattice of its own.
  if (codes[start] === codes[end - 1]) sortAlongCurve(curve, start, end);
  if (codes[start] === codes[end - 1]) return (start + end) >> 1;
  const bit = 1 << (31 - Math.clz32(codes[start] ^ codes[end - 1]));
  let low = start;
  let high = end - 1;
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (codes[middle] & bit) high = middle;
    else low = middle;
  }
  return high;
}

export function fitParent({ boxes, nodes }: Bvh, node: number): void {
  const child = 4 * nodes[2 * node];
  boxes[4 * node] = Math.min(boxes[child], boxes[child + 4]);
  boxes[4 * node + 1] = Math.min(boxes[child + 1], boxes[child + 5]);
  boxes[4 * node + 2] = Math.max(boxes[child + 2], boxes[child + 6]);
  boxes[4 * node + 3] = Math.max(boxes[child + 3], boxes[child + 7]);
}

export function fitLeaf(
  { boxes, nodes, items }: Bvh,
  node: number,
  vertices: Float64Array,
  triangles: Uint32Array,
): void {
  let minX = Infinity;
  let minY = Infinity;
  let maxX = -Infinity;
  let maxY = -Infinity;
  for (let i = nodes[2 * node]; i < nodes[2 * node + 1]; i++) {
    for (let edge = 3 * items[i]; edge < 3 * items[i] + 3; edge++) {
      const x = vertices[2 * triangles[edge]];
      const y = vertices[2 * triangles[edge] + 1];
      if (x < minX) minX = x;
      if (x > maxX) maxX = x;
      if (y < minY) minY = y;
      if (y > maxY) maxY = y;
    }
  }
  boxes[4 * node] = minX;
  boxes[4 * node + 1] = minY;
  boxes[4 * node + 2] = maxX;
  boxes[4 * node + 3] = maxY;
}
