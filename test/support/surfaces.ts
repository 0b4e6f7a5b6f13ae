// Designed surfaces, as `navMeshFromTriangles` takes them.
import { parseGltf } from '../../src/importers.js';
import { readData, readDataBytes } from './shared.js';

/** Quads of four [x, y, height] corners. Nothing is shared, so the builder must weld. */
export const surfaceOf = (quads) => ({
  positions: quads.flatMap(([a, b, c, d]) => [a, b, c, a, c, d].flat()),
  up: 'z',
});

/** The rectangle `[x0, x1] x [y0, y1]`, at height z0 on its left side and z1 on its right. */
export const slab = (x0, x1, y0, y1, z0, z1 = z0) => [
  [x0, y0, z0],
  [x1, y0, z1],
  [x1, y1, z1],
  [x0, y1, z0],
];

/** Ground `[0,10]x[0,10]`, a ramp out to a landing at height 2, and a ramp back to a deck at 4 over `[0,10]x[6,10]`. */
export const deckSurface = () =>
  surfaceOf([
    slab(0, 10, 0, 10, 0),
    slab(10, 16, 0, 4, 0, 2),
    slab(16, 20, 0, 10, 2),
    slab(10, 16, 6, 10, 4, 2),
    slab(0, 10, 6, 10, 4),
  ]);

export const readGlbSurface = (name) => parseGltf(readDataBytes(`navmesh3d/${name}.glb`));

/** The walkable faces of the shared Iron Harvest mesh, at height 0. */
export function readIronHarvestSurface() {
  const lines = readData('shortest/scene_mp_2p_01.mesh').trim().split('\n').slice(2);
  const [[vertexCount], ...rows] = lines.map((line) => line.trim().split(/\s+/).map(Number));
  return {
    positions: rows.slice(0, vertexCount).flatMap(([x, y]) => [x, y, 0]),
    indices: rows.slice(vertexCount).flatMap(([walkable, , a, b, c]) => (walkable ? [a - 1, b - 1, c - 1] : [])),
    up: 'z',
  };
}
