// The search graph is a second triangulation of the floor, made so that searches are simple and exact: it is Delaunay,
// every vertex lies on a wall, and every bottleneck is an edge. A disc therefore fits along a run of triangles exactly
// when each edge that it crosses is as long as its diameter (Kallmann, 2014; Lens and Boigelot, 2016).
import { type Bvh, buildBvh } from '../../bvh/bvh.js';
import type { NavMesh } from '../mesh.js';
import { findDeadEnds, findThroughWays } from './dead-ends.js';
import { createDraft, finishDraft } from './draft.js';
import { restoreDelaunay } from './flips.js';
import { buildGroupForest, type GroupForest } from './groups.js';
import { removeInnerVertices } from './inner-vertices.js';
import { splitWallsAtPinches } from './pinches.js';

/** What the graph is made from. */
export type GraphSource = Pick<
  NavMesh,
  'vertices' | 'triangles' | 'twins' | 'areaTypes' | 'heights' | 'centroids' | 'tolerance'
>;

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
  /** Triangle of the navmesh -> the triangle here that holds its centroid, or -1 if it is blocked. */
  readonly homes: Int32Array;
  /** Triangle in a dead end -> the half-edge by which it is left towards the rest of the floor; else -1. */
  readonly waysOut: Int32Array;
  /** Like `twins`, but -1 also where the half-edge leads into a dead end. */
  readonly throughWays: Int32Array;
  readonly groups: GroupForest;
  readonly bvh: Bvh;
  /** The area types that the navmesh has, blocked or not. */
  readonly types: Uint8Array;
}

/** `blocked[type]` is 1 for each area type that counts as solid. */
export function buildSearchGraph(source: GraphSource, blocked: Uint8Array | null): SearchGraph {
  const draft = createDraft(source, blocked);
  restoreDelaunay(draft);
  removeInnerVertices(draft);
  splitWallsAtPinches(draft, source.tolerance);
  const floor = finishDraft(draft);
  const waysOut = findDeadEnds(floor.twins);
  return {
    ...floor,
    waysOut,
    throughWays: findThroughWays(floor.twins, waysOut),
    groups: buildGroupForest(floor),
    bvh: buildBvh(floor.vertices, floor.triangles, firstCorners(floor)),
    types: typesIn(source.areaTypes),
  };
}

/** Any point of a triangle serves to sort it into the BVH. */
function firstCorners({ vertices, triangles }: Floor): Float64Array {
  const points = new Float64Array((2 * triangles.length) / 3);
  for (let i = 0, edge = 0; i < points.length; i += 2, edge += 3) {
    points[i] = vertices[2 * triangles[edge]];
    points[i + 1] = vertices[2 * triangles[edge] + 1];
  }
  return points;
}

function typesIn(areaTypes: Uint8Array): Uint8Array {
  const isPresent = new Uint8Array(256);
  for (let tri = 0; tri < areaTypes.length; tri++) isPresent[areaTypes[tri]] = 1;
  return isPresent.map((_, type) => type).filter((type) => isPresent[type]);
}
