import type { Grid } from '../../grid/grid.js';
import type { GridOptions } from '../../grid/options.js';
import type { Costs } from '../../primitives/costs.js';
import type { Ring } from '../../primitives/point.js';
import type { Link } from '../links.js';
import type { NavMesh } from '../mesh.js';
import type { Area, Polygons } from './polygons.js';

/** A whole map at one moment, to be built off the game's thread. Give `grid` or `polygons`, not both. */
export interface MapSnapshot {
  grid?: Grid;
  /** How the grid becomes an outline. */
  options?: GridOptions;
  polygons?: Polygons;
  /** Rings in the game's units, cut out of either kind of map. */
  obstacles?: readonly Ring[];
  /** Laid over the map's own area types. */
  areas?: readonly Area[];
  links?: readonly Link[];
  /** The `costs` of agents that will walk the mesh, so that what their searches need is built with it. */
  costProfiles?: readonly Costs[];
}

/** A snapshot's mesh. */
export interface MeshBuild {
  mesh: NavMesh;
  /** What `submit` returned for the snapshot. It counts from 1. */
  generation: number;
  /** Milliseconds that the build took, without waiting or transfer. */
  buildMs: number;
}

/** Turns snapshots into meshes. A `NavWorker` is one. */
export interface MeshBuilder {
  /**
   * Copies a snapshot and queues its build, in place of any that is still waiting. Returns its generation. A bad
   * snapshot is not thrown: it ends as `buildFailed`.
   * @throws NavError `INVALID_STATE` after `dispose`.
   */
  submit(snapshot: MapSnapshot): number;
  /** The newest build not yet handed over, or null. It never waits for the worker. */
  pollSwap(): MeshBuild | null;
  /** As `pollSwap`, but if the newest snapshot is not built yet, this thread builds it first. That may stall. */
  forceSwap(): MeshBuild | null;
}
