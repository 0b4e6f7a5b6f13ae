// Turns one layer into shapes, in the map's pixels.
import type { Point } from '../../primitives/point.js';
import { asInteger, get, isPresent, itemsOf } from '../json.js';
import { type Block, type Layer, readGids } from './layers.js';
import { drawAsObject, drawInCell } from './placement.js';
import { mapShape, placeShape, readOutline, rectangle, type Shape } from './shapes.js';
import { findTile, type Library, type Palette, readObject, type Tile } from './tilesets.js';

export interface TiledMap {
  readonly cellSize: Point;
  readonly library: Library;
  readonly palette: Palette;
}

/** What counts in a layer. */
export interface Selection {
  /** Every tile and every object. */
  readonly everything: boolean;
  /** Tiles for which one of these properties is true. */
  readonly properties: readonly string[];
  /** Tiles that have collision shapes, which then count with those alone. */
  readonly shapes: boolean;
}

type Emit = (shape: Shape) => void;

function hasProperty(tile: Tile, { properties }: Selection): boolean {
  return properties.some((name) => tile.properties.get(name));
}

export function emitLayer(map: TiledMap, layer: Layer, selection: Selection, emit: Emit): void {
  // The offset comes last: added to whole pixels, it leaves no crack between neighbouring tiles.
  const { offset } = layer;
  const emitMoved: Emit = (shape) => emit(mapShape(shape, ({ x, y }) => ({ x: x + offset.x, y: y + offset.y })));
  if (layer.kind === 'objects') emitObjects(map, layer, selection, emitMoved);
  else emitTiles(map, layer, selection, emitMoved);
}

function emitObjects(map: TiledMap, layer: Layer, selection: Selection, emit: Emit): void {
  for (const object of itemsOf(get(layer.source, 'objects'))) {
    const { fields, palette } = readObject(map.library, object, map.palette, '');
    if (!isPresent(fields('gid'))) {
      const outline = selection.everything && readOutline(fields);
      if (outline) emit(placeShape(outline, fields));
      continue;
    }
    const gid = asInteger(fields('gid'), 1, 0xffffffff);
    const tile = findTile(palette, gid, object);
    if (selection.shapes && tile.shapes.length > 0) drawAsObject(tile, tile.shapes, gid, fields).forEach(emit);
    else if (selection.everything || hasProperty(tile, selection)) {
      drawAsObject(tile, [rectangle(0, 0, tile.size.x, tile.size.y)], gid, fields).forEach(emit);
    }
  }
}

function emitTiles(map: TiledMap, layer: Layer, selection: Selection, emit: Emit): void {
  const { cellSize } = map;
  const covers = new Map<number, Cover>([[0, []]]);
  for (const block of layer.blocks) {
    const gids = readGids(layer, block);
    const isFull = new Uint8Array(gids.length);
    for (let cell = 0; cell < gids.length; cell++) {
      const gid = gids[cell];
      let cover = covers.get(gid);
      if (cover === undefined) {
        cover = findCover(map, block, gid, selection);
        if (covers.size < MAX_CACHED_COVERS) covers.set(gid, cover);
      }
      if (cover === 'cell') isFull[cell] = 1;
      else if (cover.length > 0) {
        const left = (block.column + (cell % block.width)) * cellSize.x;
        const bottom = (block.row + Math.floor(cell / block.width) + 1) * cellSize.y;
        for (const shape of cover) emit(mapShape(shape, ({ x, y }) => ({ x: left + x, y: bottom + y })));
      }
    }
    emitRectangles(isFull, block, cellSize, emit);
  }
}

/** What a tile covers: its whole cell, or shapes from the cell's bottom left corner. */
type Cover = 'cell' | readonly Shape[];

/** Far more than the tiles of a real map, and far less than a `Map` can hold. */
const MAX_CACHED_COVERS = 1 << 16;

function findCover(map: TiledMap, block: Block, gid: number, selection: Selection): Cover {
  if (selection.everything && !selection.shapes) return 'cell';
  const tile = findTile(map.palette, gid, block.source);
  if (!selection.shapes || tile.shapes.length === 0)
    return selection.everything || hasProperty(tile, selection) ? 'cell' : [];
  const shapes = drawInCell(tile, gid, map.cellSize);
  return shapes.length === 1 && fillsCell(shapes[0], map.cellSize) ? 'cell' : shapes;
}

/** A box round the whole tile is the commonest shape, and such cells merge into far fewer rings. */
function fillsCell({ points, closed }: Shape, cellSize: Point): boolean {
  const isCorner = ({ x, y }: Point) => (x === 0 || x === cellSize.x) && (y === 0 || y === -cellSize.y);
  const facesOpposite = ({ x, y }: Point, i: number) => x !== points[i ^ 2].x && y !== points[i ^ 2].y;
  const isSide = ([a, b]: readonly Point[]) => (a.x === b.x) !== (a.y === b.y);
  return closed && points.length === 4 && points.every(isCorner) && points.every(facesOpposite) && isSide(points);
}

/** Covers the full cells with rectangles, each as wide and then as tall as it can be. Clears `isFull`. */
function emitRectangles(isFull: Uint8Array, block: Block, cellSize: Point, emit: Emit): void {
  const { column, row, width, height } = block;
  for (let first = isFull.indexOf(1); first >= 0; first = isFull.indexOf(1, first)) {
    const left = first % width;
    const top = (first - left) / width;
    let right = left;
    while (right < width && isFull[top * width + right]) right++;
    let bottom = top;
    for (; bottom < height; bottom++) {
      const run = isFull.subarray(bottom * width + left, bottom * width + right);
      if (run.includes(0)) break;
      run.fill(0);
    }
    const { x, y } = cellSize;
    emit(rectangle((column + left) * x, (row + top) * y, (column + right) * x, (row + bottom) * y));
  }
}
