import type { Bvh } from '../bvh/bvh.js';
import type { Box } from '../primitives/point.js';
import type { EditLog } from './edits.js';
import type { SearchGraph } from './graph/graph.js';

/** In `twins`: a wall with no floor behind it. */
export const RIM = -1;

/** Turns the half-edge behind a two-sided wall into its entry in `twins`, and that entry back. */
export function acrossWall(edgeOrEntry: number): number {
  return -2 - edgeOrEntry;
}

/** What a builder hands to `assembleNavMesh`, which takes ownership of the arrays and works out the rest. */
export interface MeshParts {
  /** Vertex v is at (`vertices[2v]`, `vertices[2v + 1]`), in the game's units. */
  readonly vertices: Float64Array;
  /** Three vertex numbers for each triangle, with positive area. Half-edge `3t + i` leaves `triangles[3t + i]`. */
  readonly triangles: Uint32Array;
  /**
   * Half-edge -> its opposite, where the edge is open. Negative at a wall: -1 with no floor behind it, and
   * `-2 - opposite` with floor on both sides.
   */
  readonly twins: Int32Array;
  /** Half-edge -> 0 where it is open, else the wall's tag. */
  readonly markers: Int32Array;
  /** Triangle -> its area type, 0 to 254. 0 is plain floor. */
  readonly areaTypes: Uint8Array;
  /** Vertex -> its height, or null on a flat mesh. */
  readonly heights: Float64Array | null;
}

/** Off-mesh links. Link k leads from end 2k to end 2k + 1. */
export interface MeshLinks {
  readonly count: number;
  /** End -> x, y and height (0 on a flat mesh). */
  readonly points: Float64Array;
  /** End -> the triangle under it, or -1 where it is off the floor, which puts the link out of use. */
  readonly triangles: Int32Array;
  /** Link -> the whole price of crossing it, in units of length on plain floor. */
  readonly costs: Float64Array;
  /** Link -> 1 if it also leads back. */
  readonly twoWay: Uint8Array;
}

/** The walkable floor. Unless it is a {@link LiveMesh}, it never changes, and survives `structuredClone`. */
export interface NavMesh extends MeshParts {
  readonly triangleCount: number;
  readonly regionCount: number;
  /** Triangle -> its region: the triangles joined to it by open edges, numbered in order of first triangle. */
  readonly regions: Int32Array;
  /** Triangle -> its area, seen from above. */
  readonly areas: Float64Array;
  /** Triangle -> x, y of its centroid. */
  readonly centroids: Float64Array;
  /** The box round all vertices; all zeros on an empty mesh. */
  readonly bounds: Readonly<Box>;
  /** How far rounding alone can put a point off this mesh, in the game's units. */
  readonly tolerance: number;
  /** @internal The index behind `locate`, `nearestPoint` and `trianglesInBox`. */
  readonly bvh: Bvh;
  /** @internal What path searches run on. Null on a loaded mesh, whose first search builds it. */
  readonly graph: SearchGraph | null;
  readonly links: MeshLinks;
  /** @internal Only a live mesh has it. */
  readonly edits?: EditLog;
}

/**
 * A floor that edits change in place. Every query and the crowd take it. Its arrays have a slot for each triangle, and
 * `triangleCount` counts the slots; one that holds no floor has all three corners at vertex 0. An edit may replace the
 * arrays.
 */
export interface LiveMesh extends NavMesh {
  /** Rises with every edit that changes the mesh. */
  readonly version: number;
  /** @internal */
  readonly edits: EditLog;
  /** @internal The search graph, brought up to date, in which the types for which `blocks` gives 1 are solid. */
  graphWithout(blocks: ((type: number) => number) | null): SearchGraph;
  /** @internal False only on a grid, where it has no cells. */
  isLoadedAt(x: number, y: number): boolean;
  /** @internal As `freezeMesh`, but with no search graph yet. */
  freeze(): NavMesh;
}

/**
 * A frozen mesh with other links, or another graph. It is written out, because V8 gives each object that extends a spread
 * a hidden class of its own, and every query slows down once it has met a few.
 */
export function copyMesh(mesh: NavMesh, links: MeshLinks, graph = mesh.graph): NavMesh {
  return {
    vertices: mesh.vertices,
    triangles: mesh.triangles,
    twins: mesh.twins,
    markers: mesh.markers,
    areaTypes: mesh.areaTypes,
    heights: mesh.heights,
    triangleCount: mesh.triangleCount,
    regionCount: mesh.regionCount,
    regions: mesh.regions,
    areas: mesh.areas,
    centroids: mesh.centroids,
    bounds: mesh.bounds,
    tolerance: mesh.tolerance,
    bvh: mesh.bvh,
    links,
    graph,
  };
}

export function isLive(mesh: NavMesh): mesh is LiveMesh {
  return mesh.edits !== undefined;
}

/** Whether a slot of a live mesh or its graph holds no floor. */
export function isVacant({ triangles }: Pick<NavMesh, 'triangles'>, tri: number): boolean {
  return triangles[3 * tri] === triangles[3 * tri + 1];
}
