// Where Tiled draws a tile, and so where its collision shapes lie.
import type { Point } from '../../primitives/point.js';
import { unitVectorOfDegrees } from '../../primitives/rotation.js';
import { asNumber, asPoint, asString, get, isPresent } from '../json.js';
import type { Lattice } from './lattice.js';
import { mapShape, type ObjectFields, placeShape, type Shape } from './shapes.js';
import type { Tile } from './tilesets.js';

const enum Flip {
  Horizontal = 0x80000000,
  Vertical = 0x40000000,
  /** On a hexagonal map, a turn by 60 degrees instead. */
  Diagonal = 0x20000000,
  /** On a hexagonal map alone. */
  Turn120 = 0x10000000,
}

/** Draws a tile's shapes into a box of size `box`, whose bottom left corner is (0, 0). */
function drawTile(lattice: Lattice, tile: Tile, shapes: readonly Shape[], gid: number, box: Point): Shape[] {
  const { tileset, size } = tile;
  let scaleX = box.x / (size.x || 1);
  let scaleY = box.y / (size.y || 1);
  if (get(tileset, 'fillmode').value === 'preserve-aspect-fit') scaleX = scaleY = Math.min(scaleX, scaleY);
  const tileOffset = get(tileset, 'tileoffset');
  const offset = isPresent(tileOffset) ? asPoint(tileOffset) : { x: 0, y: 0 };
  const marginX = (box.x - size.x * scaleX) / 2;
  const marginY = (box.y - size.y * scaleY) / 2;
  const isHexagonal = lattice.orientation === 'hexagonal';
  const isTransposed = !isHexagonal && (gid & Flip.Diagonal) !== 0;
  const degrees = isHexagonal ? (gid & Flip.Diagonal ? 60 : 0) + (gid & Flip.Turn120 ? 120 : 0) : 0;
  const [width, height] = isTransposed ? [box.y, box.x] : [box.x, box.y];
  const draw = (point: Point): Point => {
    let x = marginX + point.x * scaleX;
    let y = marginY + point.y * scaleY;
    if (isTransposed) [x, y] = [y, x];
    if (gid & Flip.Horizontal) x = width - x;
    if (gid & Flip.Vertical) y = height - y;
    if (degrees !== 0) ({ x, y } = turnAbout({ x, y }, { x: width / 2, y: height / 2 }, degrees));
    return { x: x + offset.x * scaleX, y: y - height + offset.y * scaleY };
  };
  return shapes.map((shape) => mapShape(shape, draw));
}

function turnAbout(point: Point, centre: Point, degrees: number): Point {
  const { x: cos, y: sin } = unitVectorOfDegrees(degrees);
  const x = point.x - centre.x;
  const y = point.y - centre.y;
  return { x: centre.x + (x * cos - y * sin), y: centre.y + (x * sin + y * cos) };
}

/** A tile's collision shapes in a tile layer, from the bottom left corner of the box round its cell. */
export function drawInCell(lattice: Lattice, tile: Tile, gid: number): Shape[] {
  const box = get(tile.tileset, 'tilerendersize').value === 'grid' ? lattice.cellSize : tile.size;
  return drawTile(lattice, tile, tile.shapes, gid, box);
}

/** `shapes` of a tile that is placed as an object: flipped, stretched, aligned, turned and moved. */
export function drawAsObject(
  lattice: Lattice,
  tile: Tile,
  shapes: readonly Shape[],
  gid: number,
  object: ObjectFields,
): Shape[] {
  const box = { x: asNumber(object('width'), 0) || tile.size.x, y: asNumber(object('height'), 0) || tile.size.y };
  const usual = lattice.orientation === 'isometric' ? 'bottom' : 'bottomleft';
  const alignment = asString(get(tile.tileset, 'objectalignment'), usual).replace('unspecified', usual);
  const fromLeft = alignment.endsWith('left') ? 0 : alignment.endsWith('right') ? box.x : box.x / 2;
  const fromBottom = alignment.startsWith('bottom') ? 0 : alignment.startsWith('top') ? box.y : box.y / 2;
  const align = ({ x, y }: Point): Point => ({ x: x - fromLeft, y: y + fromBottom });
  return drawTile(lattice, tile, shapes, gid, box).map((shape) =>
    placeShape(mapShape(shape, align), object, lattice.project),
  );
}
