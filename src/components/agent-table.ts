// What the systems remember about each agent beside its components. The numbers of these enums are in snapshots.
import { createColumnMaker } from './columns.js';

export const enum Presence {
  Absent,
  /** Tagged `Agent`, but its components have not been read yet. */
  Joining,
  /** Its components held bad values when first read, which has been reported. */
  Refused,
  Member,
}

/** Indexes the names that `agentState` returns. */
export const enum State {
  Idle,
  Planning,
  Moving,
  Arrived,
  Blocked,
}

/** How the agent picks its desired velocity. */
export const enum Gait {
  Stand,
  /** Along its corridor. */
  Walk,
  /** Straight back home, after being pushed aside. */
  Return,
  /** At a velocity that the game gave. */
  Steer,
  /** Along an off-mesh link, out of everybody's way. */
  Cross,
}

/** Bits that tell who was near at the last spatial hash. */
export const enum Company {
  Walker = 1,
  /** It touches a standing agent that is on its home, or that shares the home and is nearer to it. */
  HomeTaken = 2,
  /** It has as many neighbours as it can list. */
  Throng = 4,
  /** It touches the one ahead, far back in a queue. */
  Queued = 8,
  /** It stands among its own followers, with nobody else to make way for. */
  Escorted = 16,
}

export const enum WallCache {
  /** Segments kept for each agent. */
  Slots = 4,
  /** Floats in a segment: its start, relative to the anchor, and the vector to its end. */
  SegmentFloats = 4,
}

export const NO_SLOT = -1;
export const OFF_MESH = -1;

/** Each array has a row for every unversioned entity id. A row of zeros is an absent agent. */
export function createAgentTable(capacity: number) {
  const column = createColumnMaker(capacity);
  const doubles = () => column<Float64Array>(Float64Array);
  const floats = (width = 1) => column<Float32Array>(Float32Array, width);
  const ints = () => column<Int32Array>(Int32Array);
  const bytes = () => column<Uint8Array>(Uint8Array);
  return {
    /** The id with its version, as the game knows it. */
    eid: ints(),
    presence: bytes(),
    state: bytes(),
    gait: bytes(),

    /** The centre, where the disc fits, in full precision even if `Position` is Float32. */
    x: doubles(),
    y: doubles(),
    z: doubles(),
    /** The triangle under the centre as it was at `groundX, groundY`. No wall lies between there and here. */
    triangle: ints(),
    groundX: doubles(),
    groundY: doubles(),
    /** The components as last seen: a difference means that the game wrote them. */
    seenX: doubles(),
    seenY: doubles(),
    radius: doubles(),
    maxSpeed: doubles(),
    immovable: bytes(),
    goalX: doubles(),
    goalY: doubles(),
    goalZ: floats(),
    arriveRadius: doubles(),

    /** What suits its radius and speed: an acceleration, and the widest gap across which it notices a neighbour. */
    acceleration: floats(),
    look: floats(),

    /** Index into the crowd's cost profiles. */
    profile: ints(),
    manualLinks: bytes(),
    /** The entity that it follows, or 0, and how often that id had been reused when it began. */
    target: ints(),
    targetLife: ints(),
    /** How often this id has lost its `Position`. It outlives the agent. */
    life: ints(),
    /** The velocity that the game steers it by. */
    steerX: floats(),
    steerY: floats(),
    /** The velocity at which the game has just moved an immovable agent. */
    carriedX: floats(),
    carriedY: floats(),

    /** 1 while it waits in the planner's queue. */
    queued: bytes(),
    /** 1 if its corridor ends short of the goal. */
    fallsShort: bytes(),
    /** How far the goal has moved since the last search. */
    goalDrift: floats(),
    /** The key under which the planner counts it among those bound for one place. */
    goalKey: ints(),
    /** The link that it is crossing, and the height of the far end. That end is its anchor meanwhile. */
    link: ints(),
    landingZ: floats(),
    /** Where it comes to rest: the end of its corridor, or with none where it stops. NaN until then. */
    homeX: doubles(),
    homeY: doubles(),
    /** The radius of the circle that those bound for its goal fill, or 0 if it is alone. */
    groupRadius: floats(),
    /** How far from home it may be pushed before it walks back. */
    leash: floats(),
    /** Returns home since a walker last came by. Each lengthens the leash, so that jostling dies out. */
    returns: bytes(),
    /** Distance that it means to walk before it stops, which bounds how far it looks ahead. 0 for no bound. */
    runway: floats(),
    /** Seconds for which it keeps this desired velocity without looking at its corridor. */
    cruise: floats(),
    cruiseX: floats(),
    cruiseY: floats(),
    /** Seconds of that cruise for which it also keeps its velocity without looking at its neighbours. */
    glide: floats(),
    /** How wide of its next corner it swings to get round a throng: the sine of the angle. */
    swing: floats(),
    /** The id of a body that it is skirting: positive if it keeps that on its left, negative on its right, or 0. */
    blocker: ints(),
    /** Seconds of poor progress, which good progress pays off. */
    stall: floats(),
    /** Seconds until it next checks that its waypoint is in sight; while crossing a link, the cost still to pay. */
    timer: floats(),
    /** Seconds until it may fall asleep. At 0 the systems pass it by. */
    alert: floats(),
    company: bytes(),
    /** Seconds for which it still counts as part of a jam, and 1 while it holds back there. */
    jam: floats(),
    holdsBack: bytes(),
    /** How many stalled walkers stand between it and the head of its queue. */
    queueDepth: bytes(),

    /** The walls round the anchor, good while the centre stays within `wallSlack` of it. */
    walls: floats(WallCache.Slots * WallCache.SegmentFloats),
    wallCount: ints(),
    anchorX: doubles(),
    anchorY: doubles(),
    wallSlack: floats(),
    /** How far it can still move with no thought for the mesh. */
    leeway: floats(),
  };
}

export type AgentTable = ReturnType<typeof createAgentTable>;

export function clearAgentRow(agents: AgentTable, id: number): void {
  const capacity = agents.eid.length;
  for (const column of Object.values(agents)) {
    if (column === agents.life) continue;
    const width = column.length / capacity;
    for (let at = id * width; at < (id + 1) * width; at++) column[at] = 0;
  }
}

/** Seconds that a disturbed agent stays awake. */
const ALERT_SECONDS = 0.25;

export function wake(agents: AgentTable, id: number): void {
  agents.alert[id] = ALERT_SECONDS;
  agents.cruise[id] = agents.glide[id] = 0;
}

/** A link is always crossed to its end, whatever the agent is told meanwhile. */
export function setGait(agents: AgentTable, id: number, gait: Gait): void {
  if (agents.gait[id] !== Gait.Cross) agents.gait[id] = gait;
  wake(agents, id);
}

export function hasGoal(agents: AgentTable, id: number): boolean {
  return agents.state[id] !== State.Idle;
}

export function distanceFromHome(agents: AgentTable, id: number): number {
  const dx = agents.homeX[id] - agents.x[id];
  const dy = agents.homeY[id] - agents.y[id];
  return Math.sqrt(dx * dx + dy * dy);
}

export function distanceFromGoal(agents: AgentTable, id: number): number {
  const dx = agents.goalX[id] - agents.x[id];
  const dy = agents.goalY[id] - agents.y[id];
  return Math.sqrt(dx * dx + dy * dy);
}
