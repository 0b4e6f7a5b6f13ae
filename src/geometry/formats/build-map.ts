import { triangulate } from '../cdt/triangulate.js';
import type { TriangulateOptions } from '../cdt/types.js';
import { navMeshFromGrid } from '../navmesh/builders/from-grid.js';
import { navMeshFromPolygons } from '../navmesh/builders/from-polygons.js';
import { checkNavMesh } from '../navmesh/check.js';
import type { NavMesh } from '../navmesh/mesh.js';
import { navMeshFromTriangles, type Surface } from '../navmesh/surfaces/from-triangles.js';
import type { WeldOptions } from '../navmesh/surfaces/weld.js';
import { checkObject, refuse } from '../primitives/checks.js';
import { NavError } from '../primitives/errors.js';
import type { MapFile } from './read-map.js';
import { meshFromElements, meshFromTriangulation } from './triangle/to-mesh.js';

/** `up` and `weld` are for OBJ and glTF; the others are for `.poly` and `.node`. */
export interface BuildMapOptions extends TriangulateOptions, WeldOptions, Pick<Surface, 'up'> {}

/**
 * Makes a mesh of what {@link readMap} gave, with the builder that suits it. In Triangle's files every segment is a
 * wall, and a region's attribute is its area type if it is a whole number from 0 to 254.
 *
 * @throws NavError as that builder does; `LIMIT_EXCEEDED` if refinement stops short.
 */
export function buildMap(map: MapFile, options: BuildMapOptions = {}): NavMesh {
  checkObject(map, 'map');
  checkObject(options, 'options');
  switch (map.format) {
    case 'navmesh':
      checkNavMesh(map.mesh, 'map.mesh');
      return map.mesh;
    case 'grid':
    case 'ldtk':
      return navMeshFromGrid(map.grid, map.options);
    case 'fixture':
    case 'tiled':
      return navMeshFromPolygons(map.polygons);
    case 'obj':
    case 'gltf':
      return navMeshFromTriangles({ ...map.surface, up: options.up }, { weld: options.weld });
    case 'poly': {
      const triangulation = triangulate(map.poly, options);
      if (triangulation.status === 'complete') return meshFromTriangulation(triangulation);
      throw new NavError('LIMIT_EXCEEDED', 'Refinement ran out of points; ask for a smaller angle or a larger area.');
    }
    case 'ele':
      return meshFromElements(map.elements);
    default:
      return refuse('map', map, 'what readMap returns');
  }
}
