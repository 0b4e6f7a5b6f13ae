// In a plane, the label of an edge says how the zone changes across it, and the zone at the frame is 0. So zones follow
// from the edges crossed, never from coordinates, and rounding cannot put a sliver on the wrong side.
import { triangleOf } from '../primitives/half-edges.js';
import { addSlot, clearSlots, hasSlot, type SlotSet } from '../primitives/slot-set.js';
import { Frame, headOf, nextSpoke } from './cdt.js';
import { isInUse, type Plane } from './plane.js';

/** The zone on the far side of a fixed edge. */
export type CrossEdge = (zone: number, label: number) => number;

/** Works out the zones of the touched triangles, and touches any other whose zone has changed. */
export function settleZones(plane: Plane, cross: CrossEdge, settled: SlotSet): void {
  const { coords, corners } = plane;
  const touched = plane.upkeep.touched.items;
  const leftOf = (tri: number) => coords[2 * corners[leftmostEdge(plane, tri)]];
  clearSlots(settled);
  // Nothing left of the leftmost touched triangle has changed. Most edits are of one piece, and need no sorting.
  let first = -1;
  let least = Infinity;
  for (const tri of touched) {
    if (!isInUse(plane, tri)) continue;
    const left = leftOf(tri);
    if (left >= least) continue;
    first = tri;
    least = left;
  }
  if (first >= 0) settleFromLeft(plane, first, cross, settled);
  const rest = touched.filter((tri) => !hasSlot(settled, tri) && isInUse(plane, tri));
  for (const tri of rest.sort((one, other) => leftOf(one) - leftOf(other))) {
    if (!hasSlot(settled, tri)) settleFromLeft(plane, tri, cross, settled);
  }
}

function leftmostEdge({ coords, corners }: Plane, tri: number): number {
  const edge = coords[2 * corners[3 * tri + 1]] < coords[2 * corners[3 * tri]] ? 3 * tri + 1 : 3 * tri;
  return coords[2 * corners[3 * tri + 2]] < coords[2 * corners[edge]] ? 3 * tri + 2 : edge;
}

function settleFromLeft(plane: Plane, first: number, cross: CrossEdge, settled: SlotSet): void {
  const { twins, labels, zones } = plane;
  const { touched } = plane.upkeep;
  zones[first] = zoneFromLeft(plane, leftmostEdge(plane, first), cross);
  addSlot(settled, first);
  for (let i = settled.items.length - 1; i < settled.items.length; i++) {
    const tri = settled.items[i];
    for (let edge = 3 * tri; edge < 3 * tri + 3; edge++) {
      const behind = triangleOf(twins[edge]);
      if (twins[edge] < 0 || hasSlot(settled, behind)) continue;
      const zone = labels[edge] === 0 ? zones[tri] : cross(zones[tri], labels[edge]);
      if (zone === zones[behind] && !hasSlot(touched, behind)) continue;
      zones[behind] = zone;
      addSlot(touched, behind);
      addSlot(settled, behind);
    }
  }
}

/** The zone of a half-edge's triangle, from that of one round the same vertex that reaches further left. */
function zoneFromLeft(plane: Plane, edge: number, cross: CrossEdge): number {
  const { coords, corners, labels } = plane;
  if (corners[edge] < Frame.VertexCount) return 0;
  let spoke = edge;
  while (coords[2 * headOf(plane, spoke)] >= coords[2 * corners[edge]]) spoke = nextSpoke(plane, spoke);
  let zone = plane.zones[triangleOf(spoke)];
  while (spoke !== edge) {
    spoke = nextSpoke(plane, spoke);
    if (labels[spoke] !== 0) zone = cross(zone, labels[spoke]);
  }
  return zone;
}

/**
 * Renumbers the triangles of a plane that has no free slot, and leaves it room to grow. Those with any of `floorBits`
 * in their zone come first, and near in space is near in number. All are left touched.
 */
export function packTriangles(plane: Plane, floorBits: number): void {
  const { corners, twins, labels, zones, triangleCount, vertexCount } = plane;
  const keyOf = (tri: number) =>
    Math.min(corners[3 * tri], corners[3 * tri + 1], corners[3 * tri + 2]) + (zones[tri] & floorBits ? 0 : vertexCount);
  const starts = new Int32Array(2 * vertexCount + 1);
  for (let tri = 0; tri < triangleCount; tri++) starts[keyOf(tri) + 1]++;
  for (let key = 1; key < starts.length; key++) starts[key] += starts[key - 1];
  const slotOf = new Int32Array(triangleCount).map((_, tri) => starts[keyOf(tri)]++);
  const movedEdge = (edge: number) => (edge < 0 ? edge : 3 * slotOf[triangleOf(edge)] + (edge % 3));

  const capacity = triangleCount + (triangleCount >> 2) + 1024;
  plane.corners = new Int32Array(3 * capacity);
  plane.twins = new Int32Array(3 * capacity);
  plane.labels = new Int32Array(3 * capacity);
  plane.zones = new Int32Array(capacity);
  for (let edge = 0; edge < 3 * triangleCount; edge++) {
    const moved = movedEdge(edge);
    plane.corners[moved] = corners[edge];
    plane.twins[moved] = movedEdge(twins[edge]);
    plane.labels[moved] = labels[edge];
    plane.edgeAt[corners[edge]] = moved;
  }
  clearSlots(plane.upkeep.touched);
  for (let tri = 0; tri < triangleCount; tri++) {
    plane.zones[slotOf[tri]] = zones[tri];
    addSlot(plane.upkeep.touched, tri);
  }
}
