// Ends an edit: copies what it touched from the plane to the arrays that queries read, and logs it.
import { insertItem, refitBvh, removeItem } from '../../bvh/live-bvh.js';
import { isInUse, touchNeighbours } from '../../cdt/plane.js';
import { resized } from '../../primitives/arrays.js';
import { triangleOf } from '../../primitives/half-edges.js';
import type { Box } from '../../primitives/point.js';
import { addSlot, clearSlots, hasSlot } from '../../primitives/slot-set.js';
import { magnitudeOf, measureTriangle, RELATIVE_TOLERANCE } from '../assemble.js';
import { WallMarker } from '../builders/polygons.js';
import { type Edit, recordEdit } from '../edits.js';
import { placeEnd } from '../links.js';
import { acrossWall, isVacant, RIM } from '../mesh.js';
import { Bits, floorIn } from './covers.js';
import type { Live } from './state.js';

export type Change = Pick<Edit, 'box' | 'closes' | 'opens'>;

export function publishEdit(live: Live, { box, closes, opens }: Change): void {
  const { plane, origin } = live;
  const { touched, moved } = plane.upkeep;
  touchNeighbours(plane);
  for (const vertex of moved.items) addSlot(origin.vertices, vertex);
  for (const tri of touched.items) {
    if (tri >= plane.triangleCount) continue;
    addSlot(origin.triangles, tri);
    for (let edge = 3 * tri; edge < 3 * tri + 3; edge++) addSlot(origin.vertices, plane.corners[edge]);
  }
  const vertices = new Int32Array(moved.items);
  const slots = publishTouched(live);
  for (const { pending } of live.graphs) for (const tri of slots) addSlot(pending, tri);
  if (live.links.count > 0) relocateLinks(live, slots, box);
  recordEdit(live.edits, { slots: new Int32Array(slots), vertices, box, closes, opens });
}

/** Returns the slots that changed. */
export function publishTouched(live: Live): number[] {
  const { touched, moved } = live.plane.upkeep;
  makeRoom(live);
  const slots = touched.items.filter((tri) => tri < live.triangleCount && publishTriangle(live, tri));
  clearSlots(touched);
  clearSlots(moved);
  refitBvh(live.bvh, live.vertices, live.triangles);
  const [minX, minY, maxX, maxY] = live.bvh.boxes[0] < Infinity ? live.bvh.boxes : [0, 0, 0, 0];
  live.bounds = { minX, minY, maxX, maxY };
  // It rises in steps, since the widths of discs, and so what is remembered about them, depend on it.
  let magnitude = live.site.magnitude || live.site.unit;
  while (magnitude < magnitudeOf(live.bounds)) magnitude *= 2;
  live.tolerance = RELATIVE_TOLERANCE * magnitude;
  return slots;
}

function makeRoom(live: Live): void {
  const capacity = live.plane.zones.length;
  live.vertices = live.plane.coords;
  if (capacity <= live.triangleCount) return;
  live.triangleCount = capacity;
  live.triangles = resized(live.triangles, 3 * capacity);
  live.twins = resized(live.twins, 3 * capacity, RIM);
  live.markers = resized(live.markers, 3 * capacity);
  live.areaTypes = resized(live.areaTypes, capacity);
  live.areas = resized(live.areas, capacity);
  live.centroids = resized(live.centroids, 2 * capacity);
}

/** Returns whether anything changed. */
function publishTriangle(live: Live, tri: number): boolean {
  const { plane, triangles, twins, markers, areaTypes } = live;
  const value = isInUse(plane, tri) ? floorIn(live.covers, plane.zones[tri]) : 0;
  const oldValue = isVacant(live, tri) ? 0 : areaTypes[tri] + 1;
  if (value === 0 && oldValue === 0) return false;
  let isReshaped = false;
  let isRejoined = false;
  for (let edge = 3 * tri; edge < 3 * tri + 3; edge++) {
    const corner = value === 0 ? 0 : plane.corners[edge];
    const marker = value === 0 || plane.labels[edge] === 0 ? 0 : markerOf(live, edge);
    const twin = value === 0 ? RIM : marker === 0 ? plane.twins[edge] : twinOfWall(live, edge);
    isReshaped ||= corner !== triangles[edge] || hasSlot(plane.upkeep.moved, corner);
    isRejoined ||= twin !== twins[edge] || marker !== markers[edge];
    triangles[edge] = corner;
    twins[edge] = twin;
    markers[edge] = marker;
  }
  if (isReshaped) {
    if (oldValue > 0) removeItem(live.bvh, tri);
    if (value > 0) insertItem(live.bvh, tri, live.vertices, triangles);
    measureTriangle(live, tri, live);
  }
  if (value !== oldValue) {
    areaTypes[tri] = Math.max(0, value - 1);
    if (oldValue > 0) countType(live, oldValue - 1, -1);
    if (value > 0) countType(live, value - 1, 1);
  }
  return isReshaped || isRejoined || value !== oldValue;
}

/** The marker of a fixed edge that has floor on its left, or 0 if it is open. */
function markerOf({ plane, covers }: Live, edge: number): number {
  const behind = plane.zones[triangleOf(plane.twins[edge])];
  const marker = (plane.labels[edge] & Bits.Marker) >> Bits.MarkerShift;
  if (floorIn(covers, behind) > 0) return marker;
  if (behind & Bits.Value) return WallMarker.obstacle;
  return marker || (behind & Bits.Loaded ? WallMarker.hole : WallMarker.perimeter);
}

function twinOfWall({ plane, covers }: Live, edge: number): number {
  const twin = plane.twins[edge];
  return floorIn(covers, plane.zones[triangleOf(twin)]) > 0 ? acrossWall(twin) : RIM;
}

function countType(live: Live, type: number, step: number): void {
  live.typeCounts[type] += step;
  if (live.typeCounts[type] === 0) live.types = live.types.filter((other) => other !== type);
  else if (live.typeCounts[type] === step) live.types = Uint8Array.of(...live.types, type).sort();
}

/** The links become a new object, so that whatever is remembered about them expires. */
function relocateLinks(live: Live, slots: readonly number[], edited: Box): void {
  const links = { ...live.links, triangles: live.links.triangles.slice() };
  const { minX, minY, maxX, maxY } = boxRound(live, slots, edited);
  for (let end = 0; end < 2 * links.count; end++) {
    const x = links.points[3 * end];
    const y = links.points[3 * end + 1];
    if (x >= minX && x <= maxX && y >= minY && y <= maxY) placeEnd(live, links, end, { x, y });
  }
  live.links = links;
}

function boxRound(live: Live, slots: readonly number[], { minX, minY, maxX, maxY }: Box): Box {
  const { vertices, triangles, tolerance } = live;
  for (const tri of slots) {
    if (isVacant(live, tri)) continue;
    for (let edge = 3 * tri; edge < 3 * tri + 3; edge++) {
      minX = Math.min(minX, vertices[2 * triangles[edge]]);
      maxX = Math.max(maxX, vertices[2 * triangles[edge]]);
      minY = Math.min(minY, vertices[2 * triangles[edge] + 1]);
      maxY = Math.max(maxY, vertices[2 * triangles[edge] + 1]);
    }
  }
  return { minX: minX - tolerance, minY: minY - tolerance, maxX: maxX + tolerance, maxY: maxY + tolerance };
}
