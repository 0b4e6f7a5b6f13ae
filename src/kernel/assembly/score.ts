// Sampled velocity obstacles (after van den Berg and others, 2008). A neighbour's offset is in units of the two radii.
// The loops over the candidates test at the end, since only then does V8 hoist what is constant in them.
import { Address, Flag, Limit, Work } from '../constants';
import { all, type Floats, greater, LANES, least, magnitude, most, root } from './lanes/simd';
import { floatAt, indexOfExtreme, lanesAt, rowIn, setFloat, setLanes, tuning, work } from './memory';
import { type Query, queryOfNeighbour } from './neighbours';
import type { Row } from './records.generated';
import { shareOfYielding } from './right-of-way';
import { dot, hypot, lengthOf, positive, TINY } from './vectors';

/** Avoidance aims to pass at this multiple of the two radii. */
const COMFORT: f32 = 1.01;
/** Below this share of top speed, a velocity has no direction. */
const STILL: f32 = 1e-6;

/** The seconds after which a collision stops mattering: no later than when it stops. */
export function horizonOf(row: Row): f32 {
  if (!(row.flags & Flag.LastLeg)) return tuning.horizonSeconds;
  const distance = hypot(<f32>(row.waypointX - row.x), <f32>(row.waypointY - row.y));
  return least(tuning.horizonSeconds, (most(0, distance - row.stopDistance) + 0.5 * row.radius) / row.maxSpeed);
}

/** Describes a batch's neighbours in `Work.Threat*`, and gives each query the risk in its desired velocity. */
export function assessThreats(count: i32): void {
  const space = work;
  const reciprocity = tuning.reciprocity;
  for (let i = 0; i < count; i++) {
    const row = queryOfNeighbour(i).row;
    const other = rowIn(space + Work.NeighbourRows, i);
    setFloat(space + Work.ThreatPassing, i, row.radius + other.radius);
    setFloat(space + Work.ThreatDriftX, i, row.velocityX * (1 - reciprocity) - other.velocityX);
    setFloat(space + Work.ThreatDriftY, i, row.velocityY * (1 - reciprocity) - other.velocityY);
    // These three are only parked, until the next loop.
    setFloat(space + Work.ThreatX, i, row.desiredX);
    setFloat(space + Work.ThreatY, i, row.desiredY);
    setFloat(space + Work.ThreatDelay, i, queryOfNeighbour(i).horizon);
  }
  for (let i = 0; i < count; i += LANES) {
    const passing = lanesAt(space + Work.ThreatPassing, i) * all(COMFORT);
    const x = lanesAt(space + Work.NeighbourX, i) / passing;
    const y = lanesAt(space + Work.NeighbourY, i) / passing;
    const clearance = positive(dot(x, y, x, y) - all(1));
    const delay = (clearance * passing) / lanesAt(space + Work.ThreatDelay, i);
    const velocityX = lanesAt(space + Work.ThreatX, i) * all(reciprocity) + lanesAt(space + Work.ThreatDriftX, i);
    const velocityY = lanesAt(space + Work.ThreatY, i) * all(reciprocity) + lanesAt(space + Work.ThreatDriftY, i);
    setLanes(space + Work.ThreatX, i, x);
    setLanes(space + Work.ThreatY, i, y);
    setLanes(space + Work.ThreatClearance, i, clearance);
    setLanes(space + Work.ThreatDelay, i, delay);
    setLanes(space + Work.ThreatRisk, i, riskOf(velocityX, velocityY, x, y, clearance, delay));
  }
  for (let i = 0; i < count; i++) {
    const query = queryOfNeighbour(i);
    query.risk = most(query.risk, floatAt(space + Work.ThreatRisk, i));
  }
}

/** Weighs each threat by the agent's share of the giving way. Returns the greatest risk, in units of top speed. */
export function weighThreats(query: Query): f32 {
  const perSpeed: f32 = 1 / query.row.maxSpeed;
  let worst: f32 = 0;
  for (let i = query.first; i < query.end; i++) {
    const weight = shareOfYielding(query.row, rowIn(work + Work.NeighbourRows, i)) * perSpeed;
    setFloat(work + Work.ThreatWeight, i, weight);
    worst = most(worst, weight * floatAt(work + Work.ThreatRisk, i));
  }
  return worst;
}

/** The speed of the impact at this relative velocity, weighed by how soon it comes. 0 for a miss. */
function riskOf(velocityX: Floats, velocityY: Floats, x: Floats, y: Floats, clearance: Floats, delay: Floats): Floats {
  const closing = positive(dot(velocityX, velocityY, x, y));
  const impact = root(positive(closing * closing - dot(velocityX, velocityY, velocityX, velocityY) * clearance));
  const urgency = positive(all(1) - delay / (closing + impact + all(TINY)));
  return impact * urgency * urgency;
}

/** Fills `Work.Candidate*`, in units of top speed, against the threats just weighed. Returns the cheapest. */
export function scoreCandidates(query: Query, desiredRisk: f32): i32 {
  const row = query.row;
  const perSpeed: f32 = 1 / row.maxSpeed;
  const speed = hypot(row.desiredX, row.desiredY);
  const pace = speed * perSpeed;
  const forwardX = pace > STILL ? row.desiredX / speed : row.headingX;
  const forwardY = pace > STILL ? row.desiredY / speed : row.headingY;
  placeCandidates(row.velocityX * perSpeed, row.velocityY * perSpeed, forwardX, forwardY, pace);
  const wallReach = row.maxSpeed * tuning.wallSeconds;
  if (row.firstWallGap < wallReach) keepOffWall(row, row.firstWallX, row.firstWallY, row.firstWallGap);
  if (row.secondWallGap < wallReach) keepOffWall(row, row.secondWallX, row.secondWallY, row.secondWallGap);
  priceDetours(row.velocityX * perSpeed, row.velocityY * perSpeed, forwardX, forwardY, pace, desiredRisk);

  const caution = tuning.caution / (1 + tuning.stallBoldness * row.stall);
  for (let threat = query.first; threat < query.end; threat++) addRisks(threat, row.maxSpeed, caution);
  return indexOfExtreme(work + Work.CandidateCost, Limit.Candidates, -1);
}

/** @inline */
function placeCandidates(presentX: f32, presentY: f32, forwardX: f32, forwardY: f32, pace: f32): void {
  const space = work;
  let i = 0;
  do {
    const keep = lanesAt(Address.CandidateKeep, i);
    const scale = all(pace) + keep * all(1 - pace);
    const along = lanesAt(Address.CandidateAlong, i) * scale;
    const across = lanesAt(Address.CandidateAcross, i) * scale;
    const x = keep * all(presentX) + along * all(forwardX) - across * all(forwardY);
    const y = keep * all(presentY) + along * all(forwardY) + across * all(forwardX);
    const excess = greater(lengthOf(x, y), all(1));
    setLanes(space + Work.CandidateX, i, x / excess);
    setLanes(space + Work.CandidateY, i, y / excess);
    i += LANES;
  } while (i < Limit.Candidates);
}

/** No candidate heads for the wall faster than is desired, or than would reach it in `wallSeconds`. */
function keepOffWall(row: Row, wallX: f32, wallY: f32, gap: f32): void {
  const limit = all(most(row.desiredX * wallX + row.desiredY * wallY, gap / tuning.wallSeconds) / row.maxSpeed);
  let i = 0;
  do {
    const x = lanesAt(work + Work.CandidateX, i);
    const y = lanesAt(work + Work.CandidateY, i);
    const into = positive(dot(x, y, all(wallX), all(wallY)) - limit);
    setLanes(work + Work.CandidateX, i, x - into * all(wallX));
    setLanes(work + Work.CandidateY, i, y - into * all(wallY));
    i += LANES;
  } while (i < Limit.Candidates);
}

/** @inline */
function priceDetours(presentX: f32, presentY: f32, forwardX: f32, forwardY: f32, pace: f32, risk: f32): void {
  const space = work;
  const sidestepCost = all(pace * tuning.sidestepCost + (1 - pace));
  const keepRight = all(pace * tuning.keepRight);
  const dodgeReward = all(tuning.dodgeReward * least(risk, 1));
  let i = 0;
  do {
    const x = lanesAt(space + Work.CandidateX, i);
    const y = lanesAt(space + Work.CandidateY, i);
    const lost = dot(x, y, all(forwardX), all(forwardY)) - all(pace);
    const left = y * all(forwardX) - x * all(forwardY);
    const sidestep = left * left * sidestepCost + positive(left) * keepRight - magnitude(left) * dodgeReward;
    const turnX = x - all(presentX);
    const turnY = y - all(presentY);
    const turn = dot(turnX, turnY, turnX, turnY) * all(tuning.turnCost);
    setLanes(space + Work.CandidateCost, i, lost * lost + turn + sidestep);
    i += LANES;
  } while (i < Limit.Candidates);
}

function addRisks(threat: i32, maxSpeed: f32, caution: f32): void {
  const space = work;
  const reciprocity = all(tuning.reciprocity * maxSpeed);
  const driftX = all(floatAt(space + Work.ThreatDriftX, threat));
  const driftY = all(floatAt(space + Work.ThreatDriftY, threat));
  const x = all(floatAt(space + Work.ThreatX, threat));
  const y = all(floatAt(space + Work.ThreatY, threat));
  const clearance = all(floatAt(space + Work.ThreatClearance, threat));
  const delay = all(floatAt(space + Work.ThreatDelay, threat));
  const weight = all(floatAt(space + Work.ThreatWeight, threat) * caution);
  let i = 0;
  do {
    const velocityX = lanesAt(space + Work.CandidateX, i) * reciprocity + driftX;
    const velocityY = lanesAt(space + Work.CandidateY, i) * reciprocity + driftY;
    const risk = riskOf(velocityX, velocityY, x, y, clearance, delay);
    setLanes(space + Work.CandidateCost, i, lanesAt(space + Work.CandidateCost, i) + risk * weight);
    i += LANES;
  } while (i < Limit.Candidates);
}
