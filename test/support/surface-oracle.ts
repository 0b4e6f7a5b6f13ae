// Slow answers about floors that overlap, from which triangle adjoins which and nothing else.
import { cross, distance, distanceToSegment } from './floor-oracle.js';

const cornerOf = ({ vertices, heights, triangles }, edge) => {
  const vertex = triangles[edge];
  return { x: vertices[2 * vertex], y: vertices[2 * vertex + 1], z: heights[vertex] };
};
const edgesOf = (tri) => [3 * tri, 3 * tri + 1, 3 * tri + 2];
const endsOf = (mesh, edge) => [cornerOf(mesh, edge), cornerOf(mesh, edge % 3 === 2 ? edge - 2 : edge + 1)];
const beyond = (mesh, edge) => Math.floor(mesh.twins[edge] / 3);

export const pointBetween = (a, b, share) =>
  Object.fromEntries(['x', 'y', 'z'].map((key) => [key, a[key] + share * (b[key] - a[key])]));

/** A point of a triangle, from two numbers in 0 to 1. */
export function pointIn(mesh, tri, u, v) {
  const [a, b, c] = edgesOf(tri).map((edge) => cornerOf(mesh, edge));
  return { ...pointBetween(a, pointBetween(b, c, u), v), tri };
}

/** The triangles on which a 3D point lies, to within `slack` of their height. */
export function floorsAt(mesh, point, slack = 1e-3) {
  return [...mesh.areas.keys()].filter((tri) => {
    const [a, b, c] = edgesOf(tri).map((edge) => cornerOf(mesh, edge));
    const weights = [cross(b, c, point), cross(c, a, point), cross(a, b, point)].map((area) => area / cross(a, b, c));
    const height = weights[0] * a.z + weights[1] * b.z + weights[2] * c.z;
    return Math.min(...weights) > -1e-7 && Math.abs(height - point.z) <= slack;
  });
}

/** Whether no wall of the floor that is joined to `tri` is within `radius` of the point. */
export function fits(mesh, tri, point, radius) {
  const reached = new Set([tri]);
  for (const next of reached) {
    const touched = edgesOf(next).filter((edge) => distanceToSegment(point, endsOf(mesh, edge)) < radius);
    if (touched.some((edge) => mesh.twins[edge] < 0)) return false;
    for (const edge of touched) reached.add(beyond(mesh, edge));
  }
  return true;
}

/** Walks straight from a point of `from.tri`. Gives the share of the way that it got, and the last triangle. */
export function walkStraight(mesh, from, to) {
  for (let tri = from.tri; ; ) {
    const exit = edgesOf(tri).find((edge) => {
      const [a, b] = endsOf(mesh, edge);
      return cross(a, b, to) < 0 && cross(from, to, a) <= 0 && cross(from, to, b) > 0;
    });
    if (exit === undefined) return { share: 1, tri };
    const [a, b] = endsOf(mesh, exit);
    if (mesh.twins[exit] < 0) return { share: cross(a, b, from) / (cross(a, b, from) - cross(a, b, to)), tri };
    tri = beyond(mesh, exit);
  }
}

/** Dijkstra over points along the edges, each step within one triangle. It is never too cheap. */
export function cheapestByAdjacency(mesh, start, goal, radius, costs = []) {
  const nodesIn = Array.from({ length: mesh.triangleCount }, () => []);
  const addNode = (point, tris) => {
    const node = { point, tris, cost: point === start ? 0 : Infinity };
    for (const tri of tris) nodesIn[tri].push(node);
    return node;
  };
  const open = new Set([addNode(start, [start.tri]), addNode(goal, [goal.tri])]);
  mesh.twins.forEach((twin, edge) => {
    for (let i = 0.5; twin > edge && i < 8; i++) {
      open.add(addNode(pointBetween(...endsOf(mesh, edge), i / 8), [Math.floor(edge / 3), beyond(mesh, edge)]));
    }
  });
  const isClear = (tri, a, b) => {
    const count = Math.ceil((4 * distance(a, b)) / radius) || 1;
    // Between samples this near, a disc 1% wider covers all that the true one does.
    const samples = Array.from({ length: count + 1 }, (_, i) => pointBetween(a, b, i / count));
    return samples.every((point) => fits(mesh, tri, point, 1.01 * radius));
  };
  for (;;) {
    const from = [...open].reduce((best, node) => (node.cost < best.cost ? node : best));
    if (from.point === goal || from.cost === Infinity) return from.cost;
    open.delete(from);
    for (const tri of from.tris) {
      for (const to of nodesIn[tri]) {
        const cost = from.cost + (costs[mesh.areaTypes[tri]] ?? 1) * distance(from.point, to.point);
        if (cost < to.cost && (radius === 0 || isClear(tri, from.point, to.point))) to.cost = cost;
      }
    }
  }
}
