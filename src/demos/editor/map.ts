// One map in the editor: its drawing, its mesh and its path.
import { type Box, type NavMesh, navMeshFromPolygons } from 'bitnav';
import { boxAround, boxOf, boxRing } from '../shared/points.js';
import { type Drawing, type Shape, toPolygons } from './drawing.js';
import type { Route } from './route.js';

export interface EditorMap {
  name: string;
  /** What the camera fits: the extent of the drawing when it was opened. */
  readonly extent: Box;
  /** The drawing as a file, the sample or Clear gave it, which can be had again. Null if that is not known. */
  original: Drawing | null;
  drawing: Drawing;
  /** The shape being drawn. */
  draft: Shape | null;
  mesh: NavMesh;
  /** The drawing that the mesh was made from. */
  built: Drawing;
  route: Route;
}

/** Throws if the drawing cannot be built. */
export function createMap(name: string, drawing: Drawing, routeOn: (mesh: NavMesh) => Route): EditorMap {
  const mesh = meshOf(drawing);
  const extent = extentOf(drawing);
  return { name, extent, original: drawing, drawing, draft: null, mesh, built: drawing, route: routeOn(mesh) };
}

export function rebuild(map: EditorMap): void {
  if (map.built === map.drawing) return;
  map.mesh = meshOf(map.drawing);
  map.built = map.drawing;
}

export function changeRoute(map: EditorMap, change: Partial<Route>): void {
  map.route = { ...map.route, ...change };
}

/** Whether the map holds work that exists nowhere else. */
export function isEdited({ drawing, original, draft }: EditorMap): boolean {
  return drawing !== original || draft !== null;
}

/** A floor's bounds and area. They tell a map's own export, in either format, from other maps. */
export function fingerprintOf({ bounds, areas }: NavMesh): string {
  const area = areas.reduce((sum, part) => sum + part, 0);
  return [bounds.minX, bounds.minY, bounds.maxX, bounds.maxY, area.toPrecision(9)].join();
}

function meshOf(drawing: Drawing): NavMesh {
  return drawing.imported ?? navMeshFromPolygons(toPolygons(drawing));
}

function extentOf({ shapes, imported }: Drawing): Box {
  const points = imported ? boxRing(imported.bounds) : shapes.flatMap((shape) => shape.points);
  return points.length > 0 ? boxAround(points) : boxOf(0, 0, 100, 70);
}
