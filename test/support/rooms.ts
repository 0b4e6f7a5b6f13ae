// Small rooms with known answers, cut into unit squares so that rays meet many vertices.
import { meshOf } from './lattice-meshes.js';

/** The floor `[0,10]x[0,10]` less the holes `[x0, x1, y0, y1]`. `isWall(a, b)` makes an edge a thin wall. */
export function roomOf(holes = [], isWall = (_a, _b) => false) {
  const points = Array.from({ length: 121 }, (_, i) => ({ x: i % 11, y: Math.floor(i / 11) }));
  const corners = points.flatMap(({ x, y }, i) =>
    x === 10 || y === 10 || holes.some(([x0, x1, y0, y1]) => x >= x0 && x < x1 && y >= y0 && y < y1)
      ? []
      : [i, i + 1, i + 12, i, i + 12, i + 11],
  );
  const coords = points.flatMap(({ x, y }) => [x, y]);
  return meshOf(coords, corners, { isWall: (from, to) => isWall(points[from], points[to]) });
}

export const pillarRoom = () => roomOf([[4, 6, 4, 6]]);
/** Two holes that touch at (5,5). */
export const pinchedRoom = () =>
  roomOf([
    [2, 5, 2, 5],
    [5, 8, 5, 8],
  ]);
/** A thin wall from (5,0) to (5,7). */
export const screenedRoom = () => roomOf([], (a, b) => a.x === 5 && b.x === 5 && Math.max(a.y, b.y) <= 7);

export const at = (x, y, z) => (z === undefined ? { x, y } : { x, y, z });

/** The same mesh turned, scaled and moved, so that nothing in it is exact any more, and the map for its points. */
export function distort(mesh, { angle, scale, offset }) {
  const [cos, sin] = [scale * Math.cos(angle), scale * Math.sin(angle)];
  const place = ({ x, y }) => ({ x: x * cos - y * sin + offset, y: x * sin + y * cos - offset });
  const { vertices, triangles, markers } = mesh;
  const coords = [...vertices].map((_, i) => place(at(vertices[i & ~1], vertices[i | 1]))[i % 2 ? 'y' : 'x']);
  const next = (edge) => triangles[edge % 3 === 2 ? edge - 2 : edge + 1];
  const walls = new Set([...triangles].flatMap((from, edge) => (markers[edge] ? [`${from} ${next(edge)}`] : [])));
  return { place, mesh: meshOf(coords, triangles, { isWall: (from, to) => walls.has(`${from} ${to}`) }) };
}

export const DISTORTIONS = [
  { angle: 0, scale: 1, offset: 0 },
  { angle: 0.7, scale: 1e-6, offset: 0 },
  { angle: 2.1, scale: 32, offset: 0 },
  { angle: 4, scale: 1, offset: 10000000.1 },
];
