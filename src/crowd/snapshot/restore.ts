import { Has, isAdmitted, Mode } from '../../components/agent-table.js';
import { createCorridorPool } from '../../components/corridor-pool.js';
import { capacityError, idOf } from '../../components/entities.js';
import { takenOf } from '../../components/mirror.js';
import { type Factors, toFactors } from '../../components/profiles.js';
import { type CrowdState, type CrowdWorld, Stage, stateOf } from '../../components/world.js';
import { checkObject, refuse } from '../../geometry/primitives/checks.js';
import { Flag } from '../../kernel/constants.js';
import { rowOf } from '../../kernel/mover.js';
import { countSize } from '../../kernel/spatial-hash.js';
import { applyBody, isSelective, setProfile } from '../../systems/planner/body.js';
import { publishCorridor, startCorridor } from '../../systems/planner/corridor.js';
import { LOST, setLeader } from '../../systems/planner/following.js';
import { findFooting } from '../../systems/planner/footing.js';
import { rerouteFromHere } from '../../systems/planner/goals.js';
import { enterMode, hasGoal, isAside, isUnderWay, modeOf, tagsOf } from '../../systems/planner/modes.js';
import { countGoal, requestRoute } from '../../systems/planner/search/queue.js';
import { restartSearches } from '../../systems/planner/search/serve.js';
import { standHere, stop } from '../../systems/planner/standing.js';
import { watchWorld } from '../../systems/sync/membership.js';
import { sendOutbox } from '../../systems/sync/outbox.js';
import { Copy, copyAgents, restoreSparse } from './columns.js';
import { openTables, VERSION, versionOf } from './container.js';
import { recast } from './entities.js';
import { fingerprintOf } from './fingerprint.js';
import { prepareMap } from './map.js';
import { restoreOrders } from './orders.js';
import type { Tables } from './schema.js';
import { listGoalKeys, recountGoals, replaySearches, restoreQueue } from './searches.js';
import { restoreTraffic } from './traffic.js';
import { migrateVersion1 } from './version-1.js';

/** Options of {@link restoreCrowd}. */
export interface RestoreOptions {
  /** Saved entity id -> the one to use now, for agents, what they follow, and obstacles. Other ids are kept. */
  idMap?: ReadonlyMap<number, number>;
}

/** What {@link restoreCrowd} found. */
export interface RestoredCrowd {
  /** The agents' entity ids. */
  eids: number[];
  /** False if the world's mesh is not the one that was saved on. The agents then find their footing and routes anew. */
  sameMesh: boolean;
}

/**
 * Puts the crowd back as `saveCrowd` found it; with the same mesh, options and ids, the run continues bit for bit.
 * Missing entities are added, and agents that the snapshot lacks leave the crowd.
 * @throws NavError `INVALID_ARGUMENT`, `INVALID_FILE`, `UNSUPPORTED`; `LIMIT_EXCEEDED` for an id past `capacity`;
 * `INVALID_STATE` for an agent whose entity is an obstacle, a saved map that does not suit the world, or a missing
 * entity in a world with versioned ids, where it cannot be made again.
 */
export function restoreCrowd(
  world: CrowdWorld,
  bytes: Uint8Array | ArrayBuffer,
  options: RestoreOptions = {},
): RestoredCrowd {
  const crowd = stateOf(world);
  const given = bytes instanceof ArrayBuffer ? new Uint8Array(bytes) : bytes;
  if (!(given instanceof Uint8Array)) refuse('bytes', bytes, 'a Uint8Array');
  checkObject(options, 'options');
  const isCurrent = versionOf(given) === VERSION;
  const tables = isCurrent ? openTables(crowd.mover, given) : migrateVersion1(given);
  watchWorld(crowd);
  const { idMap = new Map<number, number>() } = options;
  const eids = mapAgents(crowd, tables, idMap);
  const ids = new Int32Array(eids.length);
  for (let row = 0; row < ids.length; row++) {
    const id = idOf(crowd, eids[row]);
    if (id >= crowd.capacity) throw capacityError(crowd, id);
    ids[row] = id;
  }
  const map = prepareMap(crowd, tables, eids, idMap);
  recast(crowd, eids, ids, tables.agents.hasGoal, map.eids);
  map.finish();

  const takeFactors = createFactorReader(tables);
  const counted = listGoalKeys(crowd, ids);
  restoreReferences(crowd, tables, ids, idMap, takeFactors);
  copyAgents(crowd, tables, ids, Copy.Restore);
  restoreSparse(tables.crossings, crowd.crossings, ids);
  restoreSparse(tables.pushes, crowd.pushes, ids);
  restoreOrders(crowd, tables, ids);
  restoreCorridors(crowd, tables, ids);
  const presentIds = new Map(idMap.size === 0 ? [] : Array.from(ids, (id, row) => [tables.agents.id[row], id]));
  restoreQueue(crowd, tables, (id) => presentIds.get(id) ?? id);
  restoreTraffic(crowd, tables, ids, (id) => presentIds.get(id) ?? id);
  recount(crowd, tables, eids, ids);
  recountGoals(crowd, counted, listGoalKeys(crowd, ids));

  const sameMesh = tables.crowd.mesh[0] === fingerprintOf(crowd.mesh);
  if (sameMesh && isCurrent) replaySearches(crowd, tables, takeFactors);
  else resume(crowd, ids, sameMesh);
  sendOutbox(crowd);
  return { eids, sameMesh };
}

function createFactorReader({ factors }: Tables): (count: number) => Factors {
  let end = 0;
  return (count) => {
    end += count;
    return toFactors(factors.value.subarray(end - count, end));
  };
}

function mapAgents(crowd: CrowdState, tables: Tables, idMap: ReadonlyMap<number, number>): number[] {
  if (!(idMap instanceof Map)) refuse('options.idMap', idMap, 'a Map from saved entity ids to present ones');
  for (const [saved, eid] of idMap) {
    if (typeof eid !== 'number' || (eid | 0) !== eid || eid === 0)
      refuse(`options.idMap at ${saved}`, eid, 'an entity id');
  }
  const saved = tables.plans.eid;
  const eids: number[] = [];
  for (let row = 0; row < saved.length; row++) eids.push((idMap.size > 0 && idMap.get(saved[row])) || saved[row]);
  if (idMap.size > 0 && new Set(eids.map((eid) => idOf(crowd, eid))).size < eids.length) {
    refuse('options.idMap', idMap, 'a map that gives no two agents one id');
  }
  return eids;
}

/** Leaders and profiles. This comes before the rows, which it would disturb. */
function restoreReferences(
  crowd: CrowdState,
  { agents, profiles }: Tables,
  ids: Int32Array,
  idMap: ReadonlyMap<number, number>,
  takeFactors: (count: number) => Factors,
): void {
  const lists = Array.from(profiles.costCount, (count, i) => [takeFactors(count), takeFactors(profiles.speedCount[i])]);
  for (let row = 0; row < ids.length; row++) {
    const id = ids[row];
    const taken = takenOf(crowd);
    const leader = agents.leader[row];
    if ((leader | agents.hasLostLeader[row] | agents.profile[row] | taken.leader[id] | taken.profile[id]) === 0)
      continue;
    const profile = agents.profile[row] === 0 ? null : lists[agents.profile[row] - 1];
    setLeader(crowd, id, leader === 0 ? 0 : (idMap.get(leader) ?? leader));
    if (agents.hasLostLeader[row]) takenOf(crowd).leader[id] = LOST;
    setProfile(crowd, id, profile?.[0] ?? null, profile?.[1] ?? null);
  }
}

function restoreCorridors(crowd: CrowdState, tables: Tables, ids: Int32Array): void {
  const { agents, corridors } = crowd;
  const { waypoints } = tables;
  if (waypoints.x.length > corridors.x.length) Object.assign(corridors, createCorridorPool(2 * waypoints.x.length));
  for (const name of ['x', 'y', 'z', 'kind'] as const) corridors[name].set(waypoints[name]);
  corridors.used = 0;
  for (let row = 0; row < ids.length; row++) {
    const id = ids[row];
    agents.first[id] = corridors.used;
    agents.next[id] = corridors.used + tables.agents.cursor[row];
    corridors.used = agents.end[id] = corridors.used + tables.agents.waypointCount[row];
    publishCorridor(crowd, id);
  }
}

/** Works out again all that follows from the saved tables. */
function recount(crowd: CrowdState, tables: Tables, eids: readonly number[], ids: Int32Array): void {
  const { agents, mover, outbox, selective } = crowd;
  const { radius, layers, mask } = takenOf(crowd);
  const { heap, settings } = mover;
  for (let i = 0; i < settings.writtenCount; i++)
    heap.bytes[settings.written + heap.ints[(settings.writtenIds >> 2) + i]] = 0;
  settings.writtenCount = outbox.events.length = crowd.carried.length = crowd.wishes.length = 0;
  for (const counts of [outbox.departures, selective]) counts.clear();
  mover.sizeCounts.fill(0);
  mover.hasNewSizes = true;
  settings.tick = tables.crowd.tick[0];
  crowd.dt = tables.crowd.dt[0] >= 0 ? tables.crowd.dt[0] : NaN;
  crowd.lastStage = Stage.Integrate;
  crowd.unindexed = null;

  for (let row = 0; row < ids.length; row++) {
    const id = ids[row];
    agents.eid[id] = eids[row];
    if (tables.agents.written[row] !== 0) mover.kernel.markWritten(id, tables.agents.written[row]);
    if (!isAdmitted(agents, id)) continue;
    countSize(mover, radius[id], 1);
    if (isSelective(layers[id], mask[id])) selective.add(id);
    if (rowOf(mover, id).flags & Flag.Carried) crowd.carried.push(id);
    if ((agents.has[id] & ~Has.Goal) !== tagsOf(crowd, id)) outbox.untagged.push(id);
  }
}

/** For rows that cannot be trusted: they are of another mesh, or were made by a migration. */
function resume(crowd: CrowdState, ids: Int32Array, keepsCorridors: boolean): void {
  const { agents } = crowd;
  restartSearches(crowd);
  crowd.searches.goalCounts.clear();
  const admitted = ids.filter((id) => isAdmitted(agents, id));
  for (const id of admitted) if (hasGoal(crowd, id)) countGoal(crowd, id);
  crowd.traffic.closures = [];
  crowd.traffic.standoffs = [];
  for (const id of admitted) {
    if (isAside(agents.mode[id])) enterMode(crowd, id, hasGoal(crowd, id) ? modeOf(crowd, id) : Mode.Idle);
    const mode = agents.mode[id];
    if (mode !== Mode.Crossing) findFooting(crowd, id);
    applyBody(crowd, id);
    if (hasGoal(crowd, id) && !keepsCorridors && isUnderWay(crowd, id)) rerouteFromHere(crowd, id);
    else if (hasGoal(crowd, id) && !keepsCorridors) requestRoute(crowd, id);
    if (isUnderWay(crowd, id)) startCorridor(crowd, id);
    else if (agents.mode[id] === Mode.Planning) stop(crowd, id, Mode.Planning);
    else if (mode !== Mode.Crossing && mode !== Mode.Steered) standHere(crowd, id);
  }
}
