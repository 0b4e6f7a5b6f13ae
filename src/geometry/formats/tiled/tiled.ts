import { checkObject, show } from '../../primitives/checks.js';
import type { Box, Point, Ring } from '../../primitives/point.js';
import { checkFileSource } from '../files.js';
import type { Fixture } from '../fixture.js';
import { asInteger, asString, type Field, failAt, get, itemsOf, rejectField } from '../json.js';
import { checkLimit, MAX_INT, readText, type TextFile } from '../text.js';
import { emitLayer, type Selection, type TiledMap } from './layer-shapes.js';
import { type Layer, readGids, readLayers } from './layers.js';
import { findAreaTypes, findLayers, selectObstacles, type TiledOptions } from './selection.js';
import { rectangle, type Shape } from './shapes.js';
import { createPalette, type Library } from './tilesets.js';
import { parseTiledFile } from './tmx.js';

const MAX_POINTS = 2_000_000;
const EVERYTHING: Selection = { everything: true, properties: [], shapes: false };

/**
 * Reads an orthogonal Tiled map, as TMX or JSON, into what {@link navMeshFromPolygons} takes. Units are the map's
 * pixels, with y down. Polylines become thin walls, and ellipses 24-sided rings that enclose them.
 *
 * @throws NavError `NOT_FOUND` for a missing layer, property or file, with the names that exist; `UNSUPPORTED` for an
 * isometric, staggered or hexagonal map; `INVALID_FILE`, with the line; `LIMIT_EXCEEDED` past 2^25 tiles in a layer,
 * 2^27 in all, or 2,000,000 points in the result.
 */
export function parseTiled(file: TextFile, options: TiledOptions = {}): Fixture {
  checkObject(options, 'options');
  checkFileSource(options.files);
  const root = parseTiledFile(readText(file, 'file'));
  const map = readHeader(root, { files: options.files, tilesets: new Map(), templates: new Map() });
  const isInfinite = Boolean(get(root, 'infinite').value);
  const layers = readLayers(root, isInfinite);
  const floorLayers = new Set(findLayers(layers, options.floor, 'options.floor'));
  const areaTypes = findAreaTypes(layers, options.areas);
  const obstaclesIn = selectObstacles(layers, map.palette, options);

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
    const obstacles = obstaclesIn(layer);
    if (floorLayers.has(layer)) collect(layer, EVERYTHING, (ring) => result.perimeters.push(ring), result.walls);
    if (type !== undefined) collect(layer, EVERYTHING, (ring) => result.areas.push({ ring, type }));
    if (obstacles.everything || obstacles.shapes || obstacles.properties.length > 0) {
      collect(layer, obstacles, (ring) => result.holes.push(ring), result.walls);
    }
  }
  if (floorLayers.size === 0) {
    const outline = isInfinite ? outlineTiles(layers, map.cellSize) : outlineMap(root, map.cellSize);
    if (outline) result.perimeters.push(outline.points);
  }
  return result;
}

function readHeader(root: Field, library: Library): TiledMap {
  const type = get(root, 'type');
  if (asString(type, 'map') !== 'map') rejectField(type, '"map"');
  const orientation = get(root, 'orientation');
  if (asString(orientation) !== 'orthogonal') {
    failAt(orientation, 'UNSUPPORTED', `is ${show(orientation.value)}; only orthogonal maps can be read`);
  }
  const cellSize = { x: asInteger(get(root, 'tilewidth'), 1, 1e5), y: asInteger(get(root, 'tileheight'), 1, 1e5) };
  return { cellSize, library, palette: createPalette(library, itemsOf(get(root, 'tilesets')), '') };
}

function outlineMap(root: Field, cellSize: Point): Shape {
  const width = asInteger(get(root, 'width'), 1, MAX_INT);
  const height = asInteger(get(root, 'height'), 1, MAX_INT);
  return rectangle(0, 0, width * cellSize.x, height * cellSize.y);
}

/** An infinite map has no size of its own, so its floor is the box round its tiles. */
function outlineTiles(layers: readonly Layer[], cellSize: Point): Shape | null {
  const box: Box = { minX: Infinity, minY: Infinity, maxX: -Infinity, maxY: -Infinity };
  for (const layer of layers) {
    for (const block of layer.blocks) {
      readGids(layer, block).forEach((gid, cell) => {
        if (gid === 0) return;
        const left = (block.column + (cell % block.width)) * cellSize.x;
        const top = (block.row + Math.floor(cell / block.width)) * cellSize.y;
        box.minX = Math.min(box.minX, left + layer.offset.x);
        box.minY = Math.min(box.minY, top + layer.offset.y);
        box.maxX = Math.max(box.maxX, left + cellSize.x + layer.offset.x);
        box.maxY = Math.max(box.maxY, top + cellSize.y + layer.offset.y);
      });
    }
  }
  return box.minX < box.maxX ? rectangle(box.minX, box.minY, box.maxX, box.maxY) : null;
}
