// To change cells, their new borders are drawn as a scaffold, each triangle among them takes the value of the cell
// under it, and all that then parts equal values is cleared away.
import { isInUse, relabelEdge } from '../../cdt/plane.js';
import type { Field } from '../../grid/field.js';
import { checkGridSize, readGrid } from '../../grid/grid.js';
import type { GridOptions } from '../../grid/options.js';
import { isCutAway, reshapeOutline } from '../../grid/reshape.js';
import { addCorner, type Outline, traceOutline } from '../../grid/trace.js';
import { checkInteger, checkObject } from '../../primitives/checks.js';
import { NavError } from '../../primitives/errors.js';
import { triangleOf } from '../../primitives/half-edges.js';
import { addSlot } from '../../primitives/slot-set.js';
import { magnitudeOf } from '../assemble.js';
import type { LiveMesh } from '../mesh.js';
import { checkLive } from './check.js';
import { Bits } from './covers.js';
import { checkReach, drawRings, tidy, weldDistanceOf } from './draw.js';
import { publishEdit } from './publish.js';
import type { Live } from './state.js';
import { boxOfCells, type CellRange, type CellWindow, fieldOf, grown, readWindow } from './window.js';

/** New values for a rectangle of cells. */
export interface CellEdit extends CellRange {
  /** `width * height` values row by row, or one for all. 0 is blocked, and n up to 255 is floor of area type n - 1. */
  cells: ArrayLike<number> | number;
}

/** The cells that an edit really changes, and how. */
interface Difference {
  readonly range: CellRange;
  readonly closes: boolean;
  readonly opens: boolean;
}

/**
 * Replaces a rectangle of cells. It may lie outside the first grid, on any side, which is how a chunk is loaded. Shapes
 * stay where they are.
 * @throws NavError `INVALID_ARGUMENT`; `INVALID_STATE` on a map of polygons; `LIMIT_EXCEEDED` for a rectangle larger
 * than a grid may be, or more than 16,777,216 cells from cell (0, 0).
 */
export function setCells(live: LiveMesh, edit: CellEdit): void {
  checkLive(live);
  const range = readRange(live, edit, 'edit');
  const { cells } = edit;
  if (typeof cells === 'number') checkInteger(cells, 'edit.cells', 0, 255);
  const values = typeof cells === 'number' ? cells : readGrid({ ...range, cells: cells as Uint8Array }, 'edit').cells;
  replaceCells(live, range, values, Bits.Loaded);
}

/**
 * Frees a rectangle of cells. Queries find no floor there, as if it were blocked, but agents on it sleep in place until
 * `setCells` brings it back.
 * @throws NavError as `setCells` does.
 */
export function unloadCells(live: LiveMesh, range: CellRange): void {
  checkLive(live);
  replaceCells(live, readRange(live, range, 'range'), 0, 0);
}

function readRange(live: Live, range: CellRange, name: string): CellRange {
  checkObject(range, name);
  const { x, y, width, height } = range;
  checkInteger(x, `${name}.x`, Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);
  checkInteger(y, `${name}.y`, Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER);
  checkGridSize(width, height, `${name}.`);
  if (live.site.grid === null) {
    throw new NavError('INVALID_STATE', 'This live mesh was made from polygons, so it has no cells; use addShape.');
  }
  checkReach(live, boxOfCells(live.site, { x, y, width, height }), name);
  return { x, y, width, height };
}

function replaceCells(live: Live, range: CellRange, values: Uint8Array | number, loaded: number): void {
  const options = live.site.grid as Required<GridOptions>;
  // Whether a cell is smoothed depends on its neighbours, so a change reaches one cell further, and that cell's two.
  const margin = options.smooth ? 1 : 0;
  const window = readWindow(live, grown(range, 2 * margin));
  const difference = overwrite(window, range, values, loaded);
  if (difference === null) return;
  const painted = grown(difference.range, margin);
  const traced = grown(painted, margin);
  const field = fieldOf(window, traced);
  const outline = reshapeOutline(traceOutline(field), field, options);
  addRectangle(outline, grown({ ...traced, x: 0, y: 0 }, -margin));
  if (margin > 0) addRectangle(outline, grown({ ...traced, x: 0, y: 0 }, -2 * margin));

  const box = boxOfCells(live.site, painted);
  const weld = weldDistanceOf(live, magnitudeOf(box));
  drawRings(live, placeOutline(live, outline, traced), outline.starts, Bits.Scaffold, weld);
  paintTriangles(live, window, painted, field, weld);
  relabelTouched(live);
  tidy(live, weld);
  publishEdit(live, { box, closes: difference.closes || margin > 0, opens: difference.opens || margin > 0 });
}

function overwrite(window: CellWindow, range: CellRange, values: Uint8Array | number, loaded: number) {
  const { x, y, width, height } = range;
  let [left, top, right, bottom] = [width, height, -1, -1];
  let closes = false;
  let opens = false;
  for (let row = 0; row < height; row++) {
    const first = (y + row - window.y) * window.width + x - window.x;
    for (let column = 0; column < width; column++) {
      const value = loaded | (typeof values === 'number' ? values : values[row * width + column]);
      const old = window.cells[first + column];
      if (value === old) continue;
      window.cells[first + column] = value;
      // Loading blocked cells closes ground that an agent may be asleep on.
      closes ||= old !== Bits.Loaded && (old !== 0 || value === Bits.Loaded);
      opens ||= value > Bits.Loaded;
      if (column < left) left = column;
      if (column > right) right = column;
      if (row < top) top = row;
      bottom = row;
    }
  }
  const changed = { x: x + left, y: y + top, width: right + 1 - left, height: bottom + 1 - top };
  return right < 0 ? null : ({ range: changed, closes, opens } satisfies Difference);
}

function addRectangle(outline: Outline, { x, y, width, height }: CellRange): void {
  addCorner(outline, x, y);
  addCorner(outline, x + width, y);
  addCorner(outline, x + width, y + height);
  addCorner(outline, x, y + height);
  outline.starts.push(outline.cornerCount);
}

function placeOutline({ site }: Live, { coords, cornerCount }: Outline, { x, y }: CellRange): Float64Array {
  for (let i = 0; i < 2 * cornerCount; i += 2) {
    coords[i] = site.x + (x + coords[i]) * site.unit;
    coords[i + 1] = site.y + (y + coords[i + 1]) * site.unit;
  }
  return coords.subarray(0, 2 * cornerCount);
}

/** No triangle crosses the scaffold, so the cell under its centroid speaks for all of it. */
function paintTriangles(live: Live, window: CellWindow, range: CellRange, field: Field, weld: number): void {
  const { plane, site } = live;
  const { coords, corners, twins, zones } = plane;
  const { touched } = plane.upkeep;
  // A sliver that welding has left along the rim is painted too, or it would remain as a wall with no width.
  const slack = (2 * weld) / site.unit;
  for (const tri of touched.items) {
    if (!isInUse(plane, tri)) continue;
    const a = 2 * corners[3 * tri];
    const b = 2 * corners[3 * tri + 1];
    const c = 2 * corners[3 * tri + 2];
    const x = ((coords[a] + coords[b] + coords[c]) / 3 - site.x) / site.unit - range.x;
    const y = ((coords[a + 1] + coords[b + 1] + coords[c + 1]) / 3 - site.y) / site.unit - range.y;
    if (x < -slack || y < -slack || x > range.width + slack || y > range.height + slack) continue;
    const column = Math.min(Math.max(Math.floor(x), 0), range.width - 1);
    const row = Math.min(Math.max(Math.floor(y), 0), range.height - 1);
    const cell = window.cells[(range.y + row - window.y) * window.width + range.x + column - window.x];
    const isCut =
      site.grid?.smooth && isCutAway(field, (row + 2) * field.stride + column + 2, 3 * (x - column), 3 * (y - row));
    zones[tri] = (zones[tri] & ~Bits.Base) | (isCut ? Bits.Loaded : cell);
    for (let edge = 3 * tri; edge < 3 * tri + 3; edge++) addSlot(touched, triangleOf(twins[edge]));
  }
}

function relabelTouched({ plane }: Live): void {
  const { twins, labels, zones } = plane;
  for (const tri of plane.upkeep.touched.items) {
    if (!isInUse(plane, tri)) continue;
    for (let edge = 3 * tri; edge < 3 * tri + 3; edge++) {
      if (twins[edge] < 0) continue;
      const change = (zones[tri] ^ zones[triangleOf(twins[edge])]) & Bits.Base;
      relabelEdge(plane, edge, (labels[edge] & ~(Bits.Base | Bits.Scaffold)) | change);
    }
  }
}
