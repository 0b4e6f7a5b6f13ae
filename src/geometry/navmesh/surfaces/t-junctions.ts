import { type Bvh, buildBvh } from '../../bvh/bvh.js';
import { visitLine } from '../../bvh/traverse.js';
import { nextEdge } from '../../primitives/half-edges.js';
import { type Cloud, distSqBetween, turnOf } from './weld.js';

/** The index sees vertices from an angle, so that floors above one another do not pile up in it. */
const SLANT = [0.61, 0.37];
/** That view lengthens no distance by more than this. */
const SLANT_STRETCH = 1.25;

/** A triangle, and for each of its edges the vertices still to be put into it, in order. */
interface Piece {
  readonly corners: number[];
  readonly stops: number[][];
}

/**
 * Splits each unmatched edge at the vertices that lie on it, so that edges which overlap in part become twins.
 * Returns the same array if there is nothing to split.
 */
export function splitTJunctions(cloud: Cloud, triangles: Uint32Array, twins: Int32Array): Uint32Array {
  const rim = Uint32Array.from(new Set(triangles.filter((_, edge) => twins[edge] < 0)));
  const index = indexVertices(cloud.points, rim);
  const stopsOn = (edge: number) =>
    twins[edge] < 0 ? findStops(cloud, index, rim, triangles[edge], triangles[nextEdge(edge)]) : [];

  const result = triangles.slice();
  const added: number[] = [];
  for (let edge = 0; edge < triangles.length; edge += 3) {
    if (twins[edge] >= 0 && twins[edge + 1] >= 0 && twins[edge + 2] >= 0) continue;
    const stops = [stopsOn(edge), stopsOn(edge + 1), stopsOn(edge + 2)];
    if (stops.every((list) => list.length === 0)) continue;
    splitPiece(cloud.points, { corners: [...triangles.subarray(edge, edge + 3)], stops }, added);
    result.set(added.splice(-3), edge);
  }
  if (added.length === 0) return triangles;
  const all = new Uint32Array(result.length + added.length);
  all.set(result);
  all.set(added, result.length);
  return all;
}

/** A BVH whose item i is the vertex `rim[i]`, as a triangle of no size. */
function indexVertices(points: Float64Array, rim: Uint32Array): Bvh {
  const plan = new Float64Array(2 * rim.length).map((_, i) => slanted(points, rim[i >> 1], i & 1));
  const dots = new Uint32Array(3 * rim.length).map((_, corner) => corner / 3);
  return buildBvh(plan, dots, plan);
}

function slanted(points: Float64Array, point: number, axis: number): number {
  return points[3 * point + axis] + SLANT[axis] * points[3 * point + 2];
}

/** The rim vertices within the weld distance of the edge from a to b, between its ends, in order. */
function findStops({ points, weld }: Cloud, index: Bvh, rim: Uint32Array, a: number, b: number): number[] {
  const x = points[3 * a];
  const y = points[3 * a + 1];
  const z = points[3 * a + 2];
  const dx = points[3 * b] - x;
  const dy = points[3 * b + 1] - y;
  const dz = points[3 * b + 2] - z;
  const lengthSq = distSqBetween(points, a, b);
  const found: { vertex: number; share: number }[] = [];
  const fromX = slanted(points, a, 0);
  const fromY = slanted(points, a, 1);
  visitLine(index, fromX, fromY, dx + SLANT[0] * dz, dy + SLANT[1] * dz, SLANT_STRETCH * weld, (item) => {
    const vertex = rim[item];
    const toX = points[3 * vertex] - x;
    const toY = points[3 * vertex + 1] - y;
    const toZ = points[3 * vertex + 2] - z;
    const share = (toX * dx + toY * dy + toZ * dz) / lengthSq;
    if (vertex === b || share <= 0 || share >= 1) return;
    const offX = toX - share * dx;
    const offY = toY - share * dy;
    const offZ = toZ - share * dz;
    if (offX * offX + offY * offY + offZ * offZ <= weld * weld) found.push({ vertex, share });
  });
  return found.sort((one, other) => one.share - other.share).map(({ vertex }) => vertex);
}

/** Halves the piece at the middle stop of its fullest edge until none is left, and appends the triangles to `out`. */
function splitPiece(points: Float64Array, whole: Piece, out: number[]): void {
  const pending = [whole];
  for (let piece = pending.pop(); piece; piece = pending.pop()) {
    const { corners, stops } = piece;
    const side = stops.reduce((fullest, list, i) => (list.length > stops[fullest].length ? i : fullest), 0);
    if (stops[side].length === 0) {
      out.push(...corners);
      continue;
    }
    const [a, b, c] = [0, 1, 2].map((i) => corners[(side + i) % 3]);
    const [onAb, onBc, onCa] = [0, 1, 2].map((i) => stops[(side + i) % 3]);
    const middle = onAb.length >> 1;
    const stop = onAb[middle];
    if (turnOf(points, a, stop, c) > 0 && turnOf(points, stop, b, c) > 0) {
      pending.push({ corners: [a, stop, c], stops: [onAb.slice(0, middle), [], onCa] });
      pending.push({ corners: [stop, b, c], stops: [onAb.slice(middle + 1), onBc, []] });
    } else {
      // The stop is a little off the edge, and the triangle too thin to bend to it.
      onAb.splice(middle, 1);
      pending.push(piece);
    }
  }
}
