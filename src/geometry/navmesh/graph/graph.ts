// The search graph is a second triangulation of the floor, made so that searches are simple and exact: it is Delaunay,
// every vertex lies on a wall, and every bottleneck is an edge. A disc therefore fits along a run of triangles exactly
// when each edge that it crosses is as long as its diameter (Kallmann, 2014; Lens and Boigelot, 2016).
import type { Bvh } from '../../bvh/bvh.js';
import type { EditLog } from '../edits.js';

/** What the graph is made from. */
export interface GraphSource extends Floor {
  readonly areaTypes: Uint8Array;
  readonly heights: Float64Array | null;
  readonly tolerance: number;
}

/** Triangles laid out as in a navmesh. A negative twin is a wall. */
export interface Floor {
  readonly vertices: Float64Array;
  readonly triangles: Uint32Array;
  readonly twins: Int32Array;
}

/** Tells which triangles are joined by edges of at least some width: see `groupOf`. */
export interface GroupForest {
  readonly parents: Int32Array;
  /** Triangle -> the square of the widest passage to its parent; -1 at a root. */
  readonly widthsSq: Float64Array;
  /** On a live mesh: triangle -> its group at one width; or null, with the forest made ready. */
  labelsFor?(widthSq: number): Int32Array | null;
}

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
