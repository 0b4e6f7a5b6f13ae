import { checkObject, show } from '../../primitives/checks.js';
import type { Ring } from '../../primitives/point.js';
import { checkFileSource } from '../files.js';
import type { Fixture } from '../fixture.js';
import { asString, type Field, get, itemsOf, rejectField } from '../json.js';
import { checkLimit, readText, type TextFile } from '../text.js';
import { dropBuriedFloor, outlineMap } from './floor.js';
import { readLattice } from './lattice.js';
import { EVERYTHING, emitLayer, type Selection, type TiledMap } from './layer-shapes.js';
import { type Layer, readLayers } from './layers.js';
import { findAreaTypes, findLayers, selectObstacles, type TiledOptions } from './selection.js';
import { MAX_POINTS } from './shapes.js';
import { createPalette } from './tilesets.js';
import { parseTiledFile } from './tmx.js';
import { readClasses } from './traits.js';

/**
 * Reads an orthogonal, isometric, staggered or hexagonal Tiled map, as TMX or JSON, into what
 * {@link navMeshFromPolygons} takes. Units are the pixels in which Tiled draws it, with y down. Polylines become thin
 * walls, and ellipses 24-sided rings that enclose them.
 *
 * @throws NavError `NOT_FOUND` for a missing layer, property or file, with the names that exist; `UNSUPPORTED` for
 * another orientation; `INVALID_FILE`, with the line; `LIMIT_EXCEEDED` past 2^25 tiles in a layer, 2^27 in all, or
 * 2,000,000 points in the result.
 */
export function parseTiled(file: TextFile, options: TiledOptions = {}): Fixture {
  checkObject(options, 'options');
  checkFileSource(options.files);
  const root = parseTiledFile(readText(file, 'file'));
  const map = readHeader(root, options);
  const layers = readLayers(root, Boolean(get(root, 'infinite').value));
  const floorLayers = new Set(findLayers(layers, options.floor, 'options.floor'));
  const areaTypes = findAreaTypes(layers, options.areas);
  const obstacles = selectObstacles(map, layers, options);

  const result: Fixture = { perimeters: [], holes: [], walls: [], areas: [] };
  let pointCount = 0;
  const collect = (layer: Layer, selection: Selection, addRing: (ring: Ring) => void, walls?: Ring[]) => {
    emitLayer(map, layer, selection, ({ points, closed }) => {
      pointCount += points.length;
      checkLimit(`Layer ${show(layer.path.join('/'))}`, pointCount, MAX_POINTS, 'points');
      if (closed) addRing(points);
      else walls?.push(points);
    });
  };
  for (const layer of layers) {
    const type = areaTypes.get(layer);
    const blocking = obstacles.selectIn(layer);
    if (floorLayers.has(layer)) collect(layer, EVERYTHING, (ring) => result.perimeters.push(ring), result.walls);
    if (type !== undefined) collect(layer, EVERYTHING, (ring) => result.areas.push({ ring, type }));
    if (blocking.everything || blocking.shapes || blocking.isMarked) {
      collect(layer, blocking, (ring) => result.holes.push(ring), result.walls);
    }
  }
  obstacles.confirm(result.holes.length + result.walls.length > 0);
  result.perimeters =
    floorLayers.size > 0 ? dropBuriedFloor(result.perimeters, result.holes) : [outlineMap(root, map, layers)];
  return result;
}

function readHeader(root: Field, { files, project }: TiledOptions): TiledMap {
  const type = get(root, 'type');
  if (asString(type, 'map') !== 'map') rejectField(type, '"map"');
  const library = { files, classes: readClasses(project), tilesets: new Map(), templates: new Map() };
  return { lattice: readLattice(root), library, palette: createPalette(library, itemsOf(get(root, 'tilesets')), '') };
}
