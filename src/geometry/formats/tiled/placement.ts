// Where Tiled draws a tile, and so where its collision shapes lie.
import type { Point } from '../../primitives/point.js';
import { asNumber, asPoint, asString, get, isPresent } from '../json.js';
import { mapShape, type ObjectFields, placeShape, type Shape } from './shapes.js';
import type { Tile } from './tilesets.js';

const enum Flip {
  Horizontal = 0x80000000,
  Vertical = 0x40000000,
  Diagonal = 0x20000000,
}

/** Draws a tile's shapes into a box of size `box`, whose bottom left corner is (0, 0). */
function drawTile(tile: Tile, shapes: readonly Shape[], gid: number, box: Point): Shape[] {
  const { tileset, size } = tile;
  let scaleX = box.x / (size.x || 1);
  let scaleY = box.y / (size.y || 1);
  if (get(tileset, 'fillmode').value === 'preserve-aspect-fit') scaleX = scaleY = Math.min(scaleX, scaleY);
  const tileOffset = get(tileset, 'tileoffset');
  const offset = isPresent(tileOffset) ? asPoint(tileOffset) : { x: 0, y: 0 };
  const marginX = (box.x - size.x * scaleX) / 2;
  const marginY = (box.y - size.y * scaleY) / 2;
  const [width, height] = gid & Flip.Diagonal ? [box.y, box.x] : [box.x, box.y];
  const draw = (point: Point): Point => {
    let x = marginX + point.x * scaleX;
    let y = marginY + point.y * scaleY;
    if (gid & Flip.Diagonal) [x, y] = [y, x];
    if (gid & Flip.Horizontal) x = width - x;
    if (gid & Flip.Vertical) y = height - y;
    return { x: x + offset.x * scaleX, y: y - height + offset.y * scaleY };
  };
  return shapes.map((shape) => mapShape(shape, draw));
}

/** A tile's collision shapes in a tile layer, from the bottom left corner of its cell. */
export function drawInCell(tile: Tile, gid: number, cellSize: Point): Shape[] {
  return drawTile(tile, tile.shapes, gid, get(tile.tileset, 'tilerendersize').value === 'grid' ? cellSize : tile.size);
}

/** `shapes` of a tile that is placed as an object: flipped, stretched, aligned, turned and moved. */
export function drawAsObject(tile: Tile, shapes: readonly Shape[], gid: number, object: ObjectFields): Shape[] {
  const box = { x: asNumber(object('width'), 0) || tile.size.x, y: asNumber(object('height'), 0) || tile.size.y };
  const alignment = asString(get(tile.tileset, 'objectalignment'), 'unspecified').replace('unspecified', 'bottomleft');
  const fromLeft = alignment.endsWith('left') ? 0 : alignment.endsWith('right') ? box.x : box.x / 2;
  const fromBottom = alignment.startsWith('bottom') ? 0 : alignment.startsWith('top') ? box.y : box.y / 2;
  const align = ({ x, y }: Point): Point => ({ x: x - fromLeft, y: y + fromBottom });
  return drawTile(tile, shapes, gid, box).map((shape) => placeShape(mapShape(shape, align), object));
}
