import type { World } from 'bitecs';
import { createAgentTable } from '../components/agent-table.js';
import { type AdoptedComponents, createComponents, type VectorComponent } from '../components/components.js';
import { createCorridorPool } from '../components/corridor-pool.js';
import { createEmitter } from '../components/emitter.js';
import { entityIndexOf } from '../components/entities.js';
import { createMirror } from '../components/mirror.js';
import { createProfiles } from '../components/profiles.js';
import { createTraffic } from '../components/traffic.js';
import { type CrowdState, type CrowdWorld, Stage } from '../components/world.js';
import { checkNavMesh } from '../geometry/navmesh/check.js';
import type { NavMesh } from '../geometry/navmesh/mesh.js';
import { checkInteger, checkObject, checkPositive, refuse } from '../geometry/primitives/checks.js';
import { NavError } from '../geometry/primitives/errors.js';
import type { KernelName } from '../kernel/heap.js';
import { copyMesh } from '../kernel/mesh-copy.js';
import { createMover } from '../kernel/mover.js';
import { type CrowdThreads, FEW_ROWS, RUNNERS } from '../kernel/threads.js';
import { createSearches } from '../systems/planner/search/serve.js';
import { watchWorld } from '../systems/sync/membership.js';
import { followEdits } from './remesh/follow-edits.js';

const DEFAULT_CAPACITY = 10_001;
const MAX_CAPACITY = 2_000_000;
/** With no `floorGap`, this many times the sum of two radii: more than the rise between neighbours on any ramp. */
const FLOOR_GAP_PER_RADIUS = 1.25;

/** Options of {@link withCrowd}. */
export interface CrowdOptions {
  /** Unversioned entity ids of agents must be below this. Default: enough for ids up to 10,000, or the adopted arrays' length. */
  capacity?: number;
  /** The game's own `Position` and `Velocity`, as Float32, Float64 or plain arrays. */
  components?: AdoptedComponents;
  /** Default `'wasm'`, which falls back to `'js'` where WebAssembly is not allowed. */
  kernel?: KernelName;
  /** From `createCrowdThreads`. They share the tick of a crowd of over 3,072 agents, and change no result. */
  threads?: CrowdThreads;
  /** Search steps in one tick. Default: 4 for each agent, from 10,000 to 60,000, and fewer just after a great order. */
  searchBudget?: number;
  /** Agents further apart than this in height ignore each other. Default: 1.25 times the sum of their radii. */
  floorGap?: number;
}

/**
 * Gives a bitecs world a crowd that walks on `mesh`, and returns the same world. All state hangs off `world.crowd`.
 * @throws NavError `INVALID_ARGUMENT`; `INVALID_STATE` if the world has a `crowd` already.
 */
export function withCrowd<Game extends World>(
  world: Game,
  mesh: NavMesh,
  options: CrowdOptions = {},
): Game & CrowdWorld {
  const crowdWorld = world as Game & CrowdWorld;
  if (!world || !entityIndexOf(crowdWorld)) refuse('world', world, "a world from bitecs's createWorld");
  if (crowdWorld.crowd !== undefined) {
    throw new NavError('INVALID_STATE', 'The world has a `crowd` already; use setNavMesh to change its mesh.');
  }
  checkNavMesh(mesh, 'mesh');
  checkObject(options, 'options');
  const { components = {}, kernel = 'wasm', threads, searchBudget, floorGap } = options;
  const capacity = readCapacity(options.capacity, components);
  if (kernel !== 'wasm' && kernel !== 'js') refuse('options.kernel', kernel, "'wasm' or 'js'");
  if (threads !== undefined && !RUNNERS.has(threads)) refuse('options.threads', threads, 'from createCrowdThreads');
  if (searchBudget !== undefined) checkInteger(searchBudget, 'options.searchBudget', 1, Number.MAX_SAFE_INTEGER);
  if (floorGap !== undefined) checkPositive(floorGap, 'options.floorGap');

  const mover = createMover(capacity, kernel, (threads && capacity > FEW_ROWS && RUNNERS.get(threads)) || null);
  mover.settings.floorGap = floorGap ?? 0;
  mover.settings.floorGapPerRadius = floorGap === undefined ? FLOOR_GAP_PER_RADIUS : 0;
  copyMesh(mover, mesh);
  const allComponents = createComponents(capacity, components, mover.runner !== null);
  const crowd: CrowdState = {
    dt: NaN,
    mesh,
    followed: { version: mesh.edits?.version ?? 0, links: mesh.links },
    unreported: null,
    summaries: null,
    catchUp: followEdits,
    capacity,
    kernel: mover.heap.kernelName,
    components: allComponents,
    events: createEmitter(),
    stats: { agents: 0, awake: 0, searches: 0, routes: 0, searchSteps: 0, queued: 0, stuck: 0 },
    world: crowdWorld,
    entityIndex: null,
    adopted: [components.Position, components.Velocity],
    mover,
    mirror: createMirror(mover, allComponents, capacity, components),
    agents: createAgentTable(capacity),
    corridors: createCorridorPool(capacity),
    profiles: createProfiles(),
    searches: createSearches(mesh, capacity, searchBudget ?? null),
    traffic: createTraffic(),
    outbox: { events: [], departures: new Map(), untagged: [] },
    crossings: new Map(),
    pushes: new Map(),
    orders: new Map(),
    claims: new Map(),
    reviewers: [],
    followers: new Map(),
    selective: new Set(),
    lastStage: Stage.Integrate,
    isReplanAhead: false,
    carried: [],
    wishes: [],
    unindexed: null,
  };
  watchWorld(crowd);
  return Object.assign(world, { crowd });
}

function readCapacity(given: number | undefined, adopted: AdoptedComponents): number {
  checkObject(adopted, 'options.components');
  const rows = Math.min(rowsOf(adopted.Position, 'Position'), rowsOf(adopted.Velocity, 'Velocity'));
  const fallback = rows === Infinity ? DEFAULT_CAPACITY : Math.min(rows, MAX_CAPACITY);
  const capacity = given === undefined ? fallback : given;
  checkInteger(capacity, 'options.capacity', 1, MAX_CAPACITY);
  if (capacity > rows) refuse('options.capacity', capacity, `at most ${rows}, the length of the adopted arrays`);
  return capacity;
}

/** Plain arrays grow, so they set no bound. */
function rowsOf(component: VectorComponent | undefined, name: string): number {
  if (component === undefined) return Infinity;
  checkObject(component, `options.components.${name}`);
  const lengths = (['x', 'y'] as const).map((axis) => {
    const column = component[axis];
    if (column instanceof Float64Array || column instanceof Float32Array) return column.length;
    if (Array.isArray(column)) return Infinity;
    return refuse(`options.components.${name}.${axis}`, column, 'a Float32Array, a Float64Array or an array');
  });
  return Math.min(...lengths);
}
