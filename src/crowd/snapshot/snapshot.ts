import {
  addComponent,
  addComponents,
  addEntity,
  entityExists,
  hasComponent,
  removeComponent,
  removeEntity,
} from 'bitecs';
import { Gait, hasGoal, Presence } from '../../components/agent-table.js';
import { type CrowdState, type CrowdWorld, isCarried, Stage, stateOf } from '../../components/world.js';
import type { NavMesh } from '../../geometry/navmesh/mesh.js';
import { refuse } from '../../geometry/primitives/checks.js';
import { NavError } from '../../geometry/primitives/errors.js';
import { locateAgent } from '../../systems/ground/place.js';
import { rerouteFromHere } from '../../systems/replan/goals.js';
import { restartPlanner } from '../../systems/replan/planner.js';
import { capacityError, idOf, internalsOf, listMembers } from '../../systems/sync/membership.js';
import { refit } from '../../systems/sync/read-body.js';
import { ownComponents, removeAgent } from '../agents.js';
import { bytesOf, type Column, type Columns, columnOf, hashBytes, packColumns, unpackColumns } from './container.js';
import { replaySearches, restoreQueue, savePlanning } from './planning.js';
import { prepareRows, saveRows } from './rows.js';

/** What {@link restoreCrowd} found. */
export interface RestoredCrowd {
  /** The agents' entity ids. */
  eids: number[];
  /** False if the world's mesh is not the one that was saved on. The agents then find their footing and routes anew. */
  sameMesh: boolean;
}

const fingerprints = /* @__PURE__ */ new WeakMap<NavMesh, number>();

/**
 * The crowd between two ticks, as bytes that every later release opens. It holds neither the mesh nor the options of
 * `withCrowd`. Saving changes nothing.
 */
export function saveCrowd(world: CrowdWorld): Uint8Array {
  const crowd = stateOf(world);
  listMembers(crowd);
  const { members, agents } = crowd;
  const ids = members.ids.slice(0, members.count);
  const hasGoalComponent = (id: number) => +hasComponent(world, agents.eid[id], crowd.components.Goal);
  const columns: Columns = new Map<string, Column>([
    ['crowd', Float64Array.of(fingerprintOf(crowd.mesh), crowd.clock, crowd.dt)],
    ['id', ids],
    ['hasGoal', Uint8Array.from(ids, hasGoalComponent)],
    [
      'targetIsAlive',
      Uint8Array.from(ids, (id) => +(agents.life[idOf(crowd, agents.target[id])] === agents.targetLife[id])),
    ],
  ]);
  saveRows(crowd, ids, columns);
  savePlanning(crowd, columns);
  return packColumns(columns);
}

/**
 * Puts the crowd back as `saveCrowd` found it; on the same mesh and options, the run continues bit for bit. Agents
 * keep their entity ids. Missing entities are added, and agents that the snapshot lacks leave the crowd.
 * @throws NavError `INVALID_FILE`, `UNSUPPORTED`; `LIMIT_EXCEEDED` for an id past `capacity`; `INVALID_STATE` for a
 * missing entity in a world with versioned ids, where it cannot be made again.
 */
export function restoreCrowd(world: CrowdWorld, bytes: Uint8Array | ArrayBuffer): RestoredCrowd {
  const crowd = stateOf(world);
  if (!(bytes instanceof Uint8Array || bytes instanceof ArrayBuffer)) refuse('bytes', bytes, 'a Uint8Array');
  const columns = unpackColumns(bytes instanceof Uint8Array ? bytes : new Uint8Array(bytes));
  const [fingerprint, clock, dt] = columnOf(columns, 'crowd');
  const ids = columnOf(columns, 'id');
  const eids = [...columnOf(columns, 'eid')];
  for (const id of [...ids, ...columnOf(columns, 'queue')]) if (id >= crowd.capacity) throw capacityError(crowd, id);
  const restoreRows = prepareRows(crowd, ids, columns);

  listMembers(crowd);
  addMissingEntities(crowd, eids);
  recast(crowd, eids, columnOf(columns, 'hasGoal'));
  restoreRows();
  const { agents } = crowd;
  columnOf(columns, 'targetIsAlive').forEach((isAlive, row) => {
    agents.targetLife[ids[row]] = isAlive ? agents.life[idOf(crowd, agents.target[ids[row]])] : -1;
  });
  crowd.clock = clock;
  crowd.dt = dt;
  crowd.lastStage = Stage.Integrate;
  crowd.pendingEvents.length = 0;
  crowd.revision++;
  restoreQueue(crowd, columns);

  const sameMesh = fingerprint === fingerprintOf(crowd.mesh);
  if (sameMesh) replaySearches(crowd, columns);
  else startOver(crowd, ids);
  return { eids, sameMesh };
}

function fingerprintOf(mesh: NavMesh): number {
  const { vertices, triangles, twins, areaTypes, heights, links } = mesh;
  const parts = [vertices, triangles, twins, areaTypes, heights ?? [], links.points, links.costs, links.twoWay];
  const hashParts = () =>
    parts.reduce((hash: number, part) => (ArrayBuffer.isView(part) ? hashBytes(bytesOf(part), hash) : hash), 1);
  const fingerprint = fingerprints.get(mesh) ?? hashParts();
  fingerprints.set(mesh, fingerprint);
  return fingerprint;
}

/** bitecs picks ids itself, so this adds entities until the wanted ones have come up, and removes the rest. */
function addMissingEntities({ world }: CrowdState, eids: number[]): void {
  const { versioning, maxId, entityMask } = internalsOf(world).entityIndex;
  const missing = new Set(eids.filter((eid) => !entityExists(world, eid)));
  for (const eid of missing) {
    if (eid === (eid & entityMask) && (!versioning || eid > maxId)) continue;
    throw new NavError('INVALID_STATE', `The snapshot's entity ${eid} does not exist; restore the entities first.`);
  }
  const surplus: number[] = [];
  while (missing.size > 0) {
    const eid = addEntity(world);
    if (!missing.delete(eid)) surplus.push(eid);
  }
  for (const eid of surplus) removeEntity(world, eid);
}

/** Makes exactly these entities agents. */
function recast(crowd: CrowdState, eids: number[], goals: Column): void {
  const { world, members, agents } = crowd;
  const { Position, Velocity, Agent, Goal } = crowd.components;
  const wanted = new Set(eids);
  for (const id of members.ids.slice(0, members.count))
    if (!wanted.has(agents.eid[id])) removeAgent(world, agents.eid[id]);
  eids.forEach((eid, row) => {
    if (!hasComponent(world, eid, Agent))
      addComponents(world, eid, [Position, Velocity, ...ownComponents(crowd), Agent]);
    if (goals[row]) addComponent(world, eid, Goal);
    else removeComponent(world, eid, Goal);
  });
  listMembers(crowd);
}

function startOver(crowd: CrowdState, ids: Column): void {
  const { agents } = crowd;
  restartPlanner(crowd);
  for (const id of ids) {
    if (agents.presence[id] !== Presence.Member) continue;
    if (isCarried(crowd, id)) locateAgent(crowd, id);
    refit(crowd, id);
    if (hasGoal(agents, id) && agents.gait[id] !== Gait.Stand) rerouteFromHere(crowd, id);
  }
}
