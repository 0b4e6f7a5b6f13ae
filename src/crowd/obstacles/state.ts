import type { Emitter } from 'mitt';
import type { CrowdWorld } from '../../components/world.js';
import type { MapSnapshot, MeshBuilder } from '../../geometry/navmesh/builders/snapshot.js';
import type { Live } from '../../geometry/navmesh/live/state.js';
import type { NavMesh } from '../../geometry/navmesh/mesh.js';
import { refuse } from '../../geometry/primitives/checks.js';
import type { NavError } from '../../geometry/primitives/errors.js';
import type { Ring } from '../../geometry/primitives/point.js';
import type { MeshSwap } from '../remesh/apply.js';
import type { SavedWithCrowd } from '../snapshot/map.js';

/** Indexed by unversioned entity id. A game may write these, and the crowd's `Position`, at any time. */
export interface ObstacleComponents {
  readonly Obstacle: {
    /** Relative to `Position`, before turning. To reshape an obstacle, put another ring here. */
    readonly outline: Ring[];
    /** Radians about `Position`, from the x axis toward the y axis. */
    readonly angle: Float64Array;
    /** The area type that it gives the floor in place of blocking it, or -1. */
    readonly areaType: Int16Array;
  };
  /** A door is an obstacle too. It blocks everybody while `open` is 0. */
  readonly Door: { readonly open: Uint8Array };
}

/** What `world.obstacles.events` reports, as `obstacleSystem` ends. */
export type ObstacleEvents = {
  /** The crowd is on a new mesh, or has followed edits to a live one, whose `version` is then the `generation`. */
  swapped: MeshSwap & { generation: number };
  /** The game wrote a bad value, such as NaN. The obstacle stays as it was until its values are good. */
  invalid: { eid: number; error: NavError };
};

/** All obstacle state. `withObstacles` hangs it on the world. */
export interface Obstacles {
  /** The map under the obstacles. Change it with `setBaseMap`. Of a live mesh, it has only the grid's `options`. */
  readonly map: MapSnapshot;
  readonly components: ObstacleComponents;
  readonly events: Emitter<ObstacleEvents>;
}

/** A bitecs world that has been through `withCrowd` and `withObstacles`. */
export interface ObstacleWorld extends CrowdWorld {
  readonly obstacles: Obstacles;
}

/** In `Obstacle.areaType`. */
export const NO_AREA = -1;

/** One obstacle's components as last read, and what they put on the map. */
export interface Footprint {
  readonly eid: number;
  readonly x: number;
  readonly y: number;
  readonly angle: number;
  readonly outline: Ring;
  /** An area type, `NO_AREA` where it blocks, or null for an open door that leaves the floor alone. */
  readonly effect: number | null;
  /** From the last good values. Null if it leaves none. */
  readonly mark: Mark | null;
}

/** An outline in world coordinates, and its area type or `NO_AREA`. */
export interface Mark {
  readonly ring: Ring;
  readonly type: number;
}

/** Obstacles are shapes on the crowd's own mesh. */
export interface LiveSource {
  live: Live;
  /** Unversioned id -> its mark, and the id of the shape for it. */
  readonly drawn: Map<number, { mark: Mark; shape: number }>;
}

/** What one mesh is built from. */
export interface Scene {
  readonly base: MapSnapshot;
  readonly marks: readonly Mark[];
}

/** A worker builds a mesh for each change. */
export interface WorkerSource {
  readonly worker: MeshBuilder;
  readonly delayTicks: number | null;
  /** In lockstep, the ticks until the pending snapshot takes effect; -1 with none. */
  countdown: number;
  /** A copy of the base map, or null if it has been set since the last was made. */
  base: MapSnapshot | null;
  /** Generation -> a scene that has not come back. */
  readonly sent: Map<number, Scene>;
  /** The latest generation, and the latest that a rollback has made void. */
  lastSent: number;
  lastVoid: number;
  /** The scene of the latest mesh that came back. */
  shown: Scene | null;
  /** The mesh that the crowd began on, and the latest that it has left. */
  readonly first: NavMesh;
  left: NavMesh[];
}

export interface ObstacleState extends Obstacles, SavedWithCrowd {
  map: MapSnapshot;
  readonly source: LiveSource | WorkerSource;
  /** By unversioned id. */
  readonly footprints: Map<number, Footprint>;
  /** Whether the map or an obstacle has changed since the source last heard. */
  isStale: boolean;
}

/** Ids and their marks, in order of id, so that the mesh does not depend on the order of a query. */
export function listMarks(
  footprints: Map<number, Footprint>,
  isWanted = (_id: number, _mark: Mark) => true,
): [number, Mark][] {
  const marks: [number, Mark][] = [];
  for (const [id, { mark }] of footprints) if (mark !== null && isWanted(id, mark)) marks.push([id, mark]);
  return marks.sort(([one], [other]) => one - other);
}

export function obstaclesOf(world: ObstacleWorld): ObstacleState {
  if (!world?.obstacles?.components) refuse('world', world, 'a world that has been through withObstacles');
  return world.obstacles as ObstacleState;
}
