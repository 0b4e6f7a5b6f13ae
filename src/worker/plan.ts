// A snapshot as it crosses threads: checked, copied, and in typed arrays, which clone far faster than point objects.
import { type Grid, readGrid } from '../geometry/grid/grid.js';
import { type GridOptions, readGridOptions } from '../geometry/grid/options.js';
import { type Drawing, Kind, readDrawing } from '../geometry/navmesh/builders/drawing.js';
import { navMeshFromGrid } from '../geometry/navmesh/builders/from-grid.js';
import { navMeshFromPolygons } from '../geometry/navmesh/builders/from-polygons.js';
import { gridToPolygons } from '../geometry/navmesh/builders/grid-to-polygons.js';
import type { Polygons } from '../geometry/navmesh/builders/polygons.js';
import type { MapSnapshot } from '../geometry/navmesh/builders/snapshot.js';
import { checkLink, type Link, withLinks } from '../geometry/navmesh/links.js';
import type { NavMesh } from '../geometry/navmesh/mesh.js';
import { checkArray, checkObject } from '../geometry/primitives/checks.js';
import { type Costs, checkCosts } from '../geometry/primitives/costs.js';
import { NavError } from '../geometry/primitives/errors.js';
import type { Point } from '../geometry/primitives/point.js';

export interface Plan {
  readonly base: { grid: Grid; options: GridOptions } | Drawing;
  /** The snapshot's obstacles and areas. */
  readonly overlay: Drawing;
  readonly links: Link[];
  readonly costProfiles: number[][];
}

export function createPlan(snapshot: MapSnapshot): Plan {
  checkObject(snapshot, 'snapshot');
  const { obstacles, areas, links = [], costProfiles = [] } = snapshot;
  checkArray(links, 'links');
  checkArray(costProfiles, 'costProfiles');
  return {
    base: copyBase(snapshot),
    overlay: readDrawing({ perimeters: [], obstacles, areas }),
    links: Array.from(links, copyLink),
    costProfiles: Array.from(costProfiles, copyCosts),
  };
}

function copyBase({ grid, polygons, options = {} }: MapSnapshot): Plan['base'] {
  if (polygons !== undefined && grid === undefined) return readDrawing(polygons);
  if (polygons !== undefined || grid === undefined) {
    throw new NavError('INVALID_ARGUMENT', 'A snapshot must have `grid` or `polygons`, and not both.');
  }
  const { width, height, cells } = readGrid(grid, 'grid');
  const settings = readGridOptions(grid, options);
  return {
    grid: { width, height, cells: new Uint8Array(cells) },
    options: { ...settings, origin: copyPoint(settings.origin) },
  };
}

function copyPoint({ x, y, z }: Point): Point {
  return { x, y, z };
}

function copyLink(link: Link, k: number): Link {
  checkLink(link, `links[${k}]`);
  return { from: copyPoint(link.from), to: copyPoint(link.to), cost: link.cost, twoWay: link.twoWay };
}

function copyCosts(costs: Costs, i: number): number[] {
  checkCosts(costs, `costProfiles[${i}]`);
  return Array.from(costs, (price) => price ?? 1);
}

export function buildPlan(plan: Plan): NavMesh {
  return withLinks(buildFloor(plan), plan.links);
}

function buildFloor({ base, overlay }: Plan): NavMesh {
  if ('grid' in base && overlay.kinds.length === 0) return navMeshFromGrid(base.grid, base.options);
  const map: Polygons = 'grid' in base ? gridToPolygons(base.grid, base.options) : toPolygons(base);
  const { obstacles, areas } = toPolygons(overlay);
  return navMeshFromPolygons({
    ...map,
    obstacles: (map.obstacles ?? []).concat(obstacles),
    areas: (map.areas ?? []).concat(areas),
  });
}

function toPolygons({ points, starts, kinds, types }: Drawing): Required<Polygons> {
  const strokeAt = (stroke: number) => {
    const ring: Point[] = [];
    for (let i = starts[stroke]; i < starts[stroke + 1]; i++) ring.push({ x: points[2 * i], y: points[2 * i + 1] });
    return ring;
  };
  const allOf = (kind: Kind) => Array.from(kinds.keys()).filter((stroke) => kinds[stroke] === kind);
  return {
    perimeters: allOf(Kind.Perimeter).map(strokeAt),
    holes: allOf(Kind.Hole).map(strokeAt),
    walls: allOf(Kind.Wall).map(strokeAt),
    obstacles: allOf(Kind.Obstacle).map(strokeAt),
    areas: allOf(Kind.Area).map((stroke) => ({ ring: strokeAt(stroke), type: types[stroke] })),
  };
}
