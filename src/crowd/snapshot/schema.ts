// What a snapshot of version 2 holds: tables of named columns. A change needs a new version, and shows in
// the pinned hash of test/crowd/engines.test.ts.
import type { AgentTable } from '../../components/agent-table.js';
import type { ColumnName } from '../../components/mirror.js';
import { ROW } from '../../kernel/schema.js';

export type TypeName = 'f64' | 'f32' | 'i32' | 'u8' | 'i8';
type Columns<Name extends string = string> = Partial<Record<Name, TypeName>>;

/** The components that the tick writes too. The crowd's own values are in the rows. */
const MOTION = {
  positionX: 'f64',
  positionY: 'f64',
  elevation: 'f64',
  velocityX: 'f64',
  velocityY: 'f64',
  desiredX: 'f32',
  desiredY: 'f32',
  headingX: 'f32',
  headingY: 'f32',
} as const satisfies Columns<ColumnName>;

export const BODY = {
  radius: 'f64',
  maxSpeed: 'f64',
  maxAcceleration: 'f32',
  turnRate: 'f32',
  priority: 'u8',
  immovable: 'u8',
  layers: 'i32',
  mask: 'i32',
} as const satisfies Columns<ColumnName>;

export const GOAL = { goalX: 'f64', goalY: 'f64', goalZ: 'f32', arriveRadius: 'f64' } as const;

/** Saved as the agent table has them. */
export const PLANS = {
  eid: 'i32',
  mode: 'u8',
  manualLinks: 'u8',
  ignoresTraffic: 'u8',
  squeeze: 'u8',
  dueAt: 'i32',
  tolledAt: 'i32',
  orderedAt: 'i32',
  retreats: 'u8',
  plannedX: 'f64',
  plannedY: 'f64',
  plannedZ: 'f32',
  goalKey: 'i32',
  queued: 'u8',
  ending: 'u8',
  presses: 'u8',
  returns: 'u8',
} as const satisfies Columns<keyof AgentTable>;

/** These are worked out afresh in every tick. */
const { id, moveX, moveY, maxStride, ...SAVED_ROW } = ROW;

export const REQUEST = {
  startX: 'f64',
  startY: 'f64',
  startZ: 'f64',
  startTriangle: 'i32',
  goalX: 'f64',
  goalY: 'f64',
  goalZ: 'f64',
  radius: 'f64',
} as const;

export const CROSSING = {
  link: 'i32',
  fromX: 'f64',
  fromY: 'f64',
  fromZ: 'f64',
  x: 'f64',
  y: 'f64',
  z: 'f64',
  costLeft: 'f64',
  mode: 'u8',
} as const;
export const PUSH = { fade: 'f64', share: 'f64' } as const;

export const ORDER = {
  kind: 'u8',
  report: 'u8',
  age: 'f64',
  period: 'f64',
  x: 'f64',
  y: 'f64',
  z: 'f64',
  seenX: 'f64',
  seenY: 'f64',
  plannedX: 'f64',
  plannedY: 'f64',
  range: 'f64',
  minRange: 'f64',
  needsSight: 'u8',
  heldUp: 'f64',
  retryIn: 'f64',
  isBraced: 'u8',
  pace: 'f64',
  speedLimit: 'f64',
  facingX: 'f64',
  facingY: 'f64',
  progress: 'f64',
  left: 'f64',
} as const;

const GATE = { leftX: 'f64', leftY: 'f64', rightX: 'f64', rightY: 'f64' } as const;

/** Agents go by their ids here. Trips take their bookings in order, and asides their points. */
export const TRAFFIC = {
  ways: { key: 'f64', oncomingKey: 'f64', width: 'f64', length: 'f64' },
  /** Each way's entry and exit. */
  mouths: GATE,
  trips: { id: 'i32', waitingSince: 'i32', renewAt: 'f64', bookingCount: 'i32' },
  bookings: { way: 'i32', from: 'f64', to: 'f64', lead: 'f64', rigid: 'u8', cramped: 'u8', claim: 'u8' },
  asides: {
    id: 'i32',
    reason: 'u8',
    other: 'i32',
    x: 'f64',
    y: 'f64',
    since: 'i32',
    mode: 'u8',
    pathCount: 'i32',
    trailCount: 'i32',
  },
  asidePoints: { x: 'f64', y: 'f64' },
  delays: { id: 'i32', remaining: 'f64', seconds: 'f64', seenAt: 'i32', blocker: 'i32' },
  closures: { ...GATE, blocker: 'i32', x: 'f64', y: 'f64', radius: 'f64', since: 'i32' },
  standoffs: { ...GATE, radius: 'f64', count: 'i32', since: 'i32', countedAt: 'i32', comers: 'i32' },
  /** Those of the search under way. */
  tolls: { ...GATE, toll: 'f64', width: 'f64' },
} as const;

/** An `agent` is a number in the first five tables, which list the agents in order of id. */
export const SCHEMA = {
  /** As the game has them, and as the crowd last took them in. */
  components: { ...MOTION, ...BODY, ...GOAL },
  taken: { ...BODY, ...GOAL },
  rows: SAVED_ROW,
  plans: PLANS,
  agents: {
    id: 'i32',
    hasGoal: 'u8',
    /** `Written` bits that wait for the next tick. */
    written: 'u8',
    /** The entity that it follows, and 1 if that has just gone. */
    leader: 'i32',
    hasLostLeader: 'u8',
    /** From 1 in `profiles`; 0 is plain. */
    profile: 'i32',
    /** How many of `waypoints` are its, and how many of those it has passed. */
    waypointCount: 'i32',
    cursor: 'i32',
  },
  waypoints: { x: 'f64', y: 'f64', z: 'f32', kind: 'i32' },
  crossings: { agent: 'i32', ...CROSSING },
  pushes: { agent: 'i32', ...PUSH },
  /** `line` counts from 1 in `lines`, the outlines and routes, which take their points in order. */
  orders: { agent: 'i32', line: 'i32', ...ORDER },
  lines: { pointCount: 'i32' },
  linePoints: { x: 'f64', y: 'f64', z: 'f64' },
  claims: { agent: 'i32', x: 'f64', y: 'f64', z: 'f64' },
  /** Profiles and then requests take their numbers from `factors`, in order. */
  profiles: { costCount: 'u8', speedCount: 'u8' },
  factors: { value: 'f64' },
  /** Ids, some of which may no longer be agents. */
  queue: { id: 'i32', ring: 'u8' },
  /** The search under way has `shared` -1. A search is restored by replaying its requests for as many steps. */
  requests: { ...REQUEST, costCount: 'u8', shared: 'i32', steps: 'f64' },
  /** How many requests have passed it by. */
  sharedSearches: { age: 'f64' },
  ...TRAFFIC,
  /** The map's share: each part's bytes follow the last's, from a multiple of 8. */
  parts: { name: 'u8', size: 'i32' },
  partBytes: { value: 'u8' },
  /** One row. */
  crowd: {
    mesh: 'f64',
    dt: 'f64',
    tick: 'i32',
    owed: 'f64',
    ceiling: 'f64',
    current: 'i32',
    need: 'u8',
    sharedIndex: 'i32',
  },
} as const satisfies Record<string, Columns>;

export type Column = Float64Array | Float32Array | Int32Array | Uint8Array | Int8Array;
export type TableName = keyof typeof SCHEMA;
export type Tables = { [Table in TableName]: Record<keyof (typeof SCHEMA)[Table], Column> };
export type Counts = Record<TableName, number>;

export function namesOf<Table extends object>(table: Table): (keyof Table)[] {
  return Object.keys(table) as (keyof Table)[];
}
