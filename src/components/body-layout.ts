// The records that avoidance works on. AssemblyScript compiles this file too, so it holds only enums.

/** The 32-bit words of one agent's record. Floats, unless marked. */
export const enum Body {
  VelocityX,
  VelocityY,
  /** How readily it gives way: the inverse of a mass, and 0 if immovable. */
  Give,
  Elevation,
  /** Integer. */
  Layers,
  /** Integer. */
  Mask,
  /** Integer: `Activity` bits. */
  Activity,
  MaxSpeed,
  DesiredX,
  DesiredY,
  /** The velocity that scoring chose. */
  MoveX,
  MoveY,
  /** The most that its velocity may change in this tick. */
  MaxChange,
  /** How far it means to walk before a collision stops mattering. */
  Horizon,
  /** The weight of a collision against a detour. */
  Caution,
  /** Integer, up to 2. The walls are sensed as the agent moves, not gathered. */
  WallCount,
  /** For each near wall: the unit vector toward it, and the gap. */
  Walls,
  /** Integer: a bit for each neighbour that it could touch within this tick. */
  Contacts = 22,
  /** Integer. */
  NeighbourCount,
  /** Integers: the slots of the nearest, in no order. */
  Neighbours,
  Words = 32,
  /** The widest gap across which it notices a neighbour. The hash is done with it before `Horizon` is written. */
  Look = Horizon,
}

export const enum Activity {
  /** On its way somewhere, as opposed to standing or shuffling home. */
  Walking = 1,
  /** Set by the kernel: its desired velocity is risky, so it must not glide. */
  Busy = 2,
  /** The bits from here up hold its priority. */
  PriorityShift = 8,
}

export const enum Limit {
  Neighbours = 8,
  Candidates = 16,
  /** Slots that one row of a query reads, so that a pile of agents on one spot costs linear time. */
  RowScan = 256,
  /** How many times more readily an agent gives way to one of higher priority. */
  Deference = 256,
}

/** The floats that both kernels read their weights from. */
export const enum Setting {
  Dt,
  /** The share of the way to an evasive velocity that is taken in one tick. */
  Blend,
  /** The gap within which two agents count as a contact, in units of the agent's speed and of its radius. */
  ContactSeconds,
  ContactSkin,
  /** The risk from which a body is `Busy`. */
  BusyRisk,
  /** Agents further apart in height than `FloorGap + FloorGapPerRadius * (sum of radii)` ignore each other. */
  FloorGap,
  FloorGapPerRadius,
  /** Neighbours up to this radius are found by scanning; larger ones announce themselves. */
  UsualRadius,
  /** 1 if some pair of agents may ignore each other, by layer or by floor. */
  IsChoosy,
  Comfort,
  Reciprocity,
  SidestepCost,
  TurnCost,
  KeepRight,
  Dodge,
  WallSeconds,
  /** Candidate i is `keep[i]` times the current velocity, plus `along[i]` and `across[i]` of the desired direction. */
  CandidateKeep = 32,
  CandidateAlong = 48,
  CandidateAcross = 64,
  Count = 80,
}
