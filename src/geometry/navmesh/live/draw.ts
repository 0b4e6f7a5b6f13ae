// What all edits share: finding a place in the plane, drawing rings on it, and clearing away what is left over.
import { itemNear } from '../../bvh/live-bvh.js';
import { headOf, nextSpoke } from '../../cdt/cdt.js';
import { createWeave, detourSq, weaveSegment, weaveVertex } from '../../cdt/crossings.js';
import { restoreDelaunay } from '../../cdt/flip.js';
import { floodBox, insertPoints, isInUse, locatePoint, Vertex } from '../../cdt/plane.js';
import { removeVertex } from '../../cdt/remove-vertex.js';
import type { MergeLabels } from '../../cdt/segment.js';
import { toleranceAt } from '../../cdt/tolerance.js';
import { settleZones } from '../../cdt/zones.js';
import { NavError } from '../../primitives/errors.js';
import { triangleOf } from '../../primitives/half-edges.js';
import type { Box } from '../../primitives/point.js';
import { addSlot, clearSlots } from '../../primitives/slot-set.js';
import { magnitudeOf } from '../assemble.js';
import { Bits, crossLabel, mergeLabels } from './covers.js';
import { type Live, REACH } from './state.js';

/** A crossing may lie this many tolerances off its line and still be taken out, since it was measured from others. */
const STRAIGHT_TOLERANCES = 4;

export function checkReach({ site: { x, y, unit } }: Live, box: Box, name: string): void {
  const reach = REACH * unit;
  if (Math.max(x - box.minX, y - box.minY, box.maxX - x, box.maxY - y) <= reach) return;
  throw new NavError('LIMIT_EXCEEDED', `${name} lies more than ${reach} from (${x}, ${y}), this live mesh's limit.`);
}

/** How near two points must be to count as one. The magnitude is that of ground about to be added. */
export function weldDistanceOf({ site, bounds }: Live, magnitude = 0): number {
  return toleranceAt(Math.max(site.magnitude, magnitudeOf(bounds), magnitude), site.unit);
}

/** A half-edge of the triangle under a point. Unless the point is a vertex, it depends on the plane alone. */
function edgeUnder({ plane, bvh }: Live, x: number, y: number): number {
  const near = itemNear(bvh, x, y);
  const place = locatePoint(plane, isInUse(plane, near) ? 3 * near : plane.edgeAt[0], x, y);
  return place < 0 ? Math.min(~place, plane.twins[~place]) : 3 * triangleOf(place);
}

/** The triangles of the plane that meet a box, in rising order. */
export function trianglesMeeting(live: Live, box: Box): Int32Array {
  floodBox(live.plane, triangleOf(edgeUnder(live, box.minX, box.minY)), box, live.found);
  return new Int32Array(live.found.items).sort();
}

/** A point on the border of loaded ground counts as on it. */
export function isLoadedAt(live: Live, x: number, y: number): boolean {
  const { site, plane, tolerance, found } = live;
  if (site.grid === null) return true;
  if (Math.max(Math.abs(x - site.x), Math.abs(y - site.y)) > REACH * site.unit) return false;
  const box = { minX: x - tolerance, minY: y - tolerance, maxX: x + tolerance, maxY: y + tolerance };
  floodBox(plane, triangleOf(edgeUnder(live, x, y)), box, found);
  return found.items.some((tri) => plane.zones[tri] & Bits.Loaded);
}

/** Draws closed rings. Ring r has the x, y pairs from `starts[r]` up to `starts[r + 1]`. */
export function drawRings(live: Live, points: Float64Array, starts: readonly number[], label: number, weld: number) {
  const { plane } = live;
  const vertexOf = insertPoints(plane, edgeUnder(live, points[0], points[1]), points, weld);
  const weave = createWeave(plane, mergeOf(live), weld, 0);
  for (const vertex of vertexOf) weaveVertex(weave, vertex);
  for (let ring = 1; ring < starts.length; ring++) {
    for (let to = starts[ring - 1], from = starts[ring] - 1; to < starts[ring]; from = to++) {
      // The limit on crossings is checked beforehand: here it would leave half an edit.
      weave.cutCount = 0;
      weaveSegment(weave, vertexOf[from], vertexOf[to], label);
    }
  }
  settle(live);
}

function mergeOf({ covers }: Live): MergeLabels {
  return (one, other) => mergeLabels(covers, one, other);
}

export function settle({ plane, covers, found }: Live): void {
  settleZones(plane, (zone, label) => crossLabel(covers, zone, label), found);
}

/** Flips the edges that were freed, and removes each vertex of a touched triangle that no outline needs any more. */
export function tidy(live: Live, weld: number): void {
  const { plane, found } = live;
  restoreDelaunay(plane);
  clearSlots(found);
  for (const tri of plane.upkeep.touched.items) {
    if (isInUse(plane, tri)) for (let edge = 3 * tri; edge < 3 * tri + 3; edge++) addSlot(found, plane.corners[edge]);
  }
  // The points of a map of polygons stay, so that its walls can never drift.
  const firstLoose = live.site.grid ? Vertex.First : live.origin.plane.edgeAt.length;
  const merge = mergeOf(live);
  for (const vertex of found.items) {
    if (vertex >= firstLoose && isSpare(live, vertex, weld)) removeVertex(plane, vertex, merge);
  }
}

/** Whether a vertex is on no outline, or on a straight stretch of just one. */
function isSpare(live: Live, vertex: number, weld: number): boolean {
  const { plane } = live;
  const { labels, edgeAt } = plane;
  let one = -1;
  let other = -1;
  let spoke = edgeAt[vertex];
  do {
    if (labels[spoke] !== 0) {
      if (other >= 0) return false;
      if (one < 0) one = spoke;
      else other = spoke;
    }
    spoke = nextSpoke(plane, spoke);
  } while (spoke !== edgeAt[vertex]);
  if (one < 0) return true;
  if (other < 0 || labels[one] !== labels[other]) return false;
  const slack = STRAIGHT_TOLERANCES * weld;
  if (detourSq(plane, headOf(plane, one), vertex, headOf(plane, other)) > slack * slack) return false;
  return (labels[one] & Bits.Value) === 0 || !isKeptCellCorner(live, vertex, slack);
}

function isKeptCellCorner({ site, plane: { coords } }: Live, vertex: number, slack: number): boolean {
  const isOnLattice = (offset: number) => Math.abs(offset - Math.round(offset / site.unit) * site.unit) <= slack;
  if (!site.grid?.keepCollinear) return false;
  return isOnLattice(coords[2 * vertex] - site.x) && isOnLattice(coords[2 * vertex + 1] - site.y);
}
