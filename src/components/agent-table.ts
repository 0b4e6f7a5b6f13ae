// What the planner remembers about each agent, beside its row in the mover. The numbers of these enums are in snapshots.

/** What an agent is doing. `systems/planner/modes.ts` makes every change. */
export const enum Mode {
  Absent,
  /** Tagged `Agent`, but its components have not been read yet. */
  Joining,
  /** Its components held bad values when first read, which has been reported. */
  Refused,
  /** It stands, with no order. */
  Idle,
  /** It has no order, and goes back to where it stood before it made way. */
  Returning,
  /** It keeps a velocity that the game gave. */
  Steered,
  /** It stands, and waits for a route. */
  Planning,
  Walking,
  /** It has arrived, and walks on to its place, or back to it. */
  Settling,
  Arrived,
  /** No route leads to its goal, and it walks to the nearest point. */
  Nearing,
  Blocked,
  /** It is on a link, out of everybody's way. */
  Crossing,
  /** It stands, and is not shoved. */
  Holding,
  /** Traffic has taken it off its route for now: it stands, or walks a short path of its own. */
  Waiting,
  Sidestepping,
}

/** Where a corridor ends. */
export const enum Ending {
  AtGoal,
  /** As near to the goal as a wall allows. */
  NearGoal,
  CutOff,
}

/** The bits of `has`: which components the entity has, as far as the crowd is concerned. */
export const enum Has {
  Goal = 1,
  Arrived = 2,
  Blocked = 4,
  /** All that every agent has. */
  Basics = 8,
  /** The tags of the orders, in the order of `OrderKind`. */
  Approaching = 16,
  Marching = 32,
  Fleeing = 64,
}

/** Each array has an entry for every id. Zeros are an absent agent. */
export function createAgentTable(capacity: number) {
  const bytes = () => new Uint8Array(capacity);
  const ints = () => new Int32Array(capacity);
  return {
    /** The id with its version, as the game knows it. */
    eid: ints(),
    mode: bytes(),
    has: bytes(),
    manualLinks: bytes(),
    ignoresTraffic: bytes(),
    squeeze: bytes(),
    /** The entity that it follows, or 0. */
    leaderEid: ints(),
    /** The `OrderKind` of its entry in `orders`. */
    order: bytes(),

    /** The goal that its corridor or its search is for. The true goal may have drifted from it since. */
    plannedX: new Float64Array(capacity),
    plannedY: new Float64Array(capacity),
    plannedZ: new Float32Array(capacity),
    /** The key under which it is counted among those bound for one place. */
    goalKey: ints(),
    /** 1 while it waits in the queue for a route. */
    queued: bytes(),

    /** Its corridor: places in the pool of the first waypoint, of the one that it heads for, and past the last. */
    first: ints(),
    next: ints(),
    end: ints(),
    ending: bytes(),

    /** The tick at which traffic next looks at it, or 0. */
    dueAt: ints(),
    /** The tick after the one in which it last weighed tolls for this order, or 0. */
    tolledAt: ints(),
    /** The tick of its order, and how often it has made way since. */
    orderedAt: ints(),
    retreats: bytes(),

    /** How many reviews have found it pressing toward a goal that others have filled. */
    presses: bytes(),
    /** Returns home since a walker last came by. Each gives it more play, so that jostling dies out. */
    returns: bytes(),
  };
}

export type AgentTable = ReturnType<typeof createAgentTable>;

/** An agent on a link. */
export interface Crossing {
  link: number;
  /** Where it set out. */
  fromX: number;
  fromY: number;
  fromZ: number;
  /** Where it lands. */
  x: number;
  y: number;
  z: number;
  /** A link takes as long as walking its cost would. */
  costLeft: number;
  /** The mode that it takes up on landing. */
  mode: Mode;
}

/** A push that is dying away. The row holds its mean velocity over the present tick. */
export interface Push {
  /** The speed that it loses in a second, or 0 for the agent's acceleration. */
  fade: number;
  /** The share of the row's push that is left at the end of the tick. */
  share: number;
}

export function clearAgent(agents: AgentTable, id: number): void {
  for (const name in agents) agents[name as keyof AgentTable][id] = 0;
}

/** Whether its components have been taken in. */
export function isAdmitted(agents: AgentTable, id: number): boolean {
  return agents.mode[id] >= Mode.Idle;
}
