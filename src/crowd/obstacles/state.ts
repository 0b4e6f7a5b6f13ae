import type { Emitter } from 'mitt';
import type { CrowdWorld } from '../../components/world.js';
import type { MapSnapshot, MeshBuilder } from '../../geometry/navmesh/builders/snapshot.js';
import { refuse } from '../../geometry/primitives/checks.js';
import type { NavError } from '../../geometry/primitives/errors.js';
import type { Ring } from '../../geometry/primitives/point.js';
import type { MeshSwap } from '../remesh/set-nav-mesh.js';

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
  /** The crowd is on a new mesh. */
  swapped: MeshSwap & { generation: number };
  /** The game wrote a bad value, such as NaN. The obstacle stays as it was until its values are good. */
  invalid: { eid: number; error: NavError };
};

/** All obstacle state. `withObstacles` hangs it on the world. */
export interface Obstacles {
  /** The map under the obstacles. Change it with `setBaseMap`. */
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
  /** From the last good values: the outline in world coordinates, and its `effect`. Null if it leaves no mark. */
  readonly mark: { ring: Ring; type: number } | null;
}

export interface ObstacleState extends Obstacles {
  map: MapSnapshot;
  readonly worker: MeshBuilder;
  readonly delayTicks: number | null;
  /** By unversioned id. */
  readonly footprints: Map<number, Footprint>;
  /** Whether the map or an obstacle has changed since the last snapshot. */
  isStale: boolean;
  /** In lockstep, the ticks until the pending snapshot takes effect; -1 with none. */
  countdown: number;
}

export function obstaclesOf(world: ObstacleWorld): ObstacleState {
  if (!world?.obstacles?.components) refuse('world', world, 'a world that has been through withObstacles');
  return world.obstacles as ObstacleState;
}
