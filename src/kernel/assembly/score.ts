// Sampled velocity obstacles (after van den Berg and others, 2008). Velocities here are in units of top speed, and
// each neighbour's offset is in units of the two radii.
import { Address, Flag, Limit, Work } from '../constants';
import {
  all,
  type Floats,
  firstLanes,
  greater,
  greatestLane,
  LANES,
  least,
  magnitude,
  most,
  pick,
  root,
} from './lanes/simd';
import { floatAt, indexOfExtreme, lanesAt, rowIn, setFloat, setLanes, tuning, work } from './memory';
import type { Row } from './records.generated';
import { shareOfYielding } from './right-of-way';
import { dot, hypot, lengthOf, positive } from './vectors';

/** Avoidance aims to pass at this multiple of the two radii. */
const COMFORT: f32 = 1.01;
/** Below this share of top speed, a velocity has no direction. */
const STILL: f32 = 1e-6;

/** Describes the neighbours just found in `Work.Threat*`, and returns the greatest risk in the desired velocity. */
export function assessThreats(row: Row, count: i32): f32 {
  const perSpeed: f32 = 1 / row.maxSpeed;
  const lag: f32 = 1 - tuning.reciprocity;
  const perHorizon: f32 = 1 / horizonOf(row);
  for (let i = 0; i < count; i++) {
    const other = rowIn(work + Work.NeighbourRows, i);
    const passing = (row.radius + other.radius) * COMFORT;
    const perPassing: f32 = 1 / passing;
    const x = floatAt(work + Work.NeighbourX, i) * perPassing;
    const y = floatAt(work + Work.NeighbourY, i) * perPassing;
    const clearance = most(x * x + y * y - 1, 0);
    setFloat(work + Work.ThreatX, i, x);
    setFloat(work + Work.ThreatY, i, y);
    setFloat(work + Work.ThreatClearance, i, clearance);
    setFloat(work + Work.ThreatDelay, i, clearance * passing * perHorizon);
    setFloat(work + Work.ThreatDriftX, i, (row.velocityX * lag - other.velocityX) * perSpeed);
    setFloat(work + Work.ThreatDriftY, i, (row.velocityY * lag - other.velocityY) * perSpeed);
    setFloat(work + Work.ThreatWeight, i, shareOfYielding(row, other));
  }

  const ownX = all(row.desiredX * perSpeed * tuning.reciprocity);
  const ownY = all(row.desiredY * perSpeed * tuning.reciprocity);
  let worst = all(0);
  for (let i = 0; i < count; i += LANES) {
    const risk = riskOf(
      ownX + lanesAt(work + Work.ThreatDriftX, i),
      ownY + lanesAt(work + Work.ThreatDriftY, i),
      lanesAt(work + Work.ThreatX, i),
      lanesAt(work + Work.ThreatY, i),
      lanesAt(work + Work.ThreatClearance, i),
      lanesAt(work + Work.ThreatDelay, i),
    );
    worst = greater(worst, pick(firstLanes(count - i), risk * lanesAt(work + Work.ThreatWeight, i), all(0)));
  }
  return greatestLane(worst);
}

/** How far it walks before a collision stops mattering: no further than to where it stops. */
function horizonOf(row: Row): f32 {
  const horizon = tuning.horizonSeconds * row.maxSpeed;
  if (!(row.flags & Flag.LastLeg)) return horizon;
  const distance = hypot(<f32>(row.waypointX - row.x), <f32>(row.waypointY - row.y));
  return least(horizon, most(0, distance - row.stopDistance) + 0.5 * row.radius);
}

/** The speed of the impact at this relative velocity, weighed by how soon it comes. 0 for a miss. */
function riskOf(velocityX: Floats, velocityY: Floats, x: Floats, y: Floats, clearance: Floats, delay: Floats): Floats {
  const closing = positive(dot(velocityX, velocityY, x, y));
  const impact = root(positive(closing * closing - dot(velocityX, velocityY, velocityX, velocityY) * clearance));
  const urgency = positive(all(1) - delay / (closing + impact + all(STILL)));
  return impact * urgency * urgency;
}

/** Fills `Work.Candidate*` against the threats just assessed, and returns the cheapest. */
export function scoreCandidates(row: Row, count: i32, desiredRisk: f32): i32 {
  const perSpeed: f32 = 1 / row.maxSpeed;
  const presentX = row.velocityX * perSpeed;
  const presentY = row.velocityY * perSpeed;
  const desiredX = row.desiredX * perSpeed;
  const desiredY = row.desiredY * perSpeed;
  const pace = hypot(desiredX, desiredY);
  const forwardX = all(pace > STILL ? desiredX / pace : row.headingX);
  const forwardY = all(pace > STILL ? desiredY / pace : row.headingY);

  const perGap = perSpeed / tuning.wallSeconds;
  const firstLimit = most(desiredX * row.firstWallX + desiredY * row.firstWallY, row.firstWallGap * perGap);
  const secondLimit = most(desiredX * row.secondWallX + desiredY * row.secondWallY, row.secondWallGap * perGap);
  const caution = tuning.caution / (1 + tuning.stallBoldness * row.stall);
  const sidestepCost = pace * tuning.sidestepCost + (1 - pace);
  const dodgeReward = tuning.dodgeReward * least(desiredRisk, 1);

  for (let i = 0; i < Limit.Candidates; i += LANES) {
    const keep = lanesAt(Address.CandidateKeep, i);
    const scale = all(pace) + keep * all(1 - pace);
    const along = lanesAt(Address.CandidateAlong, i) * scale;
    const across = lanesAt(Address.CandidateAcross, i) * scale;
    let x = keep * all(presentX) + along * forwardX - across * forwardY;
    let y = keep * all(presentY) + along * forwardY + across * forwardX;
    const withinSpeed = all(1) / greater(lengthOf(x, y), all(1));
    x *= withinSpeed;
    y *= withinSpeed;

    const intoFirst = positive(dot(x, y, all(row.firstWallX), all(row.firstWallY)) - all(firstLimit));
    x -= intoFirst * all(row.firstWallX);
    y -= intoFirst * all(row.firstWallY);
    const intoSecond = positive(dot(x, y, all(row.secondWallX), all(row.secondWallY)) - all(secondLimit));
    x -= intoSecond * all(row.secondWallX);
    y -= intoSecond * all(row.secondWallY);

    const lost = dot(x, y, forwardX, forwardY) - all(pace);
    const left = y * forwardX - x * forwardY;
    const sidestep = left * left * all(sidestepCost) + positive(left) * all(pace * tuning.keepRight);
    const turnX = x - all(presentX);
    const turnY = y - all(presentY);
    const detour = lost * lost + sidestep + dot(turnX, turnY, turnX, turnY) * all(tuning.turnCost);
    setLanes(work + Work.CandidateX, i, x);
    setLanes(work + Work.CandidateY, i, y);
    setLanes(work + Work.CandidateCost, i, detour - magnitude(left) * all(dodgeReward));
  }
  for (let threat = 0; threat < count; threat++) addRisks(threat, caution);
  return indexOfExtreme(work + Work.CandidateCost, Limit.Candidates, -1);
}

function addRisks(threat: i32, caution: f32): void {
  const space = work;
  const reciprocity = all(tuning.reciprocity);
  const driftX = all(floatAt(space + Work.ThreatDriftX, threat));
  const driftY = all(floatAt(space + Work.ThreatDriftY, threat));
  const x = all(floatAt(space + Work.ThreatX, threat));
  const y = all(floatAt(space + Work.ThreatY, threat));
  const clearance = all(floatAt(space + Work.ThreatClearance, threat));
  const delay = all(floatAt(space + Work.ThreatDelay, threat));
  const weight = all(floatAt(space + Work.ThreatWeight, threat) * caution);
  for (let i = 0; i < Limit.Candidates; i += LANES) {
    const velocityX = lanesAt(space + Work.CandidateX, i) * reciprocity + driftX;
    const velocityY = lanesAt(space + Work.CandidateY, i) * reciprocity + driftY;
    const risk = riskOf(velocityX, velocityY, x, y, clearance, delay);
    setLanes(space + Work.CandidateCost, i, lanesAt(space + Work.CandidateCost, i) + risk * weight);
  }
}
