// The floor of a map: all of it, or what its floor layers draw.
import { readDrawing } from '../../navmesh/builders/drawing.js';
import { countSparingHoles } from '../../navmesh/builders/islands.js';
import { createOverlay, findFaces } from '../../navmesh/builders/overlay.js';
import type { Ring } from '../../primitives/point.js';
import { asInteger, type Field, get } from '../json.js';
import { MAX_INT } from '../text.js';
import type { CellRange, Lattice } from './lattice.js';
import { EVERYTHING, emitLayer, type TiledMap } from './layer-shapes.js';
import { type Layer, readGids } from './layers.js';

/** All the cells of a map. An infinite one reaches as far as its tiles, or with none, as its stated size and objects. */
export function outlineMap(root: Field, map: TiledMap, layers: readonly Layer[]): Ring {
  const isInfinite = get(root, 'infinite').value;
  const range = isInfinite
    ? (rangeOfTiles(map.lattice, layers) ?? rangeOfObjects(root, map, layers))
    : rangeOfMap(root);
  return map.lattice.outline(range).points;
}

function rangeOfMap(map: Field): CellRange {
  const right = asInteger(get(map, 'width'), 1, MAX_INT);
  const bottom = asInteger(get(map, 'height'), 1, MAX_INT);
  return { left: 0, top: 0, right, bottom };
}

function widen(range: CellRange, left: number, top: number, right: number, bottom: number): void {
  range.left = Math.min(range.left, left);
  range.top = Math.min(range.top, top);
  range.right = Math.max(range.right, right);
  range.bottom = Math.max(range.bottom, bottom);
}

/** The least range that holds every tile, or null if there is none. */
function rangeOfTiles(lattice: Lattice, layers: readonly Layer[]): CellRange | null {
  const range = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  const origin = lattice.cellAt({ x: 0, y: 0 });
  for (const layer of layers) {
    const moved = lattice.cellAt(layer.offset);
    const shift = { x: moved.x - origin.x, y: moved.y - origin.y };
    for (const block of layer.blocks) {
      readGids(layer, block).forEach((gid, cell) => {
        if (gid === 0) return;
        const column = block.column + (cell % block.width);
        const row = block.row + Math.floor(cell / block.width);
        widen(range, column + shift.x, row + shift.y, column + 1 + shift.x, row + 1 + shift.y);
      });
    }
  }
  return range.left < range.right ? range : null;
}

function rangeOfObjects(root: Field, map: TiledMap, layers: readonly Layer[]): CellRange {
  const range = rangeOfMap(root);
  for (const layer of layers) {
    emitLayer(map, layer, EVERYTHING, ({ points }) => {
      for (const { x, y } of points.map(map.lattice.cellAt))
        widen(range, Math.floor(x), Math.floor(y), Math.ceil(x), Math.ceil(y));
    });
  }
  return range;
}

/** The builder would spare a piece of floor that lies wholly inside a hole, as an island. In a map it is blocked. */
export function dropBuriedFloor(perimeters: Ring[], holes: readonly Ring[]): Ring[] {
  if (perimeters.length < 2 || holes.length === 0) return perimeters;
  const overlay = createOverlay(readDrawing({ perimeters, holes }));
  const sparingHoles = countSparingHoles(overlay, findFaces(overlay));
  return perimeters.filter((_, ring) => sparingHoles[ring] === 0);
}
