// Endless maps, given cell by cell, and the edits that games make to them.

import { createRandom, scramble } from '../../dist/geometry/primitives/random.js';
import * as nav from '../../dist/index.js';

const noise = (x, y, salt) => (scramble(scramble(x + salt * 7919) + y) >>> 0) / 2 ** 32;

export const TERRAINS = {
  /** Square rooms with a gap of 3 in each wall. */
  rooms: (x, y) => Number(((x & 15) > 0 || ((y - 7) & 15) < 3) && ((y & 15) > 0 || ((x - 7) & 15) < 3)),
  /** A house of any size on most plots of 12 by 12. */
  town(x, y) {
    const [plotX, plotY] = [Math.floor(x / 12), Math.floor(y / 12)];
    const isWithin = (offset, salt) =>
      offset >= 1 + 4 * noise(plotX, plotY, salt) && offset < 6 + 5 * noise(plotX, plotY, salt + 1);
    return Number(!(noise(plotX, plotY, 0) < 0.8 && isWithin(x - 12 * plotX, 1) && isWithin(y - 12 * plotY, 3)));
  },
};

export const cellsOf = (terrain, { x, y, width, height }) =>
  new Uint8Array(width * height).map((_, i) => terrain(x + (i % width), y + Math.floor(i / width)));

export const gridOf = (terrain, side) =>
  nav.createGrid(side, side, cellsOf(terrain, { x: 0, y: 0, width: side, height: side }));

function boxAt(x, y, slant) {
  const corners = [-1.5, -1, 1.5, -1, 1.5, 1, -1.5, 1];
  return [0, 2, 4, 6].map((i) => ({
    x: x + corners[i] - slant * corners[i + 1],
    y: y + corners[i + 1] + slant * corners[i],
  }));
}

/** Each call gives a few named edits at a random place, which together leave the map as it was. */
export function createEditor(live, terrain, side) {
  const random = createRandom(side);
  return () => {
    const [x, y] = [random() * (side - 3), random() * (side - 3)];
    const range = { x: Math.floor(x), y: Math.floor(y), width: 3, height: 3 };
    const cells = cellsOf(terrain, range);
    const [ring, moved] = [boxAt(x, y, random() < 0.5 ? 0 : 0.4), boxAt(x + 0.7, y + 0.2, 0)];
    let id = 0;
    const add = (points) => {
      id = nav.addShape(live, { ring: points });
    };
    return [
      ['3 x 3 cells', () => nav.setCells(live, { ...range, cells: cells.includes(1) ? 0 : 1 })],
      ['3 x 3 cells', () => nav.setCells(live, { ...range, cells })],
      ['box added', () => add(ring)],
      ['box moved', () => [nav.removeShape(live, id), add(moved)]],
      ['box removed', () => nav.removeShape(live, id)],
    ];
  };
}
