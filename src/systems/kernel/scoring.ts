// Sampled velocity obstacles (after van den Berg and others, 2008), where WebAssembly is not allowed.
//
// A candidate costs the square of its departure from the desired velocity, plus, for each neighbour that it would hit,
// the speed of the impact times how soon that comes. Both fall smoothly to zero, so a choice does not flicker.
//
// assembly/scoring.ts is the twin: the same float32 operations in the same order, so change the two together.
// Velocities here are in units of the body's top speed.
import { type Bodies, recordOf } from '../../components/bodies.js';
import { Activity, Body, Limit, Setting } from '../../components/body-layout.js';

const f32 = Math.fround;
const TINY = /* @__PURE__ */ f32(1e-12);
/** The WebAssembly kernel scores this many at once, which decides how it breaks ties. */
const LANES = 4;

/** The body being scored. */
const enum Own {
  CurrentX,
  CurrentY,
  HeadingX,
  HeadingY,
  /** The length of the desired velocity. */
  Pace,
  /** For each of the two walls, the fastest that it may approach. */
  WallLimits,
  PerSpeed = 7,
  Words,
}

/** One neighbour, in units of the distance at which the two would pass. */
const enum Threat {
  X,
  Y,
  /** The squared distance less 1, or 0 when they are closer than that. */
  Clearance,
  /** Divided by the closing speed, the time to impact as a share of the horizon. */
  Delay,
  /** The part of the relative velocity that no candidate changes. */
  DriftX,
  DriftY,
  /** This body's share of the duty to avoid. */
  Weight,
  Words,
}

export interface Scorer {
  readonly bodies: Bodies;
  readonly own: Float32Array;
  readonly threats: Float32Array;
  threatCount: number;
  /** By candidate. */
  readonly x: Float32Array;
  readonly y: Float32Array;
  readonly risk: Float32Array;
  readonly cost: Float32Array;
}

export function createScorer(bodies: Bodies): Scorer {
  const perCandidate = () => new Float32Array(Limit.Candidates);
  return {
    bodies,
    own: new Float32Array(Own.Words),
    threats: new Float32Array(Limit.Neighbours * Threat.Words),
    threatCount: 0,
    x: perCandidate(),
    y: perCandidate(),
    risk: perCandidate(),
    cost: perCandidate(),
  };
}

export function chooseVelocities(scorer: Scorer, deciderCount: number): void {
  for (let decider = 0; decider < deciderCount; decider++) chooseVelocity(scorer, scorer.bodies.deciders[decider]);
}

function chooseVelocity(scorer: Scorer, slot: number): void {
  const { floats, ints, settings } = scorer.bodies;
  const body = recordOf(scorer.bodies, slot);
  describeBody(scorer, slot);
  scoreCandidate(scorer, body, 0);
  // Candidate 0 is the desired velocity. Where that is safe there is nothing to weigh.
  const isSafe = scorer.risk[0] === 0;
  const best = isSafe ? 0 : cheapestCandidate(scorer, body);
  const blend = isSafe ? 1 : settings[Setting.Blend];
  if (!(scorer.risk[0] < settings[Setting.BusyRisk])) ints[body + Body.Activity] |= Activity.Busy;

  const maxSpeed = floats[body + Body.MaxSpeed];
  const bestX = best < 0 ? 0 : scorer.x[best];
  const bestY = best < 0 ? 0 : scorer.y[best];
  const changeX = f32(f32(f32(bestX * maxSpeed) - floats[body + Body.VelocityX]) * blend);
  const changeY = f32(f32(f32(bestY * maxSpeed) - floats[body + Body.VelocityY]) * blend);
  const change = f32(Math.sqrt(dot(changeX, changeY, changeX, changeY)));
  const share = lesser(1, f32(floats[body + Body.MaxChange] / greater(change, TINY)));
  floats[body + Body.MoveX] = floats[body + Body.VelocityX] + f32(changeX * share);
  floats[body + Body.MoveY] = floats[body + Body.VelocityY] + f32(changeY * share);
}

/** Scores the rest and returns the best, or -1 if every cost overflowed. */
export function cheapestCandidate(scorer: Scorer, body: number): number {
  for (let i = 1; i < Limit.Candidates; i++) scoreCandidate(scorer, body, i);
  let best = -1;
  for (let lane = 0; lane < LANES; lane++) {
    for (let i = lane; i < Limit.Candidates; i += LANES) {
      if (scorer.cost[i] < (best < 0 ? Infinity : scorer.cost[best])) best = i;
    }
  }
  return best;
}

export function describeBody(scorer: Scorer, slot: number): void {
  const { own } = scorer;
  const { floats, ints, settings } = scorer.bodies;
  const body = recordOf(scorer.bodies, slot);
  own[Own.PerSpeed] = 1 / greater(floats[body + Body.MaxSpeed], TINY);
  const perSpeed = own[Own.PerSpeed];
  own[Own.CurrentX] = floats[body + Body.VelocityX] * perSpeed;
  own[Own.CurrentY] = floats[body + Body.VelocityY] * perSpeed;
  const desiredX = f32(floats[body + Body.DesiredX] * perSpeed);
  const desiredY = f32(floats[body + Body.DesiredY] * perSpeed);
  // It may head for a wall as fast as its corridor does, but must not swerve into one, nor reach it in this tick.
  for (let i = 0; i < ints[body + Body.WallCount]; i++) {
    const wall = body + Body.Walls + 3 * i;
    const gap = f32(floats[wall + 2] * perSpeed);
    const wanted = dot(desiredX, desiredY, floats[wall], floats[wall + 1]);
    const swerving = f32(gap / settings[Setting.WallSeconds]);
    own[Own.WallLimits + i] = lesser(greater(wanted, swerving), f32(gap / settings[Setting.Dt]));
  }
  const pace = f32(Math.sqrt(dot(desiredX, desiredY, desiredX, desiredY)));
  own[Own.Pace] = pace;
  // One that wants to stand faces the way in which it is being pushed.
  const towardX = pace > TINY ? desiredX : own[Own.CurrentX];
  const towardY = pace > TINY ? desiredY : own[Own.CurrentY];
  const toward = f32(Math.sqrt(dot(towardX, towardY, towardX, towardY)));
  own[Own.HeadingX] = toward > TINY ? towardX / toward : 1;
  own[Own.HeadingY] = toward > TINY ? towardY / toward : 0;

  scorer.threatCount = floats[body + Body.Give] > 0 ? ints[body + Body.NeighbourCount] : 0;
  for (let i = 0; i < scorer.threatCount; i++) describeThreat(scorer, slot, i);
}

function describeThreat({ bodies, own, threats }: Scorer, slot: number, index: number): void {
  const { floats, ints, radius, settings } = bodies;
  const body = recordOf(bodies, slot);
  const otherSlot = ints[body + Body.Neighbours + index];
  const other = recordOf(bodies, otherSlot);
  const threat = index * Threat.Words;
  const passing = f32(f32(radius[slot] + radius[otherSlot]) * settings[Setting.Comfort]);
  const x = f32(f32(bodies.x[otherSlot] - bodies.x[slot]) / passing);
  const y = f32(f32(bodies.y[otherSlot] - bodies.y[slot]) / passing);
  const clearance = greater(f32(dot(x, y, x, y) - 1), 0);
  const lag = f32(1 - settings[Setting.Reciprocity]);
  threats[threat + Threat.X] = x;
  threats[threat + Threat.Y] = y;
  threats[threat + Threat.Clearance] = clearance;
  threats[threat + Threat.Delay] = f32(clearance * passing) / floats[body + Body.Horizon];
  threats[threat + Threat.DriftX] =
    f32(own[Own.CurrentX] * lag) - f32(floats[other + Body.VelocityX] * own[Own.PerSpeed]);
  threats[threat + Threat.DriftY] =
    f32(own[Own.CurrentY] * lag) - f32(floats[other + Body.VelocityY] * own[Own.PerSpeed]);
  threats[threat + Threat.Weight] =
    floats[body + Body.Give] / f32(floats[body + Body.Give] + giveToward(bodies, other, body));
}

/** How readily one body gives way to another, by their records' offsets. */
export function giveToward({ floats, ints }: Bodies, body: number, other: number): number {
  if ((ints[body + Body.Mask] & ints[other + Body.Layers]) === 0) return 0;
  const rank =
    (ints[body + Body.Activity] >> Activity.PriorityShift) - (ints[other + Body.Activity] >> Activity.PriorityShift);
  const give = floats[body + Body.Give];
  return rank === 0 ? give : rank < 0 ? give * Limit.Deference : give / Limit.Deference;
}

export function scoreCandidate(scorer: Scorer, body: number, index: number): void {
  const { own } = scorer;
  const { floats, settings } = scorer.bodies;
  placeCandidate(scorer, body, index);
  assessRisk(scorer, index);
  const x = scorer.x[index];
  const y = scorer.y[index];
  const pace = own[Own.Pace];
  const lost = f32(dot(x, y, own[Own.HeadingX], own[Own.HeadingY]) - pace);
  const aside = dot(x, y, -own[Own.HeadingY], own[Own.HeadingX]);
  // A walker finds a sidestep cheap, though less so to its left. To a stander all ways are alike.
  const sidestepCost = f32(f32(pace * settings[Setting.SidestepCost]) + f32(1 - pace));
  const sidestep = f32(
    f32(f32(aside * aside) * sidestepCost) + f32(greater(aside, 0) * f32(pace * settings[Setting.KeepRight])),
  );
  const turnX = f32(x - own[Own.CurrentX]);
  const turnY = f32(y - own[Own.CurrentY]);
  const turn = f32(dot(turnX, turnY, turnX, turnY) * settings[Setting.TurnCost]);
  const dodge = f32(Math.abs(aside) * f32(settings[Setting.Dodge] * lesser(scorer.risk[0], 1)));
  const detour = f32(f32(f32(f32(lost * lost) + sidestep) + turn) - dodge);
  scorer.cost[index] = detour + f32(scorer.risk[index] * floats[body + Body.Caution]);
}

/** Works out a candidate, within top speed and turned along the walls. */
function placeCandidate(scorer: Scorer, body: number, index: number): void {
  const { own } = scorer;
  const { floats, ints, settings } = scorer.bodies;
  const keep = settings[Setting.CandidateKeep + index];
  const scale = f32(own[Own.Pace] + f32(keep * f32(1 - own[Own.Pace])));
  const along = f32(settings[Setting.CandidateAlong + index] * scale);
  const across = f32(settings[Setting.CandidateAcross + index] * scale);
  let x = f32(f32(keep * own[Own.CurrentX]) + dot(along, across, own[Own.HeadingX], -own[Own.HeadingY]));
  let y = f32(f32(keep * own[Own.CurrentY]) + dot(along, across, own[Own.HeadingY], own[Own.HeadingX]));
  const speed = greater(f32(Math.sqrt(dot(x, y, x, y))), 1);
  x = f32(x / speed);
  y = f32(y / speed);
  for (let i = 0; i < ints[body + Body.WallCount]; i++) {
    const normalX = floats[body + Body.Walls + 3 * i];
    const normalY = floats[body + Body.Walls + 3 * i + 1];
    const excess = greater(f32(dot(x, y, normalX, normalY) - own[Own.WallLimits + i]), 0);
    x = f32(x - f32(excess * normalX));
    y = f32(y - f32(excess * normalY));
  }
  scorer.x[index] = x;
  scorer.y[index] = y;
}

function assessRisk(scorer: Scorer, index: number): void {
  const { threats } = scorer;
  const reciprocity = scorer.bodies.settings[Setting.Reciprocity];
  const ownX = f32(scorer.x[index] * reciprocity);
  const ownY = f32(scorer.y[index] * reciprocity);
  let risk = 0;
  for (let threat = 0; threat < scorer.threatCount * Threat.Words; threat += Threat.Words) {
    const relativeX = f32(ownX + threats[threat + Threat.DriftX]);
    const relativeY = f32(ownY + threats[threat + Threat.DriftY]);
    const closing = greater(dot(relativeX, relativeY, threats[threat + Threat.X], threats[threat + Threat.Y]), 0);
    const miss = f32(dot(relativeX, relativeY, relativeX, relativeY) * threats[threat + Threat.Clearance]);
    const impact = f32(Math.sqrt(greater(f32(f32(closing * closing) - miss), 0)));
    const wait = f32(threats[threat + Threat.Delay] / greater(f32(closing + impact), TINY));
    const urgency = greater(f32(1 - wait), 0);
    risk = f32(risk + f32(f32(impact * threats[threat + Threat.Weight]) * f32(urgency * urgency)));
  }
  scorer.risk[index] = risk;
}

function dot(x: number, y: number, otherX: number, otherY: number): number {
  return f32(f32(x * otherX) + f32(y * otherY));
}

// WebAssembly's pmin and pmax, which treat NaN and -0 as a plain comparison does.
function lesser(a: number, b: number): number {
  return b < a ? b : a;
}

function greater(a: number, b: number): number {
  return a < b ? b : a;
}
