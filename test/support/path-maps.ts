import fc from 'fast-check';
import { createPointSampler, navMeshFromGrid, navMeshFromPolygons } from '../../src/geometry/index.js';
import { createRandom } from '../../src/geometry/primitives/random.js';
import { paintGrid } from './grids.js';
import { latticeMeshes } from './lattice-meshes.js';
import { box } from './polygon-oracle.js';

export const seeds = fc.noBias(fc.nat());

/**
 * `[0,10]` squared, strewn with triangles and thin walls at any angle, and with areas that add vertices off the walls.
 */
function strewnMesh(seed, count = 6) {
  const random = createRandom(seed);
  const shape = (corners, size) => {
    const [x, y] = [10 * random(), 10 * random()];
    return Array.from({ length: corners }, () => ({ x: x + size * (random() - 0.5), y: y + size * (random() - 0.5) }));
  };
  return navMeshFromPolygons({
    perimeters: [box(0, 10, 0, 10)],
    holes: Array.from({ length: count }, () => shape(3, 1 + 5 * random())),
    walls: [shape(2, 6), shape(3, 3)],
    areas: [{ ring: shape(4, 8), type: 1 }],
  });
}

export function noiseMesh(seed, side = 10) {
  const random = createRandom(seed);
  const density = 0.05 + 0.25 * random();
  return navMeshFromGrid(paintGrid(side, side, () => random() > density));
}

/** Small meshes of every kind: at any angle, on a grid, and not Delaunay. */
export const pathMeshes = fc.oneof(
  seeds.map((seed) => strewnMesh(seed)),
  seeds.map((seed) => noiseMesh(seed)),
  latticeMeshes(),
  latticeMeshes(0.25),
);

/** Pairs of random points on the floor. */
export function tripsOn(mesh, seed, count) {
  const sample = createPointSampler(mesh, { seed });
  const point = () => {
    const { x, y, z } = sample();
    return z === undefined ? { x, y } : { x, y, z };
  };
  return Array.from({ length: count }, () => [point(), point()]);
}
