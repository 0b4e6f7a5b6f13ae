import { createLiveBvh, type LiveBvh } from '../../bvh/live-bvh.js';
import type { Plane } from '../../cdt/plane.js';
import type { GridOptions } from '../../grid/options.js';
import type { Box } from '../../primitives/point.js';
import type { SlotSet } from '../../primitives/slot-set.js';
import type { LiveMesh, MeshLinks } from '../mesh.js';
import type { Covers } from './covers.js';
import type { LiveGraph } from './graph/live-graph.js';

/** Where a live mesh lies and how fine it is. It never changes. */
export interface Site {
  readonly x: number;
  readonly y: number;
  /** A cell, or a length of that order for the map, in the game's units. */
  readonly unit: number;
  /** The largest coordinate of the first map. */
  readonly magnitude: number;
  /** Null unless the map is a grid. */
  readonly grid: Required<GridOptions> | null;
}

/** How many units from the site an edit may lie. */
export const REACH = 16_777_216;

export function createSiteBvh({ unit }: Site): LiveBvh {
  return createLiveBvh(2 ** 30 / (2 * REACH * unit));
}

/** The plane as it was made, against which a save lists its differences. */
export interface Origin {
  readonly plane: Pick<Plane, 'coords' | 'edgeAt' | 'corners' | 'twins' | 'labels' | 'zones'>;
  /** The triangles and vertices that may differ from it. */
  readonly triangles: SlotSet;
  readonly vertices: SlotSet;
  fingerprint: number | null;
  /** The latest save, and the mesh's version then. */
  saved: { readonly version: number; readonly mesh: SavedMesh } | null;
}

/**
 * The inside of a live mesh. Edits change `plane`, and publishing copies its floor to the arrays that queries read,
 * slot for slot.
 */
export interface Live extends LiveMesh {
  vertices: Float64Array;
  triangles: Uint32Array;
  twins: Int32Array;
  markers: Int32Array;
  areaTypes: Uint8Array;
  areas: Float64Array;
  centroids: Float64Array;
  triangleCount: number;
  bounds: Box;
  tolerance: number;
  links: MeshLinks;
  readonly bvh: LiveBvh;

  readonly site: Site;
  readonly plane: Plane;
  covers: Covers;
  readonly origin: Origin;
  /** Area type -> how many triangles have it. */
  readonly typeCounts: Int32Array;
  /** The area types that some triangle has. */
  types: Uint8Array;
  /** The graph of the whole floor, and then others, the latest used first. */
  readonly graphs: LiveGraph[];
  /** Working space. */
  readonly found: SlotSet;
}

/** A live mesh's differences from its origin. Neither array may be changed. */
export interface SavedMesh {
  /** For each triangle: its slot, its zone, and the corner, twin and label of each half-edge. */
  readonly triangles: Int32Array;
  /** A head; then lists, each after its length: vertices, shapes, covers and links. */
  readonly numbers: Float64Array;
}
