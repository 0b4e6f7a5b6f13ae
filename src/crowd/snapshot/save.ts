import { Has, isAdmitted } from '../../components/agent-table.js';
import { findWrites, takenOf } from '../../components/mirror.js';
import { type CrowdState, type CrowdWorld, stateOf } from '../../components/world.js';
import { checkBoolean, checkObject, refuse } from '../../geometry/primitives/checks.js';
import { Written } from '../../kernel/constants.js';
import { LOST } from '../../systems/planner/following.js';
import { hasGoal } from '../../systems/planner/modes.js';
import { countWaiting } from '../../systems/planner/search/queue.js';
import { listAgents } from '../../systems/sync/membership.js';
import { Copy, copyAgents, saveSparse } from './columns.js';
import { createTables, seal } from './container.js';
import { fingerprintOf } from './fingerprint.js';
import { saveMap } from './map.js';
import { listLines, saveOrders } from './orders.js';
import { countPartBytes, writeParts } from './parts.js';
import { BODY, GOAL, namesOf, type Tables } from './schema.js';
import { countSharedSearches, listRequests, saveSearches } from './searches.js';
import { countTraffic, listTraffic, saveTraffic } from './traffic.js';

/** Options of {@link saveCrowd}. */
export interface SaveOptions {
  /** Bytes to write over. The result is then a view of their start, or a new array if they are too few. */
  into?: Uint8Array | ArrayBuffer;
  /** Also saves obstacles, doors and edits to the map, so that `restoreCrowd` brings them back. Default false. */
  map?: boolean;
}

const GOAL_NAMES = /* @__PURE__ */ namesOf(GOAL);
const hashBuffers = /* @__PURE__ */ new WeakMap<CrowdState, Uint8Array>();

/**
 * The crowd between two ticks, as bytes that every later release opens. It holds no options of
 * `withCrowd`, and the map only if asked. Saving changes nothing, and equal states give equal bytes.
 * @throws NavError `INVALID_ARGUMENT`
 */
export function saveCrowd(world: CrowdWorld, options: SaveOptions = {}): Uint8Array {
  const crowd = stateOf(world);
  checkObject(options, 'options');
  const into = options.into instanceof ArrayBuffer ? new Uint8Array(options.into) : options.into;
  if (into !== undefined && !(into instanceof Uint8Array)) refuse('options.into', into, 'a Uint8Array');
  const { map = false } = options;
  checkBoolean(map, 'options.map');
  const bytes = writeSnapshot(crowd, into, map);
  seal(crowd.mover, bytes);
  if (!into || bytes.buffer === into.buffer || bytes.length > into.length) return bytes;
  // They were long enough, but not aligned.
  into.set(bytes);
  return into.subarray(0, bytes.length);
}

/** A 32-bit hash of all that `saveCrowd` would save. Machines in lockstep compare it to notice a desync. */
export function hashCrowd(world: CrowdWorld): number {
  const crowd = stateOf(world);
  const bytes = writeSnapshot(crowd, hashBuffers.get(crowd), false);
  hashBuffers.set(crowd, new Uint8Array(bytes.buffer));
  return seal(crowd.mover, bytes);
}

function writeSnapshot(crowd: CrowdState, into: Uint8Array | undefined, withMap: boolean): Uint8Array {
  const { agents, searches } = crowd;
  const ids = listAgents(crowd);
  findWrites(crowd, Written.Motion);
  const { profile } = takenOf(crowd);
  // Profiles are numbered in order of first use, whatever their history.
  const numbers = new Map<number, number>();
  let waypoints = 0;
  for (let row = 0; row < ids.length; row++) {
    const id = ids[row];
    waypoints += agents.end[id] - agents.first[id];
    if (profile[id] !== 0 && !numbers.has(profile[id])) numbers.set(profile[id], numbers.size + 1);
  }
  const profiles = [...numbers.keys()].map((number) => crowd.profiles.list[number]);
  const requests = listRequests(searches);
  const lists = [...profiles.flatMap(({ costs, speeds }) => [costs, speeds]), ...requests.map(({ costs }) => costs)];
  const factors = lists.flatMap((list) => Array.from(list ?? [], (value) => value ?? 1));

  const parts = saveMap(crowd, withMap);
  const lines = listLines(crowd, ids);
  const traffic = listTraffic(crowd);
  const count = ids.length;
  const { bytes, tables } = createTables(
    Object.assign(countTraffic(traffic), {
      components: count,
      taken: count,
      rows: count,
      plans: count,
      agents: count,
      waypoints,
      crowd: 1,
      crossings: crowd.crossings.size,
      pushes: crowd.pushes.size,
      orders: crowd.orders.size,
      lines: lines.size,
      linePoints: [...lines.keys()].reduce((sum, { length }) => sum + length, 0),
      claims: crowd.claims.size,
      profiles: profiles.length,
      factors: factors.length,
      queue: countWaiting(searches),
      requests: requests.length,
      sharedSearches: countSharedSearches(searches),
      parts: parts.size,
      partBytes: countPartBytes(parts),
    }),
    into,
  );
  copyAgents(crowd, tables, ids, Copy.Save);
  saveAgents(crowd, tables, ids, numbers);
  saveCorridors(crowd, tables, ids);
  saveSparse(tables.crossings, crowd.crossings, ids);
  saveSparse(tables.pushes, crowd.pushes, ids);
  saveOrders(crowd, tables, ids, lines);
  saveSearches(crowd, requests, tables);
  saveTraffic(traffic, tables);
  writeParts(parts, tables);
  tables.factors.value.set(factors);
  profiles.forEach(({ costs, speeds }, row) => {
    tables.profiles.costCount[row] = costs?.length ?? 0;
    tables.profiles.speedCount[row] = speeds?.length ?? 0;
  });
  tables.crowd.mesh[0] = fingerprintOf(crowd.mesh);
  tables.crowd.dt[0] = crowd.dt >= 0 ? crowd.dt : -1;
  tables.crowd.tick[0] = crowd.mover.settings.tick;
  return bytes;
}

function saveAgents(crowd: CrowdState, tables: Tables, ids: Int32Array, profiles: Map<number, number>): void {
  const { agents, mover } = crowd;
  const { leader, profile } = takenOf(crowd);
  const saved = tables.agents;
  saved.id.set(ids);
  for (let row = 0; row < ids.length; row++) {
    const id = ids[row];
    saved.hasGoal[row] = agents.has[id] & Has.Goal;
    saved.written[row] = mover.heap.bytes[mover.settings.written + id] & Written.All;
    saved.leader[row] = agents.leaderEid[id];
    saved.hasLostLeader[row] = leader[id] === LOST ? 1 : 0;
    saved.profile[row] = profile[id] === 0 ? 0 : (profiles.get(profile[id]) ?? 0);
    // What an earlier goal or an earlier owner of the id left behind is no part of the state.
    if (!saved.hasGoal[row]) for (const name of GOAL_NAMES) tables.components[name][row] = 0;
    if (!hasGoal(crowd, id)) for (const name of GOAL_NAMES) tables.taken[name][row] = 0;
    if (!isAdmitted(agents, id)) for (const name of namesOf(BODY)) tables.taken[name][row] = 0;
  }
}

function saveCorridors({ agents, corridors }: CrowdState, tables: Tables, ids: Int32Array): void {
  const { x, y, z, kind } = tables.waypoints;
  const { waypointCount, cursor } = tables.agents;
  const { x: poolX, y: poolY, z: poolZ, kind: poolKind } = corridors;
  for (let row = 0, to = 0; row < ids.length; row++) {
    const id = ids[row];
    waypointCount[row] = agents.end[id] - agents.first[id];
    cursor[row] = agents.next[id] - agents.first[id];
    for (let from = agents.first[id], end = agents.end[id]; from < end; from++, to++) {
      x[to] = poolX[from];
      y[to] = poolY[from];
      z[to] = poolZ[from];
      kind[to] = poolKind[from];
    }
  }
}
