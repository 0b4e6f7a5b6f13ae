import { previousEdge } from '../primitives/half-edges.js';
import { apexOf, type Cdt, Frame, nextSpoke, turn } from './cdt.js';

/** The vertices on the convex hull, by Andrew's monotone chain. The first is repeated at the end. */
export function findHull(cdt: Cdt): number[] {
  const xy = cdt.coords;
  const outer = frameNeighbours(cdt).sort((a, b) => xy[2 * a] - xy[2 * b] || xy[2 * a + 1] - xy[2 * b + 1]);
  return convexChain(cdt, outer).concat(convexChain(cdt, outer.reverse()).slice(1));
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
