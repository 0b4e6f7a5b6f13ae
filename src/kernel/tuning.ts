/**
 * Every steering constant, for the mover and the planner alike. Lengths are in radii, speeds in top speeds and times
 * in seconds, so a map behaves alike at any scale.
 */
export const TUNING = {
  // Following a corridor
  /** The default acceleration reaches top speed in this time, or within `turnRadii` if that is sooner. */
  speedUpSeconds: 0.16,
  turnRadii: 0.8,
  /** The share of its acceleration with which an agent plans to brake. The rest is a reserve. */
  brakingShare: 0.8,
  /** How wide of a corner it aims, and how far it may overshoot one. */
  cornerMargin: 0.15,
  overshootRadii: 0.7,
  /** An agent stalls while its progress is under this share of its desired speed. */
  stallPace: 0.21,
  maxStallSeconds: 5,
  stuckSeconds: 2,

  // Avoidance
  /** How far it looks for neighbours: the nearer of these. */
  lookRadii: 4.5,
  lookSeconds: 1.5,
  /** How often it weighs them. One in danger does so twice as often, and one at rest half as often. */
  thinkSeconds: 0.17,
  dangerRisk: 0.6,
  /** A risk under this is left until it grows. */
  slightRisk: 0.1,
  /** A collision further off than this does not count. */
  horizonSeconds: 2.6,
  /** 1 dodges as if the other will not; 2 leaves it half of the work. */
  reciprocity: 1.7,
  /** The costs of a candidate, beside the square of the speed that it loses. */
  caution: 0.5,
  sidestepCost: 0.08,
  turnCost: 0.35,
  keepRight: 0.36,
  /** The reward for a sidestep when the way ahead is blocked. Without it, two that meet squarely would only slow. */
  dodgeReward: 1.2,
  /** The distance from the present velocity to the candidates round it. */
  refinement: 0.48,
  /** It does not swerve toward a wall faster than would reach it in this time. */
  wallSeconds: 0.1,

  // Who gives way
  /** The inverse mass of an agent that stands, and of one that shuffles home. A walker's is 1. */
  standerInverseMass: 6.5,
  returnerInverseMass: 3,
  /** For each second of stall, an agent grows this much heavier, and this much less cautious. */
  stallWeight: 0.3,
  stallBoldness: 0.22,
  /** How sharply the one behind gives way where two walkers merge. */
  mergeGain: 12,
  /** With this many ahead of it in a queue, a walker waits instead of pressing. */
  pressDepth: 9,
  /** How sharply the one behind gives way there, which keeps a throng's weight off its head. */
  queueGain: 0.8,
  /** A gap under this counts as touching. */
  touchRadii: 0.6,

  // Contacts
  /** The share of two radii that is kept clear, as a reserve against the pressure of a crowd. */
  skin: 0.04,
  /** Two that are within it part over this time, so that a queue does not spring back and forth. */
  skinSeconds: 0.1,
  /** The share of two radii by which a move may take them into each other, when the solver cannot part them. */
  maxOverlap: 0.035,
  /** Among contacts, a tick's acceleration moves an agent at most this far, so that a long step presses no harder. */
  pressRadii: 0.03,
  /** Nor does it use more than this share of its acceleration there, or a queue would rattle. */
  pressShare: 0.72,
  /** The longest move in a tick, shoves included, in full steps. */
  maxStride: 1.45,
  /** A shove below this speed does not move a stander, so that a group comes to rest. */
  gripSpeed: 0.04,

  // Arriving
  /** How often the planner looks at an agent that is stalled, or among its group. */
  reviewSeconds: 0.3,
  /** How long an agent presses toward a goal that others have filled. */
  settleSeconds: 1.2,
  /** The share of a circle that jostling discs can be counted on to fill. */
  packing: 0.62,
  /** A goal that has moved by this share of the way to it is searched for again. */
  driftShare: 0.25,
};
