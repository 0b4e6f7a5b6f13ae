// Small meshes that owe nothing to the triangulator: a lattice with random diagonals, gaps and thin walls. They are not
// Delaunay, and are full of collinear vertices and of floor that touches only at a point.
import fc from 'fast-check';
import { assembleNavMesh } from '../../src/geometry/navmesh/assemble.js';
import { acrossWall } from '../../src/geometry/navmesh/mesh.js';
import { findTwins } from '../../src/geometry/navmesh/twins.js';
import { nextEdge } from '../../src/geometry/primitives/half-edges.js';

/** A mesh from flat lists. `isWall(from, to)` turns an inner edge into a two-sided wall with marker 2. */
export function meshOf(coords, corners, { heights = null, isWall = (_from, _to) => false } = {}) {
  const triangles = Uint32Array.from(corners);
  const twins = findTwins(triangles, coords.length / 2).map((twin, edge) =>
    twin >= 0 && isWall(triangles[edge], triangles[nextEdge(edge)]) ? acrossWall(twin) : twin,
  );
  return assembleNavMesh({
    vertices: Float64Array.from(coords),
    triangles,
    twins,
    markers: twins.map((twin) => (twin >= 0 ? 0 : twin === -1 ? 1 : 2)),
    areaTypes: new Uint8Array(triangles.length / 3),
    heights: heights && Float64Array.from(heights),
  });
}

export const emptyMesh = () => meshOf([], []);

const LATTICE_SIZE = 6;
const SIDE = LATTICE_SIZE + 1;
const dice = (count) => fc.array(fc.noBias(fc.integer({ min: 0, max: 99 })), { minLength: count, maxLength: count });

/** Meshes about `[0, LATTICE_SIZE]` squared. With `jitter` 0 the vertices are whole numbers; keep it under 0.3. */
export const latticeMeshes = (jitter = 0) =>
  fc.tuple(dice(3 * SIDE * SIDE), dice(2 * SIDE * SIDE), fc.constantFrom(3, 10, 25)).map(([rolls, shifts, gaps]) => {
    const coords = shifts.map((roll, i) => (i % 2 ? Math.floor(i / 2 / SIDE) : (i / 2) % SIDE) + (jitter * roll) / 99);
    const corners = [];
    for (let a = 0; a < SIDE * LATTICE_SIZE; a++) {
      if (a % SIDE === LATTICE_SIZE) continue;
      const [b, c, d] = [a + 1, a + 1 + SIDE, a + SIDE];
      if (rolls[3 * a + 1] < 100 - gaps) corners.push(a, b, rolls[3 * a] % 2 ? c : d);
      if (rolls[3 * a + 2] < 100 - gaps) corners.push(rolls[3 * a] % 2 ? a : b, c, d);
    }
    return meshOf(coords, corners, { isWall: (from, to) => rolls[(from * to + from + to) % rolls.length] > 92 });
  });

const pointsOnLattice = (steps) => {
  const coordinate = fc.noBias(fc.integer({ min: -steps / 2, max: (LATTICE_SIZE + 0.5) * steps }));
  return fc.record({ x: coordinate, y: coordinate }).map(({ x, y }) => ({ x: x / steps, y: y / steps }));
};

/** Halves: often on a vertex or an edge, and exact in any arithmetic. */
export const coarsePoints = pointsOnLattice(2);
/** Almost never on a vertex or an edge. */
export const finePoints = pointsOnLattice(1_000_006);
