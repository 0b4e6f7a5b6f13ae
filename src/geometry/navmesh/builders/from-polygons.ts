import { joinEdges } from '../../cdt/cdt.js';
import { restoreDelaunay } from '../../cdt/flip.js';
import { triangleOf } from '../../primitives/half-edges.js';
import { assembleNavMesh } from '../assemble.js';
import type { MeshParts, NavMesh } from '../mesh.js';
import { type Drawing, Kind, readDrawing } from './drawing.js';
import { countSparingHoles } from './islands.js';
import { createOverlay, findFaces, type Overlay } from './overlay.js';
import { extractParts } from './parts.js';
import type { Polygons } from './polygons.js';

/**
 * Builds the mesh of a map as drawn: the union of the perimeters, less holes and obstacles, with walls and typed
 * areas. Points and edges that only rounding sets apart are joined. A ring with no area is ignored.
 * @throws NavError `INVALID_ARGUMENT`; `LIMIT_EXCEEDED` past 16,777,216 points, 2,097,152 crossings, or
 * rings about 8,000 deep.
 */
export function navMeshFromPolygons(polygons: Polygons): NavMesh {
  return assembleNavMesh(partsFromPolygons(polygons));
}

export function partsFromPolygons(polygons: Polygons): MeshParts {
  const drawing = readDrawing(polygons);
  const overlay = createOverlay(drawing);
  const { cdt, kindBits } = overlay;
  const faces = findFaces(overlay);
  const sparingHoles = countSparingHoles(overlay, faces);
  const zones = faces.map(({ rings }) => zoneUnder(rings, drawing, sparingHoles));
  for (let tri = 0; tri < cdt.triangleCount; tri++) cdt.zones[tri] = zones[cdt.zones[tri]];
  freeSeams(overlay);
  return extractParts(cdt, (label, hasFloorBehind) => markerOf(kindBits[label], hasFloorBehind));
}

/** 0 where these rings leave no floor, else the area type plus 1. */
function zoneUnder(rings: readonly number[], { kinds, types }: Drawing, sparingHoles: Int32Array): number {
  let holes = 0;
  let mostSpared = -1;
  let type = 0;
  for (const ring of rings) {
    if (kinds[ring] === Kind.Obstacle) return 0;
    if (kinds[ring] === Kind.Perimeter) mostSpared = Math.max(mostSpared, sparingHoles[ring]);
    else if (kinds[ring] === Kind.Hole) holes++;
    else type = types[ring];
  }
  // The holes that spare a perimeter cover all of it, so equal counts mean that no other hole is here.
  return mostSpared === holes ? type + 1 : 0;
}

/** Frees the edges that ended up with the same floor on both sides, as where perimeters overlap. */
function freeSeams({ cdt, kindBits }: Overlay): void {
  const { labels, twins, zones } = cdt;
  for (let edge = 0; edge < 3 * cdt.triangleCount; edge++) {
    const zone = zones[triangleOf(edge)];
    if (labels[edge] === 0 || zone === 0 || zone !== zones[triangleOf(twins[edge])]) continue;
    if (markerOf(kindBits[labels[edge]], true) !== 0) continue;
    joinEdges(cdt, edge, twins[edge], 0);
    cdt.suspects.push(edge);
  }
  restoreDelaunay(cdt);
}

function markerOf(kindBits: number, hasFloorBehind: boolean): number {
  const wallBit = 1 << Kind.Wall;
  const bits = kindBits & (hasFloorBehind ? wallBit : ~wallBit);
  return bits === 0 ? 0 : 31 - Math.clz32(bits & -bits);
}
