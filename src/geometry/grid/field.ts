import type { Grid } from './grid.js';
import type { GridOptions } from './options.js';

/** A copy of a grid inside a blocked rim, so that every floor cell has eight neighbours. */
export interface Field {
  /** Cell (x, y) is at `(y + 1) * stride + x + 1`. */
  readonly cells: Uint8Array;
  readonly stride: number;
}

/** The copy leaves out the regions below `minRegionArea`. */
export function createField({ width, height, cells }: Grid, options: Required<GridOptions>): Field {
  const stride = width + 2;
  const field = { cells: new Uint8Array(stride * (height + 2)), stride };
  for (let y = 0; y < height; y++) field.cells.set(cells.subarray(y * width, (y + 1) * width), (y + 1) * stride + 1);
  if (options.minRegionArea > 0) cullRegions(field, options.minRegionArea, options.cellSize * options.cellSize);
  return field;
}

function cullRegions({ cells, stride }: Field, minArea: number, cellArea: number): void {
  const unseen = cells.slice();
  const region = new Int32Array(cells.length);
  let size = 0;
  const reach = (cell: number) => {
    if (unseen[cell] === 0) return;
    unseen[cell] = 0;
    region[size++] = cell;
  };
  for (let first = 0; first < cells.length; first++) {
    size = 0;
    reach(first);
    for (let i = 0; i < size; i++) {
      reach(region[i] - 1);
      reach(region[i] + 1);
      reach(region[i] - stride);
      reach(region[i] + stride);
    }
    if (size * cellArea < minArea) for (let i = 0; i < size; i++) cells[region[i]] = 0;
  }
}
