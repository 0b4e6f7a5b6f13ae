// Reads a snapshot of version 1 into today's tables. Each agent keeps its place, settings, order and corridor; what
// steering remembered is dropped, and a search that was under way starts again.
import { Ending, Mode } from '../../components/agent-table.js';
import { FIRST_LINK } from '../../components/corridor-pool.js';
import { Written } from '../../kernel/constants.js';
import { createTables, damaged, HEADER_BYTES, TYPES } from './container.js';
import { hashBytes } from './fingerprint.js';
import type { Column, Tables, TypeName } from './schema.js';
import { countTraffic } from './traffic.js';

type Read = (name: string) => Column;

const enum Gait {
  Stand,
  Walk,
  Return,
  Steer,
  Cross,
}

/** By `presence`, for those that were no members. */
const OUTSIDERS = [Mode.Absent, Mode.Joining, Mode.Refused];
/** By `state`: the mode of one that stood, and of one under way. */
const MODES = [
  [Mode.Idle, Mode.Returning],
  [Mode.Planning, Mode.Planning],
  [Mode.Planning, Mode.Walking],
  [Mode.Arrived, Mode.Settling],
  [Mode.Blocked, Mode.Nearing],
];

const BODY = {
  maxAcceleration: 'MaxAcceleration.value',
  priority: 'Avoidance.priority',
  layers: 'Avoidance.layers',
  mask: 'Avoidance.mask',
};

/** Table -> column -> the one that it is a copy of. */
const COPIES = {
  components: {
    ...BODY,
    positionX: 'Position.x',
    positionY: 'Position.y',
    elevation: 'Elevation.value',
    velocityX: 'Velocity.x',
    velocityY: 'Velocity.y',
    desiredX: 'DesiredVelocity.x',
    desiredY: 'DesiredVelocity.y',
    radius: 'Radius.value',
    maxSpeed: 'MaxSpeed.value',
    immovable: 'Avoidance.immovable',
    goalX: 'Goal.x',
    goalY: 'Goal.y',
    goalZ: 'Goal.z',
    arriveRadius: 'Goal.arriveRadius',
  },
  taken: {
    ...BODY,
    radius: 'radius',
    maxSpeed: 'maxSpeed',
    immovable: 'immovable',
    goalX: 'goalX',
    goalY: 'goalY',
    goalZ: 'goalZ',
    arriveRadius: 'arriveRadius',
  },
  rows: { x: 'x', y: 'y', waypointX: 'homeX', waypointY: 'homeY', triangle: 'triangle' },
  plans: {
    eid: 'eid',
    manualLinks: 'manualLinks',
    plannedX: 'goalX',
    plannedY: 'goalY',
    plannedZ: 'goalZ',
    queued: 'queued',
  },
  agents: {
    id: 'id',
    hasGoal: 'hasGoal',
    profile: 'profile',
    waypointCount: 'Corridor.length',
    cursor: 'Corridor.cursor',
  },
  waypoints: { x: 'waypoint.x', y: 'waypoint.y', z: 'waypoint.z', kind: 'waypoint.side' },
};

export function migrateVersion1(bytes: Uint8Array): Tables {
  const columns = unpack(bytes);
  const read: Read = (name) => {
    const column = columns.get(name);
    if (!column) throw damaged(`column ${name} is missing`);
    return column;
  };
  const profiles = [...columns].filter(([name]) => name.startsWith('profile.')).map(([, costs]) => [...costs]);
  const current = read('planner')[1];
  const queue = [...(current < 0 ? [] : [current]), ...read('queue')];
  const count = read('id').length;
  const { tables } = createTables({
    ...{ components: count, taken: count, rows: count, plans: count, agents: count, crowd: 1 },
    ...{
      pushes: 0,
      orders: 0,
      lines: 0,
      linePoints: 0,
      claims: 0,
      requests: 0,
      sharedSearches: 0,
      parts: 0,
      partBytes: 0,
    },
    waypoints: read('waypoint.x').length,
    crossings: read('gait').filter((gait) => gait === Gait.Cross).length,
    profiles: profiles.length,
    factors: profiles.flat().length,
    queue: queue.length,
    ...countTraffic(),
  });
  for (const [table, copies] of Object.entries(COPIES)) {
    const into: Record<string, Column> = tables[table as keyof typeof COPIES];
    for (const [name, source] of Object.entries(copies)) into[name].set(read(source));
  }
  read('waypoint.link').forEach((link, at) => {
    if (link >= 0) tables.waypoints.kind[at] = FIRST_LINK + link;
  });
  tables.profiles.costCount.set(profiles.map((costs) => costs.length));
  tables.factors.value.set(profiles.flat());
  tables.queue.id.set(queue);
  const [mesh, , dt] = read('crowd');
  tables.crowd.mesh[0] = mesh;
  tables.crowd.dt[0] = dt;
  tables.crowd.ceiling[0] = Infinity;
  tables.crowd.current[0] = tables.crowd.sharedIndex[0] = -1;

  for (let row = 0, crossing = 0; row < count; row++) {
    migrateAgent(tables, row, (name) => read(name)[row]);
    if (read('id')[row] === current) tables.plans.queued[row] = 1;
    if (read('gait')[row] === Gait.Cross) migrateCrossing(tables, row, crossing++, (name) => read(name)[row]);
  }
  return tables;
}

function migrateAgent({ plans, agents, rows, components }: Tables, row: number, old: (name: string) => number): void {
  const steering = Math.sqrt(old('steerX') * old('steerX') + old('steerY') * old('steerY'));
  const hasWay = old('Corridor.length') > 0 || old('gait') === Gait.Return;
  const mode = steering > 0 ? Mode.Steered : MODES[old('state')][old('gait') !== Gait.Stand && hasWay ? 1 : 0];
  plans.mode[row] = OUTSIDERS[old('presence')] ?? mode;
  plans.ending[row] = !old('fallsShort') ? Ending.AtGoal : mode >= Mode.Nearing ? Ending.CutOff : Ending.NearGoal;
  agents.leader[row] = old('targetIsAlive') ? old('target') : 0;
  agents.hasLostLeader[row] = old('target') !== 0 && !old('targetIsAlive') ? 1 : 0;
  const isMoved =
    old('Position.x') !== old('seenX') || old('Position.y') !== old('seenY') || old('Elevation.value') !== old('z');
  agents.written[row] = Written.Goal | Written.Velocity | (isMoved ? Written.Position : 0);

  const speed = Math.sqrt(old('Velocity.x') * old('Velocity.x') + old('Velocity.y') * old('Velocity.y'));
  components.headingX[row] = rows.headingX[row] = speed > 0 ? old('Velocity.x') / speed : 1;
  components.headingY[row] = rows.headingY[row] = speed > 0 ? old('Velocity.y') / speed : 0;
  if (mode !== Mode.Returning) {
    rows.waypointX[row] = old('x');
    rows.waypointY[row] = old('y');
  }
  rows.alarm[row] = Infinity;
  rows.speedLimit[row] = steering;
  rows.exitX[row] = steering > 0 ? old('steerX') / steering : 0;
  rows.exitY[row] = steering > 0 ? old('steerY') / steering : 0;
}

function migrateCrossing(tables: Tables, row: number, at: number, old: (name: string) => number): void {
  const { crossings, plans, waypoints } = tables;
  crossings.agent[at] = row;
  crossings.link[at] = old('link');
  // It set out from the waypoint that it has just passed. A new order will have dropped that.
  const start = old('Corridor.cursor') > 0 ? old('Corridor.offset') + old('Corridor.cursor') - 1 : -1;
  crossings.fromX[at] = waypoints.x[start] ?? old('x');
  crossings.fromY[at] = waypoints.y[start] ?? old('y');
  crossings.fromZ[at] = waypoints.z[start] ?? old('z');
  crossings.x[at] = old('anchorX');
  crossings.y[at] = old('anchorY');
  crossings.z[at] = old('landingZ');
  crossings.costLeft[at] = old('timer');
  crossings.mode[at] = plans.mode[row];
  plans.mode[row] = Mode.Crossing;
}

/** After the header comes a JSON list of `[name, type, count]`, and then those columns with no padding. */
function unpack(bytes: Uint8Array): Map<string, Column> {
  const header = new DataView(bytes.buffer, bytes.byteOffset);
  if (header.getUint32(12, true) !== hashBytes(bytes.subarray(16))) throw damaged('its checksum does not match');
  let at = HEADER_BYTES + header.getUint32(16, true);
  const entries: [string, TypeName, number][] = JSON.parse(new TextDecoder().decode(bytes.subarray(HEADER_BYTES, at)));
  const columns = new Map<string, Column>();
  for (const [name, type, length] of entries) {
    const end = at + length * TYPES[type].BYTES_PER_ELEMENT;
    if (end > bytes.length) throw damaged(`column ${name} runs past byte ${bytes.length}`);
    columns.set(name, new TYPES[type](new Uint8Array(bytes.subarray(at, end)).buffer));
    at = end;
  }
  return columns;
}
