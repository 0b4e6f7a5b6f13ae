// Brute force over a mesh's vertices, triangles and markers. It reads neither twins nor the BVH.
export const cross = (a, b, c) => (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
export const between = (a, b, share) => ({ x: a.x + share * (b.x - a.x), y: a.y + share * (b.y - a.y) });
export const sidesOf = (ring) => ring.map((point, i) => [point, ring[(i + 1) % ring.length]]);
export const ringArea = (ring) => sidesOf(ring).reduce((sum, [a, b]) => sum + cross(ring[0], a, b) / 2, 0);

/** Every triangle, as three points. */
export const cornersOf = ({ vertices, triangles, triangleCount }) =>
  Array.from({ length: triangleCount }, (_, tri) =>
    [...triangles.subarray(3 * tri, 3 * tri + 3)].map((v) => ({ x: vertices[2 * v], y: vertices[2 * v + 1] })),
  );

/** Every wall, as two points with the floor on their left. */
export const wallsOf = (mesh) =>
  cornersOf(mesh)
    .flatMap(sidesOf)
    .filter((_, edge) => mesh.markers[edge] !== 0);

export function distanceToSegment(point, [a, b]) {
  const share = ((point.x - a.x) * (b.x - a.x) + (point.y - a.y) * (b.y - a.y)) / distance(a, b) ** 2 || 0;
  return distance(point, between(a, b, Math.min(1, Math.max(0, share))));
}

export const segmentsCross = ([a, b], [c, d]) =>
  cross(a, b, c) * cross(a, b, d) < 0 && cross(c, d, a) * cross(c, d, b) < 0;

export const distanceBetweenSegments = (one, other) =>
  segmentsCross(one, other)
    ? 0
    : Math.min(...one.map((end) => distanceToSegment(end, other)), ...other.map((end) => distanceToSegment(end, one)));

export const convexHolds = (ring, point) => sidesOf(ring).every(([a, b]) => cross(a, b, point) >= 0);

export const distanceToConvex = (ring, point) =>
  convexHolds(ring, point) ? 0 : Math.min(...sidesOf(ring).map((side) => distanceToSegment(point, side)));

export const distanceToFloor = (mesh, point) => Math.min(...cornersOf(mesh).map((tri) => distanceToConvex(tri, point)));
