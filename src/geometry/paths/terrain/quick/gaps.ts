// A disc that does not fit through a triangle touches one side or the other, and pays for the cheaper.
import { nextEdge, previousEdge, triangleOf } from '../../../primitives/half-edges.js';
import { priceOf } from '../prices.js';
import type { Terrain } from '../spans.js';

/**
 * The price that a disc must touch between two half-edges of a triangle: `Infinity` between walls, and 0 if there is
 * room. A gap that is not within the triangle is missed.
 */
export function priceOfGap(terrain: Terrain, entry: number, exit: number): number {
  const { vertices, triangles } = terrain.mesh;
  const { widthSq } = terrain.disc;
  // The way turns round the origin of `pivot`, and passes the half-edge that faces it.
  const pivot = exit === nextEdge(entry) ? exit : entry;
  const facing = nextEdge(pivot);
  const a = 2 * triangles[facing];
  const b = 2 * triangles[nextEdge(facing)];
  const spanX = vertices[b] - vertices[a];
  const spanY = vertices[b + 1] - vertices[a + 1];
  const toX = vertices[2 * triangles[pivot]] - vertices[a];
  const toY = vertices[2 * triangles[pivot] + 1] - vertices[a + 1];
  const spanSq = spanX * spanX + spanY * spanY;
  const across = spanX * toY - spanY * toX;
  if (across * across >= widthSq * spanSq) return 0;

  const along = spanX * toX + spanY * toY;
  const toASq = toX * toX + toY * toY;
  let beyond = along > 0 && along < spanSq ? priceBehind(terrain, facing) : 0;
  if (toASq < widthSq) beyond = Math.max(beyond, priceAround(terrain, facing));
  if (toASq - 2 * along + spanSq < widthSq) beyond = Math.max(beyond, priceAround(terrain, nextEdge(facing)));
  return beyond > terrain.prices.plain ? Math.min(beyond, priceAround(terrain, pivot)) : 0;
}

function priceBehind({ mesh, prices }: Terrain, edge: number): number {
  return mesh.twins[edge] < 0 ? Infinity : priceOf(prices, mesh, triangleOf(mesh.twins[edge]));
}

/** The highest price that meets at the origin of a half-edge. */
function priceAround(terrain: Terrain, first: number): number {
  let most = 0;
  let edge = first;
  do {
    most = Math.max(most, priceBehind(terrain, previousEdge(edge)));
    edge = terrain.mesh.twins[previousEdge(edge)];
  } while (edge >= 0 && edge !== first);
  return most;
}
