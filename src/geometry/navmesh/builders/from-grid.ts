import { type Cdt, Frame } from '../../cdt/cdt.js';
import { createDelaunay } from '../../cdt/delaunay.js';
import { insertSegment } from '../../cdt/segment.js';
import { createField, type Field } from '../../grid/field.js';
import { type Grid, readGrid } from '../../grid/grid.js';
import { type GridOptions, placeCorners, readGridOptions } from '../../grid/options.js';
import { isCutAway, reshapeOutline } from '../../grid/reshape.js';
import { type Outline, traceOutline } from '../../grid/trace.js';
import { inCircleWhole } from '../../primitives/predicates.js';
import { assembleNavMesh } from '../assemble.js';
import type { MeshParts, NavMesh } from '../mesh.js';
import { extractParts } from './parts.js';
import { WallMarker } from './polygons.js';

/** The label of a border between area types. It is above every marker, so a wall on the same edge wins. */
const AREA_BORDER = 255;

/**
 * Builds the mesh of a grid's floor, with its exact outline unless the options say otherwise. Cells that touch only
 * at a corner are not connected, and a grid with no floor gives an empty mesh.
 * @throws NavError `INVALID_ARGUMENT`; `LIMIT_EXCEEDED` for an outline of more than 16,777,216 corners.
 */
export function navMeshFromGrid(grid: Grid, options: GridOptions = {}): NavMesh {
  const checked = readGrid(grid, 'grid');
  return assembleNavMesh(partsFromGrid(checked, readGridOptions(checked, options)));
}

export function partsFromGrid(grid: Grid, settings: Required<GridOptions>): MeshParts {
  const field = createField(grid, settings);
  // Triangulated in whole cell corners, where every test is exact and cheap, and only then scaled.
  const cdt = triangulateOutline(reshapeOutline(traceOutline(field), field, settings));
  readZones(cdt, field, settings.smooth);
  const parts = extractParts(cdt, markerOf);
  placeCorners(parts.vertices, settings);
  return parts;
}

function markerOf(label: number): number {
  return label === AREA_BORDER ? 0 : label;
}

function triangulateOutline({ coords, cornerCount, starts, areas, types }: Outline): Cdt {
  const { cdt, vertexOf } = createDelaunay(coords.subarray(0, 2 * cornerCount), inCircleWhole);
  for (let ring = 0; ring < types.length; ring++) {
    const label = types[ring] > 0 ? AREA_BORDER : areas[ring] > 0 ? WallMarker.perimeter : WallMarker.hole;
    for (let to = starts[ring], from = starts[ring + 1] - 1; to < starts[ring + 1]; from = to++) {
      insertSegment(cdt, vertexOf[from], vertexOf[to], label, Math.min);
    }
  }
  return cdt;
}

/** No triangle crosses a border, so the cell under its centroid speaks for all of it. */
function readZones(cdt: Cdt, field: Field, isSmoothed: boolean): void {
  const { coords, corners, zones } = cdt;
  for (let tri = 0; tri < cdt.triangleCount; tri++) {
    const a = 2 * corners[3 * tri];
    const b = 2 * corners[3 * tri + 1];
    const c = 2 * corners[3 * tri + 2];
    if (a < 2 * Frame.VertexCount || b < 2 * Frame.VertexCount || c < 2 * Frame.VertexCount) continue;
    const thirdsX = (coords[a] + coords[b] + coords[c]) | 0;
    const thirdsY = (coords[a + 1] + coords[b + 1] + coords[c + 1]) | 0;
    const cell = (((thirdsY / 3) | 0) + 1) * field.stride + ((thirdsX / 3) | 0) + 1;
    zones[tri] = isSmoothed && isCutAway(field, cell, thirdsX % 3, thirdsY % 3) ? 0 : field.cells[cell];
  }
}
