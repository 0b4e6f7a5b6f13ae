// Visitors are plain functions with a context, so that a query makes no closure.
import type { Box } from '../primitives/point.js';
import type { Bvh } from './bvh.js';

/** A disc that a search for the nearest item shrinks as it goes. */
export interface Reach {
  x: number;
  y: number;
  distSq: number;
}

/** Visits each item of each leaf that meets the box, until `visit` returns true. */
export function visitBox<Context>(
  { boxes, nodes, items }: Bvh,
  { minX, minY, maxX, maxY }: Box,
  visit: (context: Context, item: number) => boolean,
  context: Context,
): void {
  if (nodes.length === 0) return;
  const stack = [0];
  for (let size = 1; size > 0; ) {
    const node = stack[--size];
    const at = 4 * node;
    if (maxX < boxes[at] || maxY < boxes[at + 1] || minX > boxes[at + 2] || minY > boxes[at + 3]) continue;
    const first = nodes[2 * node];
    const end = nodes[2 * node + 1];
    if (end === 0) {
      stack[size++] = first + 1;
      stack[size++] = first;
    }
    for (let i = first; i < end; i++) if (visit(context, items[i])) return;
  }
}

/** Visits each item of each leaf within reach, near leaves first. `visit` lowers `reach.distSq` to prune the rest. */
export function visitNearest<Context>(
  { boxes, nodes, items }: Bvh,
  reach: Reach,
  visit: (context: Context, item: number) => void,
  context: Context,
): void {
  if (nodes.length === 0) return;
  const stack = [0];
  for (let size = 1; size > 0; ) {
    const node = stack[--size];
    if (gapSq(boxes, node, reach) > reach.distSq) continue;
    const first = nodes[2 * node];
    const end = nodes[2 * node + 1];
    if (end === 0) {
      const nearer = gapSq(boxes, first + 1, reach) < gapSq(boxes, first, reach) ? 1 : 0;
      stack[size++] = first + 1 - nearer;
      stack[size++] = first + nearer;
    }
    for (let i = first; i < end; i++) visit(context, items[i]);
  }
}

/** Visits each item of each leaf that may lie within `margin` of the segment from (x, y) to (x + dx, y + dy). */
export function visitLine(
  { boxes, nodes, items }: Bvh,
  x: number,
  y: number,
  dx: number,
  dy: number,
  margin: number,
  visit: (item: number) => void,
): void {
  if (nodes.length === 0) return;
  const stack = [0];
  for (let size = 1; size > 0; ) {
    const node = stack[--size];
    const minX = boxes[4 * node] - x - margin;
    const minY = boxes[4 * node + 1] - y - margin;
    const maxX = boxes[4 * node + 2] - x + margin;
    const maxY = boxes[4 * node + 3] - y + margin;
    if (minX > Math.max(0, dx) || minY > Math.max(0, dy) || maxX < Math.min(0, dx) || maxY < Math.min(0, dy)) continue;
    if (Math.min(dx * minY, dx * maxY) > Math.max(dy * minX, dy * maxX)) continue; // wholly to the left
    if (Math.max(dx * minY, dx * maxY) < Math.min(dy * minX, dy * maxX)) continue; // wholly to the right
    const first = nodes[2 * node];
    const end = nodes[2 * node + 1];
    if (end === 0) {
      stack[size++] = first + 1;
      stack[size++] = first;
    }
    for (let i = first; i < end; i++) visit(items[i]);
  }
}

function gapSq(boxes: Float64Array, node: number, { x, y }: Reach): number {
  const dx = Math.max(boxes[4 * node] - x, 0, x - boxes[4 * node + 2]);
  const dy = Math.max(boxes[4 * node + 1] - y, 0, y - boxes[4 * node + 3]);
  return dx * dx + dy * dy;
}
