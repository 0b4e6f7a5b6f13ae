import type { Plane } from '../../cdt/plane.js';
import { readGrid } from '../../grid/grid.js';
import { readGridOptions } from '../../grid/options.js';
import { checkObject } from '../../primitives/checks.js';
import { NavError } from '../../primitives/errors.js';
import { createSlotSet } from '../../primitives/slot-set.js';
import { findBounds, magnitudeOf } from '../assemble.js';
import { Kind, readDrawing } from '../builders/drawing.js';
import { partsFromGrid } from '../builders/from-grid.js';
import { partsFromPolygons } from '../builders/from-polygons.js';
import type { MapSnapshot } from '../builders/snapshot.js';
import { recordEdit } from '../edits.js';
import { checkLinks, type Link, locateLinks } from '../links.js';
import type { LiveMesh, MeshParts } from '../mesh.js';
import { createBasePlane } from './base.js';
import { checkLive } from './check.js';
import { SOLID } from './covers.js';
import { checkReach } from './draw.js';
import { LiveFloor } from './live-floor.js';
import { publishTouched } from './publish.js';
import { drawShape } from './shapes.js';
import type { Live, Origin, Site } from './state.js';
import { boxOfCells } from './window.js';

/** A map of polygons has this many units from side to side. */
const UNITS_ACROSS = 1024;

/**
 * A mesh of a grid or of polygons that `setCells`, `addShape` and the like change in place. It copies the map. The
 * map's `obstacles` and then its `areas` become shapes, with ids from 1.
 * @throws NavError `INVALID_ARGUMENT`; `LIMIT_EXCEEDED` as for the builders.
 */
export function createLiveMesh(map: Omit<MapSnapshot, 'costProfiles'>): LiveMesh {
  checkObject(map, 'map');
  const { obstacles, areas, links = [] } = map;
  const { points, starts, kinds, types } = readDrawing({ perimeters: [], obstacles, areas });
  checkLinks(links);
  const live = createBase(map);
  kinds.forEach((kind, stroke) => {
    const ring = points.subarray(2 * starts[stroke], 2 * starts[stroke + 1]);
    checkReach(live, findBounds(ring), 'An obstacle or area');
    drawShape(live, ring, kind === Kind.Area ? types[stroke] : SOLID);
  });
  if (links.length > 0) setLinks(live, links);
  live.graphWithout(null);
  return live;
}

function createBase({ grid, options = {}, polygons }: MapSnapshot): Live {
  if (polygons !== undefined && grid === undefined) return liveFromParts(partsFromPolygons(polygons));
  if (polygons !== undefined || grid === undefined) {
    throw new NavError('INVALID_ARGUMENT', 'A map must have `grid` or `polygons`, and not both.');
  }
  const checked = readGrid(grid, 'grid');
  const settings = readGridOptions(checked, options);
  const place = { x: settings.origin.x, y: settings.origin.y, unit: settings.cellSize, magnitude: 0, grid: settings };
  const loaded = boxOfCells(place, { x: 0, y: 0, width: checked.width, height: checked.height });
  const site = { ...place, magnitude: magnitudeOf(loaded) };
  return liveFromPlane(
    site,
    createBasePlane(site, partsFromGrid(checked, settings), checked.cells.length ? loaded : null),
  );
}

/** The parts must be flat. */
export function liveFromParts(parts: MeshParts): Live {
  const bounds = findBounds(parts.vertices);
  const unit = (Math.max(bounds.maxX - bounds.minX, bounds.maxY - bounds.minY) || UNITS_ACROSS) / UNITS_ACROSS;
  const site = { x: bounds.minX, y: bounds.minY, unit, magnitude: magnitudeOf(bounds), grid: null };
  return liveFromPlane(site, createBasePlane(site, parts, null));
}

/** Every triangle of the plane must be touched. */
function liveFromPlane(site: Site, plane: Plane): Live {
  const changes = { triangles: createSlotSet(), vertices: createSlotSet() };
  const live = new LiveFloor(site, plane, { plane: copyArrays(plane), ...changes, fingerprint: null, saved: null });
  publishTouched(live);
  return live;
}

function copyArrays(plane: Plane): Origin['plane'] {
  const { vertexCount, triangleCount } = plane;
  return {
    coords: plane.coords.slice(0, 2 * vertexCount),
    edgeAt: plane.edgeAt.slice(0, vertexCount),
    corners: plane.corners.slice(0, 3 * triangleCount),
    twins: plane.twins.slice(0, 3 * triangleCount),
    labels: plane.labels.slice(0, 3 * triangleCount),
    zones: plane.zones.slice(0, triangleCount),
  };
}

/**
 * Gives a live mesh these links in place of any that it had. One with an end off the floor is out of use until floor
 * appears there.
 * @throws NavError `INVALID_ARGUMENT`
 */
export function setLinks(live: LiveMesh, links: readonly Link[]): void {
  checkLive(live);
  checkLinks(links);
  live.links = locateLinks(live, links);
  const none = new Int32Array(0);
  recordEdit(live.edits, { slots: none, vertices: none, box: live.bounds, closes: true, opens: true });
}
