import { createField } from '../../grid/field.js';
import { type Grid, readGrid } from '../../grid/grid.js';
import { type GridOptions, placeCorners, readGridOptions } from '../../grid/options.js';
import { reshapeOutline } from '../../grid/reshape.js';
import { type Outline, traceOutline } from '../../grid/trace.js';
import type { Point } from '../../primitives/point.js';
import type { Area } from './polygons.js';

/** A grid's floor, ready for `navMeshFromPolygons`. */
export interface GridPolygons {
  /** One for each 4-connected piece of floor, islands included, with positive area. */
  perimeters: Point[][];
  /** With negative area. A ring may touch itself or another at a corner. */
  holes: Point[][];
  /** Outer before inner. A gap in a typed area is an area of type 0. */
  areas: Area[];
}

/**
 * Traces a grid's floor and area types.
 * @throws NavError `INVALID_ARGUMENT`; `LIMIT_EXCEEDED` for an outline of more than 16,777,216 corners.
 */
export function gridToPolygons(grid: Grid, options: GridOptions = {}): GridPolygons {
  const checked = readGrid(grid, 'grid');
  const settings = readGridOptions(checked, options);
  const field = createField(checked, settings);
  const outline = reshapeOutline(traceOutline(field), field, settings);
  placeCorners(outline.coords, settings);
  const { areas, types } = outline;
  const rings = Array.from(types.keys());
  const pointsOf = (ring: number) => readRing(outline, ring);
  return {
    perimeters: rings.filter((ring) => types[ring] === 0 && areas[ring] > 0).map(pointsOf),
    holes: rings.filter((ring) => types[ring] === 0 && areas[ring] < 0).map(pointsOf),
    areas: rings
      .filter((ring) => types[ring] > 0)
      .sort((one, other) => Math.abs(areas[other]) - Math.abs(areas[one]) || areas[one] - areas[other])
      .map((ring) => ({ ring: pointsOf(ring), type: areas[ring] > 0 ? types[ring] : 0 })),
  };
}

function readRing({ coords, starts }: Outline, ring: number): Point[] {
  const points: Point[] = [];
  for (let i = starts[ring]; i < starts[ring + 1]; i++) points.push({ x: coords[2 * i], y: coords[2 * i + 1] });
  return points;
}
