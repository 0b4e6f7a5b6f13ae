import { triangleOf } from '../../primitives/half-edges.js';

/**
 * Peels off triangles with one open edge until none is left (Demyen and Buro, 2006). No path needs to enter what was
 * peeled unless it ends there. Gives for each triangle its way out, or -1 if it remains.
 */
export function findDeadEnds(twins: Int32Array): Int32Array {
  const waysOut = new Int32Array(twins.length / 3).fill(-1);
  for (let seed = 0; seed < waysOut.length; seed++) {
    for (let tri = seed; waysOut[tri] < 0; tri = triangleOf(twins[waysOut[tri]])) {
      let openCount = 0;
      let open = -1;
      for (let edge = 3 * tri; edge < 3 * tri + 3; edge++) {
        if (twins[edge] < 0 || waysOut[triangleOf(twins[edge])] >= 0) continue;
        openCount++;
        open = edge;
      }
      if (openCount !== 1) break;
      waysOut[tri] = open;
    }
  }
  return waysOut;
}

/** The twins, less the ways into dead ends. */
export function findThroughWays(twins: Int32Array, waysOut: Int32Array): Int32Array {
  const throughWays = twins.slice();
  for (let tri = 0; tri < waysOut.length; tri++) if (waysOut[tri] >= 0) throughWays[twins[waysOut[tri]]] = -1;
  return throughWays;
}
