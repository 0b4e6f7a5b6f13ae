// The plane that a live mesh starts from: the walls and borders of a built mesh.
import { createWeave, weaveSegments } from '../../cdt/crossings.js';
import { createPlane, insertPoints, type Plane } from '../../cdt/plane.js';
import { toleranceAt } from '../../cdt/tolerance.js';
import { packTriangles, settleZones } from '../../cdt/zones.js';
import { nextEdge, triangleOf } from '../../primitives/half-edges.js';
import type { Box } from '../../primitives/point.js';
import { clearSlots, createSlotSet } from '../../primitives/slot-set.js';
import { WallMarker } from '../builders/polygons.js';
import { acrossWall, type MeshParts, RIM } from '../mesh.js';
import { Bits, createCovers, crossLabel, mergeLabels } from './covers.js';
import { REACH, type Site } from './state.js';

/** @param loaded The ground that a grid's cells cover. */
export function createBasePlane(site: Site, parts: MeshParts, loaded: Box | null): Plane {
  const { vertices, triangles } = parts;
  const points: number[] = [];
  const pointOf = new Int32Array(vertices.length / 2).fill(-1);
  const ends: number[] = [];
  const labels: number[] = [];
  const addEnd = (vertex: number) => {
    if (pointOf[vertex] < 0) pointOf[vertex] = points.push(vertices[2 * vertex], vertices[2 * vertex + 1]) / 2 - 1;
    ends.push(pointOf[vertex]);
  };
  for (let edge = 0; edge < triangles.length; edge++) {
    const label = labelOf(parts, edge) & (site.grid ? Bits.Base : ~0);
    if (label === 0) continue;
    labels.push(label);
    addEnd(triangles[edge]);
    addEnd(triangles[nextEdge(edge)]);
  }
  if (loaded !== null) {
    const { minX, minY, maxX, maxY } = loaded;
    const first = points.push(minX, minY, maxX, minY, maxX, maxY, minX, maxY) / 2 - 4;
    for (let side = 0; side < 4; side++) {
      labels.push(Bits.Loaded);
      ends.push(first + side, first + ((side + 1) % 4));
    }
  }

  const plane = createPlane(site.x, site.y, REACH * site.unit, false);
  const covers = createCovers();
  const weld = toleranceAt(site.magnitude, site.unit);
  const vertexOf = insertPoints(plane, 0, new Float64Array(points), weld);
  const weave = createWeave(plane, (one, other) => mergeLabels(covers, one, other), weld, 0);
  weaveSegments(
    weave,
    new Int32Array(ends).map((point) => vertexOf[point]),
    (segment) => labels[segment],
  );
  settleZones(plane, (zone, label) => crossLabel(covers, zone, label), createSlotSet());
  packTriangles(plane, Bits.Value);
  clearSlots(plane.upkeep.moved);
  return plane;
}

/** 0 for an edge that parts nothing, and for the second half of any edge. */
function labelOf({ twins, markers, areaTypes }: MeshParts, edge: number): number {
  const twin = twins[edge] < RIM ? acrossWall(twins[edge]) : twins[edge];
  if (twin > edge) return 0;
  const change = (areaTypes[triangleOf(edge)] + 1) ^ (twin === RIM ? 0 : areaTypes[triangleOf(twin)] + 1);
  // A mesh from a file may have any tags.
  const marker = twins[edge] >= 0 ? 0 : markers[edge] & 7 || WallMarker.wall;
  return change | (marker << Bits.MarkerShift);
}
