// The search graph is a second triangulation of the floor, made so that searches are simple and exact: it is Delaunay,
// every vertex lies on a wall, and every bottleneck is an edge. A disc therefore fits along a run of triangles exactly
// when each edge that it crosses is as long as its diameter (Kallmann, 2014; Lens and Boigelot, 2016).
import { type Bvh, buildBvh } from '../../bvh/bvh.js';
import { nextEdge, previousEdge } from '../../primitives/half-edges.js';
import type { EditLog } from '../edits.js';
import type { NavMesh } from '../mesh.js';
import { findDeadEnds, findThroughWays } from './dead-ends.js';
import { createDraft, finishDraft } from './draft.js';
import { restoreDelaunay } from './flips.js';
import { buildGroupForest, type GroupForest } from './groups.js';
import { removeInnerVertices } from './inner-vertices.js';
import { splitWallsAtPinches } from './pinches.js';

/** What the graph is made from. */
export type GraphSource = Pick<NavMesh, 'vertices' | 'triangles' | 'twins' | 'areaTypes' | 'heights' | 'tolerance'>;

/** Triangles laid out as in a navmesh. A negative twin is a wall. */
export type Floor = Pick<NavMesh, 'vertices' | 'triangles' | 'twins'>;

export const enum VertexKind {
  /** On a straight wall or in a nook: no shortest path bends here. */
  Flat,
  /** A corner that juts into the floor. */
  Corner,
  /** On no wall. Such vertices are left out of the finished triangles. */
  Inner,
}

/** Plain typed arrays. Where floor touches itself at a point or along a thin wall, each side has its own vertices. */
export interface SearchGraph extends Floor {
  /** Vertex -> its `VertexKind`. */
  readonly kinds: Uint8Array;
  /** Vertex -> its height, or null on a flat mesh. */
  readonly heights: Float64Array | null;
  /**
   * Triangle of the navmesh -> x, y of a point inside it; and the triangle here that holds that point, or -1 if it is
   * blocked.
   */
  readonly anchors: Float64Array;
  readonly homes: Int32Array;
  /** Triangle in a dead end -> the half-edge by which it is left towards the rest of the floor; else -1. */
  readonly waysOut: Int32Array;
  /** Like `twins`, but -1 also where the half-edge leads into a dead end. */
  readonly throughWays: Int32Array;
  readonly groups: GroupForest;
  readonly bvh: Bvh;
  /** The area types that the navmesh has, blocked or not. */
  readonly types: Uint8Array;
  /** How many triangles there are. The arrays of a live mesh's graph have vacant slots besides. */
  readonly floorCount: number;
  /** Only the graph of a live mesh has it. */
  readonly edits?: EditLog;
}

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
    ...floor,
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
