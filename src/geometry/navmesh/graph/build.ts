import { buildBvh } from '../../bvh/bvh.js';
import { nextEdge, previousEdge } from '../../primitives/half-edges.js';
import { findDeadEnds, findThroughWays } from './dead-ends.js';
import { createDraft, finishDraft } from './draft.js';
import { restoreDelaunay } from './flips.js';
import type { Floor, GraphSource, SearchGraph } from './graph.js';
import { buildGroupForest } from './groups.js';
import { removeInnerVertices } from './inner-vertices.js';
import { splitWallsAtPinches } from './pinches.js';

/** `blocked[type]` is 1 for each area type that counts as solid. */
export function buildSearchGraph(source: GraphSource, blocked: Uint8Array | null): SearchGraph {
  const anchors = findAnchors(source);
  const draft = createDraft(source, blocked, anchors);
  restoreDelaunay(draft);
  removeInnerVertices(draft);
  splitWallsAtPinches(draft, source.tolerance);
  const floor = finishDraft(draft);
  const waysOut = findDeadEnds(floor.twins);
  return {
    vertices: floor.vertices,
    triangles: floor.triangles,
    twins: floor.twins,
    kinds: floor.kinds,
    heights: floor.heights,
    homes: floor.homes,
    anchors,
    waysOut,
    throughWays: findThroughWays(floor.twins, waysOut),
    groups: buildGroupForest(floor),
    bvh: buildBvh(floor.vertices, floor.triangles, findAnchors(floor)),
    types: typesIn(source.areaTypes),
    floorCount: waysOut.length,
  };
}

/**
 * A point inside each triangle, close to its shortest edge. The centroids of a fan of slivers would crowd into the few
 * triangles that replace it, and be moved again by every flip.
 */
function findAnchors({ vertices, triangles }: Floor): Float64Array {
  const anchors = new Float64Array((2 * triangles.length) / 3);
  for (let tri = 0; 3 * tri < triangles.length; tri++) {
    // Each vertex weighs as much as the edge that faces it, as for the incentre.
    let x = 0;
    let y = 0;
    let total = 0;
    const origin = 2 * triangles[3 * tri];
    for (let edge = 3 * tri; edge < 3 * tri + 3; edge++) {
      const a = 2 * triangles[edge];
      const b = 2 * triangles[nextEdge(edge)];
      const c = 2 * triangles[previousEdge(edge)];
      const weight = Math.abs(vertices[b] - vertices[c]) + Math.abs(vertices[b + 1] - vertices[c + 1]);
      x += weight * (vertices[a] - vertices[origin]);
      y += weight * (vertices[a + 1] - vertices[origin + 1]);
      total += weight;
    }
    anchors[2 * tri] = vertices[origin] + x / total;
    anchors[2 * tri + 1] = vertices[origin + 1] + y / total;
  }
  return anchors;
}

function typesIn(areaTypes: Uint8Array): Uint8Array {
  const isPresent = new Uint8Array(256);
  for (let tri = 0; tri < areaTypes.length; tri++) isPresent[areaTypes[tri]] = 1;
  return isPresent.map((_, type) => type).filter((type) => isPresent[type]);
}
