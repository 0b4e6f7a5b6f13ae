import type { Emitter } from 'mitt';
import type { NavMesh } from '../geometry/navmesh/mesh.js';
import { refuse } from '../geometry/primitives/checks.js';
import { type AgentTable, Gait, hasGoal } from './agent-table.js';
import type { Bodies, Kernel } from './bodies.js';
import type { CrowdComponents } from './components.js';
import type { CorridorPool } from './corridor-pool.js';
import type { CrowdEvents, PendingEvent } from './events.js';
import type { Planner } from './planner.js';
import type { Scratch } from './scratch.js';

/** `'wasm'` is WebAssembly SIMD, and `'js'` its twin. They give the same bits. */
export type KernelName = 'wasm' | 'js';

/** Counts from the last tick. */
export interface CrowdStats {
  agents: number;
  /** Agents that the systems worked on. The others are at rest and cost almost nothing. */
  awake: number;
  /** Searches begun. Agents that share one order's search count once. */
  searches: number;
  /** Agents that were given a route. */
  routes: number;
  searchSteps: number;
  /** Agents still waiting for a route. */
  queued: number;
  /** Walking agents that have made little progress for two seconds. */
  stuck: number;
}

/** All crowd state. `withCrowd` hangs it on the world. */
export interface Crowd {
  /** The time step in seconds. Set it before the systems run; `tickCrowd` does. */
  dt: number;
  /** Change it with `setNavMesh`. */
  readonly mesh: NavMesh;
  /** Unversioned entity ids must be below this. */
  readonly capacity: number;
  /** The avoidance kernel in use. */
  readonly kernel: KernelName;
  readonly components: CrowdComponents;
  readonly events: Emitter<CrowdEvents>;
  readonly stats: Readonly<CrowdStats>;
}

/** A bitecs world that has been through `withCrowd`. */
export interface CrowdWorld {
  readonly crowd: Crowd;
}

/** The stages of a tick, in order. */
export const enum Stage {
  Replan,
  SpatialHash,
  SampledVO,
  Integrate,
}

/** A list of unversioned ids. */
export interface IdList {
  readonly ids: Int32Array;
  count: number;
}

/** The crowd as the systems see it. */
export interface CrowdState extends Crowd {
  mesh: NavMesh;
  readonly stats: CrowdStats;
  readonly world: CrowdWorld;
  /** The bitecs entity index that the observers were registered with. `resetWorld` replaces it. */
  entityIndex: object | null;
  /** The components that are the game's own. */
  readonly adopted: readonly unknown[];
  readonly agents: AgentTable;
  /** Every entity tagged `Agent`, in order of id, so that nothing depends on the order of a query. */
  readonly members: IdList;
  membersChanged: boolean;
  /** The members that this tick's stages work on. */
  readonly awake: IdList;
  /** Those of them that choose a velocity in this tick, in order of id. */
  readonly deciding: IdList;
  /** Prices by area type. Profile 0 is null: every type costs 1. */
  readonly profiles: (readonly number[] | null)[];
  readonly corridors: CorridorPool;
  readonly planner: Planner;
  readonly bodies: Bodies;
  readonly loops: Kernel;
  /** Whether this tick's spatial hash filled `bodies`. */
  hashed: boolean;
  readonly floorGap: number | null;
  /** Seconds simulated so far. */
  clock: number;
  lastStage: Stage;
  /** Goes up whenever agents may have moved, come or gone. */
  revision: number;
  readonly pendingEvents: PendingEvent[];
  readonly scratch: Scratch;
}

export function stateOf(world: CrowdWorld): CrowdState {
  if (!world?.crowd?.components) refuse('world', world, 'a bitecs world that has been through withCrowd');
  return world.crowd as CrowdState;
}

/** An immovable agent with no orders is the game's to move: the crowd only watches it. */
export function isCarried({ agents, components }: CrowdState, id: number): boolean {
  return components.Avoidance.immovable[id] !== 0 && agents.gait[id] === Gait.Stand && !hasGoal(agents, id);
}
