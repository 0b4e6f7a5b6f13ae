// A wall can make or spoil a corner's bottleneck only if some empty disc touches both. The corner then belongs to a
// triangle whose circle meets the wall, and such triangles are joined to the wall by others like them.
import { headOf } from '../../../cdt/cdt.js';
import type { Plane } from '../../../cdt/plane.js';
import { triangleOf } from '../../../primitives/half-edges.js';
import { segmentDistSq } from '../../../primitives/segment.js';
import { addSlot, clearSlots, hasSlot } from '../../../primitives/slot-set.js';
import type { LiveGraph } from './live-graph.js';

/** Doubting too many corners costs only time. */
const CIRCLE_SLACK = 1 + 1e-6;

/** Doubts the vertices that may have a bottleneck near a wall, given as its pieces with the floor on their left. */
export function doubtNeighbours({ plane, doubted, seen }: LiveGraph, pieces: readonly number[]): void {
  const { corners, twins, labels } = plane;
  const from = corners[pieces[0]];
  const to = headOf(plane, pieces[pieces.length - 1]);
  clearSlots(seen);
  for (const piece of pieces) addSlot(seen, triangleOf(piece));
  for (const tri of seen.items) {
    for (let edge = 3 * tri; edge < 3 * tri + 3; edge++) {
      addSlot(doubted, corners[edge]);
      const behind = triangleOf(twins[edge]);
      if (labels[edge] === 0 && !hasSlot(seen, behind) && circleMeets(plane, behind, from, to)) addSlot(seen, behind);
    }
  }
}

function circleMeets({ coords, corners }: Plane, tri: number, from: number, to: number): boolean {
  const x = coords[2 * corners[3 * tri]];
  const y = coords[2 * corners[3 * tri] + 1];
  const bx = coords[2 * corners[3 * tri + 1]] - x;
  const by = coords[2 * corners[3 * tri + 1] + 1] - y;
  const cx = coords[2 * corners[3 * tri + 2]] - x;
  const cy = coords[2 * corners[3 * tri + 2] + 1] - y;
  const scale = 0.5 / (bx * cy - by * cx);
  const centreX = (cy * (bx * bx + by * by) - by * (cx * cx + cy * cy)) * scale;
  const centreY = (bx * (cx * cx + cy * cy) - cx * (bx * bx + by * by)) * scale;
  const ax = coords[2 * from] - x;
  const ay = coords[2 * from + 1] - y;
  const distSq = segmentDistSq(centreX, centreY, ax, ay, coords[2 * to] - x, coords[2 * to + 1] - y);
  return !(distSq > CIRCLE_SLACK * (centreX * centreX + centreY * centreY));
}
