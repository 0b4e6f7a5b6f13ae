// Lengths are in radii, speeds in top speeds and times in seconds, so a map behaves alike at any scale.
export const TUNING = {
  /** Default acceleration: top speed within this many seconds, or within the time to cover `turnRadii` if shorter. */
  speedUpSeconds: 0.16,
  turnRadii: 0.8,
  /** How wide of a corner an agent aims. */
  cornerRadii: 1.15,

  /** An agent slowed below this share of its speed swings wider of its corner, at this rate, up to this sine. */
  swingPace: 0.7,
  swingRate: 0.89,
  maxSwing: 0.6,
  /** The swing dies away over this time. */
  swingSeconds: 3,

  /** How far ahead an agent looks for neighbours: the nearer of these. */
  lookRadii: 4.5,
  lookSeconds: 1.5,
  /** A collision further off than this does not count. */
  horizonSeconds: 2.9,
  /** Avoidance aims to pass at this multiple of the two radii. */
  comfort: 1.01,
  /** 1 dodges as if the other will not; 2 leaves it half of the work. */
  reciprocity: 1.8,
  /** The costs of a candidate, beside the square of the speed that it loses. */
  caution: 0.65,
  sidestepCost: 0.13,
  turnCost: 0.3,
  keepRight: 0.32,
  /** The reward for a sidestep when the way ahead is blocked. Without it, two that meet squarely would only slow. */
  dodge: 0.88,
  /** An evasive velocity is blended in over this time, which hides the coarseness of the samples. */
  blendSeconds: 0.02,
  /** An agent does not swerve toward a wall faster than would reach it in this time. */
  wallSeconds: 0.1,
  /** With a settled velocity and less risk ahead than `busyRisk`, an agent looks round only this often. */
  glideSeconds: 0.14,
  busyRisk: 0.25,
  /** The distance from the current velocity to the candidates round it. */
  nudge: 0.39,

  /** How much more readily than a walker an agent gives way when it stands, and when it shuffles home. */
  standerGive: 6.5,
  returnerGive: 3,
  /** For each second of stall, an agent grows this much heavier, and this much less cautious. */
  stallWeight: 0.43,
  stallBoldness: 0.22,
  /** The share of its desired speed below which an agent is stalling. */
  stallPace: 0.21,
  maxStallSeconds: 5,
  /** Opposed walkers that stall this long are in a jam, which lasts this long, and this much less at each remove. */
  jamStallSeconds: 3,
  jamSeconds: 3.1,
  jamFadeSeconds: 0.14,
  /** In a jam, those without the right of way slow to this share of their speed. */
  holdBackPace: 0.22,
  /** With this many ahead of it in a queue, a walker stops pressing, and looks again after about this long. */
  pressDepth: 8,
  waitSeconds: 0.7,
  /** A stall this long ends an approach to a full goal. */
  settleSeconds: 1.45,
  /** A walker this near wakes a sleeper, so that it can step aside. */
  wakeRadii: 2,

  /** Contacts keep this share of the two radii clear, as a reserve against the pressure of a crowd. */
  skin: 0.04,
  /** Solver passes that honour who gives way, and then passes that share the rest of the overlap evenly. */
  weightedPasses: 2,
  evenPasses: 4,
  /** How sharply the one behind gives way where two walkers merge. */
  mergeGain: 12,
  /** Among contacts, a tick's acceleration moves an agent at most this far, so a long step presses no harder. */
  pressRadii: 0.028,
  /** Nor does it use more than this share of its acceleration there, or a queue would rattle. */
  pressShare: 0.6,
  /** But it may always change its velocity by this much in a tick. */
  leastChange: 0.08,
  /** The longest move in a tick, pushes included, in full steps. */
  maxStride: 1.45,
  /** Below this speed an agent that wants to stand is standing. */
  restSpeed: 0.02,
  /** Once it stands, a push below this speed does not move it, so that a group comes to rest sooner. */
  gripSpeed: 0.04,
};
