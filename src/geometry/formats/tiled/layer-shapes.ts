// Turns one layer into shapes, in the map's pixels.
import type { Point } from '../../primitives/point.js';
import { asInteger, get, isPresent, itemsOf } from '../json.js';
import type { Lattice } from './lattice.js';
import { type Block, type Layer, readGids } from './layers.js';
import { drawAsObject, drawInCell } from './placement.js';
import { drawObject, mapShape, rectangle, type Shape } from './shapes.js';
import { findTile, type Library, type Palette, readObject } from './tilesets.js';
import { inherit, NO_TRAITS, type Traits, withDefaults } from './traits.js';

export interface TiledMap {
  readonly lattice: Lattice;
  readonly library: Library;
  readonly palette: Palette;
}

/** What counts in a layer. */
export interface Selection {
  /** Every tile and every object. */
  readonly everything: boolean;
  /** Tiles that have collision shapes, which then count with those alone. */
  readonly shapes: boolean;
  /** Picks tiles and objects by their class and properties, inherited ones included. */
  readonly isMarked?: (traits: Traits) => boolean;
  /** Leaves an object out, for all the above, by what it and its template state. */
  readonly isExempt?: (traits: Traits) => boolean;
}

export const EVERYTHING: Selection = { everything: true, shapes: false };

type Emit = (shape: Shape) => void;

function counts({ library }: TiledMap, { everything, isMarked }: Selection, traits: Traits): boolean {
  return isMarked?.(withDefaults(library.classes, traits)) || everything;
}

export function emitLayer(map: TiledMap, layer: Layer, selection: Selection, emit: Emit): void {
  // The offset comes last: added to whole pixels, it leaves no crack between neighbouring tiles.
  const { offset } = layer;
  const emitMoved: Emit = (shape) => emit(mapShape(shape, ({ x, y }) => ({ x: x + offset.x, y: y + offset.y })));
  if (layer.kind === 'objects') emitObjects(map, layer, selection, emitMoved);
  else emitTiles(map, layer, selection, emitMoved);
}

function emitObjects(map: TiledMap, layer: Layer, selection: Selection, emit: Emit): void {
  const { lattice } = map;
  for (const object of itemsOf(get(layer.source, 'objects'))) {
    const { fields, traits, palette } = readObject(map.library, object, map.palette, '');
    if (selection.isExempt?.(traits)) continue;
    const gid = isPresent(fields('gid')) ? asInteger(fields('gid'), 1, 0xffffffff) : 0;
    const tile = gid === 0 ? null : findTile(palette, gid, object);
    const isCounted = counts(map, selection, inherit(tile?.traits ?? NO_TRAITS, traits));
    if (tile && selection.shapes && tile.shapes.length > 0) {
      drawAsObject(lattice, tile, tile.shapes, gid, fields).forEach(emit);
    } else if (tile && isCounted) {
      drawAsObject(lattice, tile, [rectangle(0, 0, tile.size.x, tile.size.y)], gid, fields).forEach(emit);
    } else if (isCounted) drawObject(fields, lattice.project).forEach(emit);
  }
}

function emitTiles(map: TiledMap, layer: Layer, selection: Selection, emit: Emit): void {
  const { lattice } = map;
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
        const corner = lattice.cornerOf(
          block.column + (cell % block.width),
          block.row + Math.floor(cell / block.width),
        );
        for (const shape of cover) emit(mapShape(shape, ({ x, y }) => ({ x: corner.x + x, y: corner.y + y })));
      }
    }
    emitRanges(isFull, block, lattice, emit);
  }
}

/** What a tile covers: its whole cell, or shapes from the cell's bottom left corner. */
type Cover = 'cell' | readonly Shape[];

/** Far more than the tiles of a real map, and far less than a `Map` can hold. */
const MAX_CACHED_COVERS = 1 << 16;

function findCover(map: TiledMap, block: Block, gid: number, selection: Selection): Cover {
  if (selection.everything && !selection.shapes) return 'cell';
  const tile = findTile(map.palette, gid, block.source);
  const isCounted = counts(map, selection, tile.traits);
  if (!selection.shapes || tile.shapes.length === 0) return isCounted ? 'cell' : [];
  const { lattice } = map;
  const shapes = drawInCell(lattice, tile, gid);
  const isBox = lattice.orientation === 'orthogonal' && shapes.length === 1 && fillsCell(shapes[0], lattice.cellSize);
  return isBox ? 'cell' : shapes;
}

/** A box round the whole tile is the commonest shape, and such cells merge into far fewer rings. */
function fillsCell({ points, closed }: Shape, cellSize: Point): boolean {
  const isCorner = ({ x, y }: Point) => (x === 0 || x === cellSize.x) && (y === 0 || y === -cellSize.y);
  const facesOpposite = ({ x, y }: Point, i: number) => x !== points[i ^ 2].x && y !== points[i ^ 2].y;
  const isSide = ([a, b]: readonly Point[]) => (a.x === b.x) !== (a.y === b.y);
  return closed && points.length === 4 && points.every(isCorner) && points.every(facesOpposite) && isSide(points);
}

/** Covers the full cells with ranges of columns and rows, each as wide and then as tall as it can be. Clears `isFull`. */
function emitRanges(isFull: Uint8Array, block: Block, lattice: Lattice, emit: Emit): void {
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
    emit(lattice.outline({ left: column + left, top: row + top, right: column + right, bottom: row + bottom }));
  }
}
