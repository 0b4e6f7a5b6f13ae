// A foot stays for as long as a corner claims it.
import { removeVertex } from '../../../cdt/remove-vertex.js';
import { addSlot } from '../../../primitives/slot-set.js';
import type { LiveGraph } from './live-graph.js';

export function addClaim(graph: LiveGraph, corner: number, claim: number): void {
  const { claimants, firstClaims, nextClaims } = graph;
  // Another corner that holds it has lost its bottleneck to this one, or is within rounding of it.
  if (claimants[claim] >= 0) release(graph, claim);
  claimants[claim] = corner;
  nextClaims[claim] = firstClaims[corner];
  firstClaims[corner] = claim;
}

/** Gives up all of a corner's claims but those to be kept, and removes the feet that nobody else needs. */
export function dropClaims(graph: LiveGraph, corner: number, kept: readonly number[]): void {
  const { claimants, firstClaims, nextClaims } = graph;
  for (let claim = firstClaims[corner]; claim >= 0; claim = nextClaims[claim]) {
    if (kept.includes(claim)) continue;
    release(graph, claim);
    if (claimants[claim ^ 1] < 0) dropFoot(graph, claim >> 1);
  }
}

export function dropFoot(graph: LiveGraph, foot: number): void {
  for (let claim = 2 * foot; claim < 2 * foot + 2; claim++) {
    if (graph.claimants[claim] < 0) continue;
    addSlot(graph.doubted, graph.claimants[claim]);
    release(graph, claim);
  }
  if (removeVertex(graph.plane, foot, Math.max)) graph.footWalls[2 * foot] = -1;
}

/** Leaves the claim's own link, so that a loop over the list can go on. */
function release({ claimants, firstClaims, nextClaims }: LiveGraph, claim: number): void {
  const corner = claimants[claim];
  claimants[claim] = -1;
  if (firstClaims[corner] === claim) {
    firstClaims[corner] = nextClaims[claim];
    return;
  }
  let before = firstClaims[corner];
  while (nextClaims[before] !== claim) before = nextClaims[before];
  nextClaims[before] = nextClaims[claim];
}
