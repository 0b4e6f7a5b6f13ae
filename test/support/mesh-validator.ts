// What every triangulation must satisfy, checked in whole-number arithmetic that shares nothing with the product.
import { expect } from 'vitest';

/** Coordinates as BigInts, all scaled by one power of two. */
function toWhole(vertices) {
  let scale = 1;
  for (const value of vertices) while (!Number.isInteger(value * scale)) scale *= 2;
  return Array.from({ length: vertices.length / 2 }, (_, v) => ({
    x: BigInt(vertices[2 * v] * scale),
    y: BigInt(vertices[2 * v + 1] * scale),
  }));
}

const twiceArea = (a, b, c) => (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
const lift = (p, d) => (p.x - d.x) ** 2n + (p.y - d.y) ** 2n;
const circleHolds = (a, b, c, d) =>
  lift(a, d) * twiceArea(d, b, c) + lift(b, d) * twiceArea(d, c, a) + lift(c, d) * twiceArea(d, a, b) > 0n;

/** Every half-edge as [from, to, apex]. */
export const halfEdgesOf = (triangles) =>
  Array.from(triangles, (from, edge) => {
    const first = edge - (edge % 3);
    return [from, triangles[first + ((edge + 1) % 3)], triangles[first + ((edge + 2) % 3)]];
  });

/** Positive areas, no half-edge twice, and Delaunay across each edge that `isFixed(edge, from, to)` does not excuse. */
export function expectConstrainedDelaunay({ vertices, triangles }, isFixed) {
  const points = toWhole(vertices);
  const edges = halfEdgesOf(triangles);
  const apexes = new Map(edges.map(([from, to, apex]) => [from * points.length + to, apex]));
  expect(apexes.size).toBe(edges.length);
  const faults = edges.filter(([from, to, apex], edge) => {
    const [a, b, c, d] = [from, to, apex, apexes.get(to * points.length + from)].map((v) => points[v]);
    return twiceArea(a, b, c) <= 0n || (d && !isFixed(edge, from, to) && circleHolds(a, b, c, d));
  });
  expect(faults).toEqual([]);
}

/** No vertex at all lies inside any triangle's circle. */
export function expectEmptyCircles({ vertices, triangles }) {
  const points = toWhole(vertices);
  const used = [...new Set(triangles)].map((v) => points[v]);
  const corners = halfEdgesOf(triangles).filter((_, edge) => edge % 3 === 0);
  expect(corners.filter(([a, b, c]) => used.some((d) => circleHolds(points[a], points[b], points[c], d)))).toEqual([]);
}

/** A built mesh: twins match the corners, walls and only walls have markers, and every vertex is used. */
export function expectSoundMesh(mesh, isDelaunayWithinTypes = true) {
  const { triangles, twins, markers, areaTypes, vertices } = mesh;
  const edges = halfEdgesOf(triangles);
  const numbers = new Map(edges.map(([from, to], edge) => [from * vertices.length + to, edge]));
  const expected = edges.map(([from, to], edge) => {
    const twin = numbers.get(to * vertices.length + from);
    return twin === undefined ? -1 : markers[edge] === 0 ? twin : -2 - twin;
  });
  expect(expected.filter((twin, edge) => twin !== twins[edge] || twin < 0 !== (markers[edge] !== 0))).toEqual([]);
  expect(new Set(triangles).size).toBe(vertices.length / 2);
  const typeAt = (edge) => areaTypes[Math.floor(edge / 3)];
  expectConstrainedDelaunay(
    mesh,
    (edge) => !isDelaunayWithinTypes || twins[edge] < 0 || typeAt(edge) !== typeAt(twins[edge]),
  );
}

export const floorArea = (mesh) => mesh.areas.reduce((sum, area) => sum + area, 0);
