// AssemblyScript compiles this file too, so it holds only enums.

/** The bits of a row's `flags`. */
export const enum Flag {
  // The planner sets these.
  Present = 1 << 0,
  /** Others avoid it. Not so on a link. */
  Solid = 1 << 1,
  /** The mover moves it. Not so on a link, off the mesh, or while the game carries it. */
  Mobile = 1 << 2,
  /** The game owns its position and velocity. */
  Carried = 1 << 3,
  /** It heads for its waypoint. */
  UnderWay = 1 << 4,
  /** It heads along its exit, with no waypoint. */
  Steered = 1 << 5,
  /** Standers make way for it. Not so for one that shuffles back home. */
  Walker = 1 << 6,
  /** It stops at this waypoint. */
  LastLeg = 1 << 7,
  /** Its `reviewIn` counts down however it fares. */
  Watched = 1 << 8,
  /** Its height or speed depends on the triangle under it. */
  TracksGround = 1 << 9,
  HasTurnRate = 1 << 10,
  /** It has a leader, or layers of its own, so who gives way takes a closer look. */
  Particular = 1 << 11,
  /** It has come as its neighbours could not foresee, so they must look round. */
  Intruder = 1 << 12,
  /** It has asked for a new route at the border of costly ground. */
  TurnedBack = 1 << 18,

  // The mover sets these.
  /** It takes its chosen velocity in place of the desired one. */
  Dodging = 1 << 13,
  /** It looks for contacts in this tick. */
  Probing = 1 << 14,
  /** A contact changed its last move. */
  Touched = 1 << 15,
  /** A walker has come by since the planner cleared this. */
  MetWalker = 1 << 16,
  /** It may overlap another though both are at rest. */
  Unchecked = 1 << 17,
  /** It overlapped another when it last looked, with a walker near. */
  Overlapping = 1 << 19,
  /** It bears right, against an oncoming stream. */
  Veering = 1 << 21,

  // Traffic sets these: it can squeeze, and it is where it may.
  CanSqueeze = 1 << 22,
  Squeezing = 1 << 23,

  /** The eight bits from here up hold the priority. */
  PriorityShift = 24,
}

/** Which of an agent's components the game has written. */
export const enum Written {
  None = 0,
  Position = 1 << 0,
  Velocity = 1 << 1,
  DesiredVelocity = 1 << 2,
  Heading = 1 << 3,
  /** Its size, its limits or `Avoidance`. */
  Body = 1 << 4,
  Goal = 1 << 5,
  /** Set for every id in the list of the written. */
  Listed = 1 << 7,
  /** The components that the tick writes too. */
  Motion = Position | Velocity | DesiredVelocity | Heading,
  All = Motion | Body | Goal,
}

/** How a short move went. */
export const enum Step {
  Free,
  Deflected,
  Refused,
}

/** How a pass of the contact solver treats two that would overlap. */
export const enum Pass {
  /** Each is shoved by its share of the giving way. */
  Weighted,
  /** Both are shoved alike, which removes overlap fastest. */
  Even,
  /** If they would still overlap too far, both stop short. */
  Clip,
}

/** What a helper thread logs of a chunk. */
export const enum Undo {
  /** A bit for each strip of its rows. */
  Strips = (1 << 24) - 1,
  /** The moves of those in its contacts. */
  Moves = 1 << 24,
}

export const enum Limit {
  /** The neighbours that an agent avoids, and the most that a large one can touch. */
  Neighbours = 8,
  Contacts = 64,
  Candidates = 16,
  Levels = 4,
  /** Rows or slots in a chunk, which is the unit of work in a phase. Contacts are solved by chunk. */
  Chunk = 1024,
  /** Queries are answered in batches, each of which ends when it has this many, or this many neighbours. */
  Batch = 256,
  /** Bodies that one query of the spatial hash gathers, and walls that one search keeps. */
  Gathered = 1024,
  Walls = 256,
}

export const enum Bytes {
  Contact = 32,
  Query = 32,
  /** An array with a word for each neighbour in a batch. */
  Pairs = 4 * (Limit.Batch + Limit.Contacts + 16),
  Wall = 64,
  Ranks = 256,
  Log = 16 * Limit.Contacts * Limit.Chunk,
}

/** Fixed places in memory. The optimiser takes it that nothing lies in the first kilobyte. */
export const enum Address {
  Settings = 1024,
  Tuning = 1536,
  Levels = 1792,
  /** Candidate i is `keep[i]` of the present velocity, plus `along[i]` and `across[i]` of the desired direction. */
  CandidateKeep = 2048,
  CandidateAlong = 2112,
  CandidateAcross = 2176,
  /** Four bits -> the numbers of the lanes that are set. */
  LaneLists = 2304,
  End = 2560,
}

/** Byte offsets of the arrays in a thread's working space. Each has room for SIMD to run past its end. */
export const enum Work {
  /** For each neighbour in a batch: the query that found it, its row, its offset, and the gap between the rims. */
  NeighbourQueries = 0,
  NeighbourRows = NeighbourQueries + Bytes.Pairs,
  NeighbourX = NeighbourRows + Bytes.Pairs,
  NeighbourY = NeighbourX + Bytes.Pairs,
  NeighbourGaps = NeighbourY + Bytes.Pairs,
  /** The same neighbours, as scoring sees them. */
  ThreatPassing = NeighbourGaps + Bytes.Pairs,
  ThreatX = ThreatPassing + Bytes.Pairs,
  ThreatY = ThreatX + Bytes.Pairs,
  ThreatDriftX = ThreatY + Bytes.Pairs,
  ThreatDriftY = ThreatDriftX + Bytes.Pairs,
  ThreatClearance = ThreatDriftY + Bytes.Pairs,
  ThreatDelay = ThreatClearance + Bytes.Pairs,
  ThreatRisk = ThreatDelay + Bytes.Pairs,
  ThreatWeight = ThreatRisk + Bytes.Pairs,
  /** In units of top speed. */
  CandidateX = ThreatWeight + Bytes.Pairs,
  CandidateY = CandidateX + 4 * Limit.Candidates,
  CandidateCost = CandidateY + 4 * Limit.Candidates,
  Fetched = CandidateCost + 4 * Limit.Candidates,
  /** The rows or slots of a chunk that need a closer look. */
  Chosen = Fetched + 64,
  Queries = Chosen + 4 * Limit.Chunk + 64,
  NeighbourSlots = Queries + Bytes.Query * Limit.Batch,
  Walls = NeighbourSlots + 4 * Limit.Gathered + Bytes.Pairs,
  Size = Walls + Bytes.Wall * Limit.Walls,
}

/** A profile ranks the area types by price, in a byte for each. */
export const enum Rank {
  /** No area has this type, and its byte holds the rank of plain floor. */
  PlainType = 255,
  Highest = 254,
  Forbidden = 255,
}
