import type { Emitter } from 'mitt';
import type { MeshLinks, NavMesh } from '../geometry/navmesh/mesh.js';
import { refuse } from '../geometry/primitives/checks.js';
import type { KernelName } from '../kernel/heap.js';
import type { Mover } from '../kernel/mover.js';
import type { AgentTable, Crossing, Push } from './agent-table.js';
import type { CrowdComponents } from './components.js';
import type { CorridorPool } from './corridor-pool.js';
import type { CrowdEvents, Outbox } from './events.js';
import type { Mirror } from './mirror.js';
import type { Order, Place, Reviewer } from './orders.js';
import type { Profiles } from './profiles.js';
import type { Searches } from './searches.js';
import type { Traffic } from './traffic.js';

/** Counts from the last tick. */
export interface CrowdStats {
  agents: number;
  /** Agents that moved, or wanted to. The others are at rest, and cost less. */
  awake: number;
  /** Searches begun. Agents that share one order's search count once. */
  searches: number;
  /** Agents that were given a route. */
  routes: number;
  searchSteps: number;
  /** Agents still waiting for a route. */
  queued: number;
  /** Walking agents that have made little progress for two seconds, and those that stand at an impasse. */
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
  /** The kernel in use. */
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

/** The crowd as the systems see it. An `id` is an entity id without its version. */
export interface CrowdState extends Crowd {
  mesh: NavMesh;
  /** The version of a live mesh that the agents and the mover know, and its links then. */
  followed: { readonly version: number; readonly links: MeshLinks };
  /** What following edits has done since `obstacleSystem` last told the game. */
  unreported: { rerouted: number; displaced: number } | null;
  /** Id -> a summary of its corridor, whose first number is NaN if it is out of date. Made at the first change of mesh. */
  summaries: Float32Array | null;
  /** Takes in any later edits. Call it before an agent is placed. */
  readonly catchUp: (crowd: CrowdState) => void;
  readonly stats: CrowdStats;
  readonly world: CrowdWorld;
  /** The bitecs entity index that the observers were registered with. `resetWorld` replaces it. */
  entityIndex: object | null;
  /** The components that are the game's own. */
  readonly adopted: readonly unknown[];

  readonly mover: Mover;
  readonly mirror: Mirror;
  readonly agents: AgentTable;
  readonly corridors: CorridorPool;
  readonly profiles: Profiles;
  readonly searches: Searches;
  readonly traffic: Traffic;
  readonly outbox: Outbox;

  /** What few agents have, by id. */
  readonly crossings: Map<number, Crossing>;
  readonly pushes: Map<number, Push>;
  readonly orders: Map<number, Order>;
  /** The place in range of a target that each has taken. */
  readonly claims: Map<number, Place>;
  /** By `OrderKind`. An order brings its own, so that a game's bundle holds only those that it gives. */
  readonly reviewers: Reviewer[];
  /** An entity -> the ids of the agents that follow it. */
  readonly followers: Map<number, Set<number>>;
  /** The agents that have layers or a mask of their own. */
  readonly selective: Set<number>;

  // These last for one tick.
  lastStage: Stage;
  /** Whether the writes now being taken in come before `replanSystem`. */
  isReplanAhead: boolean;
  /** The agents that the game has carried, and the desired velocities that it wrote before `replanSystem`. */
  readonly carried: number[];
  readonly wishes: { id: number; x: number; y: number }[];
  /** The agents that have come or jumped since `agentsNear` indexed the crowd, or null if it must start afresh. */
  unindexed: number[] | null;
}

export function stateOf(world: CrowdWorld): CrowdState {
  if (!world?.crowd?.components) refuse('world', world, 'a bitecs world that has been through withCrowd');
  return world.crowd as CrowdState;
}
