import { previousEdge } from '../primitives/half-edges.js';
import { apexOf, type Cdt, Frame, nextSpoke, turn } from './cdt.js';
import { insertSegment } from './segment.js';

/** Fixes the edges of the convex hull, by Andrew's monotone chain. Segments on the hull keep their own label. */
export function insertHull(cdt: Cdt, label: number): void {
  const { coords } = cdt;
  const outer = frameNeighbours(cdt).sort(
    (a, b) => coords[2 * a] - coords[2 * b] || coords[2 * a + 1] - coords[2 * b + 1],
  );
  for (const chain of [convexChain(cdt, outer), convexChain(cdt, outer.reverse())]) {
    for (let i = 1; i < chain.length; i++) insertSegment(cdt, chain[i - 1], chain[i], label, (present) => present);
  }
}

/** Every vertex on the hull is among these, since some edge leaves it outwards. */
function frameNeighbours(cdt: Cdt): number[] {
  const neighbours = new Set<number>();
  for (let rim = 0; rim < 3 * cdt.triangleCount; rim++) {
    if (cdt.twins[rim] >= 0) continue;
    for (let spoke = rim; cdt.twins[previousEdge(spoke)] >= 0; spoke = nextSpoke(cdt, spoke)) {
      neighbours.add(apexOf(cdt, spoke));
    }
  }
  return [...neighbours].filter((vertex) => vertex >= Frame.VertexCount);
}

function convexChain(cdt: Cdt, sorted: readonly number[]): number[] {
  const chain: number[] = [];
  for (const vertex of sorted) {
    while (chain.length > 1 && turn(cdt, chain[chain.length - 2], chain[chain.length - 1], vertex) < 0) chain.pop();
    chain.push(vertex);
  }
  return chain;
}
