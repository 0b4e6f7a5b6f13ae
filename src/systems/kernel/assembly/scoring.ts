// Sampled velocity obstacles (after van den Berg and others, 2008), four candidates at a time.
// ../scoring.ts is the twin and explains the score: the same float32 operations in the same order, so change the two
// together. Velocities here are in units of the body's top speed.
import { Activity, Body, Limit, Setting } from '../../../components/body-layout';
import {
  BATCH,
  deciders,
  doubleAt,
  fetchNeighbours,
  fetchRecords,
  floatAt,
  greater,
  intAt,
  lesser,
  radii,
  recordOf,
  setFloat,
  setInt,
  setting,
  workspace,
  xs,
  ys,
} from './memory';

/** The words that the workspace holds for each neighbour. */
const enum Threat {
  X,
  Y,
  Clearance,
  Delay,
  DriftX,
  DriftY,
  Weight,
  Words = 8,
}

const TINY: f32 = 1e-12;

// The body being scored.
let currentX: f32 = 0;
let currentY: f32 = 0;
let headingX: f32 = 0;
let headingY: f32 = 0;
let pace: f32 = 0;
let firstWallLimit: f32 = 0;
let secondWallLimit: f32 = 0;

export function chooseVelocities(deciderCount: i32): void {
  for (let first = 0; first < deciderCount; first += BATCH) {
    const end = min(first + BATCH, deciderCount);
    fetchRecords(first, end);
    fetchNeighbours(first, end);
    for (let decider = first; decider < end; decider++) chooseVelocity(intAt(deciders, decider));
  }
}

function chooseVelocity(slot: i32): void {
  const body = recordOf(slot);
  const maxSpeed = floatAt(body, Body.MaxSpeed);
  const perSpeed: f32 = 1 / greater(maxSpeed, TINY);
  currentX = floatAt(body, Body.VelocityX) * perSpeed;
  currentY = floatAt(body, Body.VelocityY) * perSpeed;
  const desiredX = floatAt(body, Body.DesiredX) * perSpeed;
  const desiredY = floatAt(body, Body.DesiredY) * perSpeed;
  if (intAt(body, Body.WallCount) > 0) firstWallLimit = wallLimit(body, Body.Walls, desiredX, desiredY, perSpeed);
  if (intAt(body, Body.WallCount) > 1) secondWallLimit = wallLimit(body, Body.Walls + 3, desiredX, desiredY, perSpeed);
  pace = sqrt<f32>(desiredX * desiredX + desiredY * desiredY);
  const towardX = pace > TINY ? desiredX : currentX;
  const towardY = pace > TINY ? desiredY : currentY;
  const toward = pace > TINY ? pace : sqrt<f32>(currentX * currentX + currentY * currentY);
  headingX = toward > TINY ? towardX / toward : 1;
  headingY = toward > TINY ? towardY / toward : 0;

  const threats = floatAt(body, Body.Give) > 0 ? intAt(body, Body.NeighbourCount) : 0;
  for (let i = 0; i < threats; i++) describeThreat(slot, body, i, perSpeed);

  // Each lane keeps its cheapest candidate; on a tie, the earlier.
  let bestX = f32x4.splat(0);
  let bestY = f32x4.splat(0);
  let bestCost = f32x4.splat(Infinity);
  let dodge: f32 = 0;
  let blend = setting(Setting.Blend);
  for (let first = 0; first < Limit.Candidates; first += 4) {
    const keep = v128.load((Setting.CandidateKeep + first) * 4);
    const scale = f32x4.add(f32x4.splat(pace), f32x4.mul(keep, f32x4.splat(1 - pace)));
    const along = f32x4.mul(v128.load((Setting.CandidateAlong + first) * 4), scale);
    const across = f32x4.mul(v128.load((Setting.CandidateAcross + first) * 4), scale);
    let x = f32x4.add(times(keep, currentX), dot(along, across, headingX, -headingY));
    let y = f32x4.add(times(keep, currentY), dot(along, across, headingY, headingX));

    const speed = f32x4.pmax(f32x4.sqrt(lengthSq(x, y)), f32x4.splat(1));
    x = f32x4.div(x, speed);
    y = f32x4.div(y, speed);
    for (let wall = 0; wall < intAt(body, Body.WallCount); wall++) {
      const normalX = floatAt(body, Body.Walls + 3 * wall);
      const normalY = floatAt(body, Body.Walls + 3 * wall + 1);
      const excess = positive(minus(dot(x, y, normalX, normalY), wall === 0 ? firstWallLimit : secondWallLimit));
      x = f32x4.sub(x, times(excess, normalX));
      y = f32x4.sub(y, times(excess, normalY));
    }

    const risk = collisionRisk(x, y, threats);
    // Candidate 0 is the desired velocity. Where that is safe there is nothing to weigh.
    if (first === 0 && f32x4.extract_lane(risk, 0) === 0) {
      bestX = x;
      bestY = y;
      bestCost = f32x4.splat(0);
      blend = 1;
      break;
    }
    if (first === 0) {
      const desiredRisk = f32x4.extract_lane(risk, 0);
      dodge = setting(Setting.Dodge) * lesser(desiredRisk, 1);
      setInt(
        body,
        Body.Activity,
        intAt(body, Body.Activity) | select(0, Activity.Busy, desiredRisk < setting(Setting.BusyRisk)),
      );
    }
    const cost = f32x4.add(detourCost(x, y, dodge), times(risk, floatAt(body, Body.Caution)));
    const better = f32x4.lt(cost, bestCost);
    bestX = v128.bitselect(x, bestX, better);
    bestY = v128.bitselect(y, bestY, better);
    bestCost = f32x4.pmin(bestCost, cost);
  }

  const lane = cheapestLane(bestCost);
  v128.store(workspace, bestX);
  v128.store(workspace, bestY, 16);
  const changeX = (floatAt(workspace, lane) * maxSpeed - floatAt(body, Body.VelocityX)) * blend;
  const changeY = (floatAt(workspace, 4 + lane) * maxSpeed - floatAt(body, Body.VelocityY)) * blend;
  const change = sqrt<f32>(changeX * changeX + changeY * changeY);
  const share = lesser(1, floatAt(body, Body.MaxChange) / greater(change, TINY));
  setFloat(body, Body.MoveX, floatAt(body, Body.VelocityX) + changeX * share);
  setFloat(body, Body.MoveY, floatAt(body, Body.VelocityY) + changeY * share);
}

function wallLimit(body: usize, wall: i32, desiredX: f32, desiredY: f32, perSpeed: f32): f32 {
  const gap = floatAt(body, wall + 2) * perSpeed;
  const wanted = desiredX * floatAt(body, wall) + desiredY * floatAt(body, wall + 1);
  return lesser(greater(wanted, gap / setting(Setting.WallSeconds)), gap / setting(Setting.Dt));
}

function describeThreat(slot: i32, body: usize, index: i32, perSpeed: f32): void {
  const otherSlot = intAt(body, Body.Neighbours + index);
  const other = recordOf(otherSlot);
  const threat = workspace + index * Threat.Words * 4;
  const passing = (floatAt(radii, slot) + floatAt(radii, otherSlot)) * setting(Setting.Comfort);
  const x = <f32>(doubleAt(xs, otherSlot) - doubleAt(xs, slot)) / passing;
  const y = <f32>(doubleAt(ys, otherSlot) - doubleAt(ys, slot)) / passing;
  const clearance = greater(x * x + y * y - 1, 0);
  const lag: f32 = 1 - setting(Setting.Reciprocity);
  const give = floatAt(body, Body.Give);
  setFloat(threat, Threat.X, x);
  setFloat(threat, Threat.Y, y);
  setFloat(threat, Threat.Clearance, clearance);
  setFloat(threat, Threat.Delay, (clearance * passing) / floatAt(body, Body.Horizon));
  setFloat(threat, Threat.DriftX, currentX * lag - floatAt(other, Body.VelocityX) * perSpeed);
  setFloat(threat, Threat.DriftY, currentY * lag - floatAt(other, Body.VelocityY) * perSpeed);
  setFloat(threat, Threat.Weight, give / (give + giveToward(other, body)));
}

function giveToward(body: usize, other: usize): f32 {
  if ((intAt(body, Body.Mask) & intAt(other, Body.Layers)) === 0) return 0;
  const rank =
    (intAt(body, Body.Activity) >> Activity.PriorityShift) - (intAt(other, Body.Activity) >> Activity.PriorityShift);
  const give = floatAt(body, Body.Give);
  return rank === 0 ? give : rank < 0 ? give * <f32>Limit.Deference : give / <f32>Limit.Deference;
}

function collisionRisk(x: v128, y: v128, threats: i32): v128 {
  const ownX = times(x, setting(Setting.Reciprocity));
  const ownY = times(y, setting(Setting.Reciprocity));
  let risk = f32x4.splat(0);
  for (let i = 0; i < threats; i++) {
    const threat = workspace + i * Threat.Words * 4;
    const relativeX = f32x4.add(ownX, spread(threat, Threat.DriftX));
    const relativeY = f32x4.add(ownY, spread(threat, Threat.DriftY));
    const closing = positive(
      f32x4.add(f32x4.mul(relativeX, spread(threat, Threat.X)), f32x4.mul(relativeY, spread(threat, Threat.Y))),
    );
    const miss = f32x4.mul(lengthSq(relativeX, relativeY), spread(threat, Threat.Clearance));
    const impact = f32x4.sqrt(positive(f32x4.sub(f32x4.mul(closing, closing), miss)));
    const wait = f32x4.div(spread(threat, Threat.Delay), f32x4.pmax(f32x4.add(closing, impact), f32x4.splat(TINY)));
    const urgency = positive(f32x4.sub(f32x4.splat(1), wait));
    risk = f32x4.add(risk, f32x4.mul(f32x4.mul(impact, spread(threat, Threat.Weight)), f32x4.mul(urgency, urgency)));
  }
  return risk;
}

function detourCost(x: v128, y: v128, dodge: f32): v128 {
  const lost = minus(dot(x, y, headingX, headingY), pace);
  const aside = dot(x, y, -headingY, headingX);
  const sidestepCost = pace * setting(Setting.SidestepCost) + (1 - pace);
  const sidestep = f32x4.add(
    times(f32x4.mul(aside, aside), sidestepCost),
    times(positive(aside), pace * setting(Setting.KeepRight)),
  );
  const turn = times(lengthSq(minus(x, currentX), minus(y, currentY)), setting(Setting.TurnCost));
  return f32x4.sub(f32x4.add(f32x4.add(f32x4.mul(lost, lost), sidestep), turn), times(f32x4.abs(aside), dodge));
}

function cheapestLane(costs: v128): i32 {
  const pairs = f32x4.pmin(costs, v128.shuffle<f32>(costs, costs, 1, 0, 3, 2));
  const least = f32x4.pmin(pairs, v128.shuffle<f32>(pairs, pairs, 2, 3, 0, 1));
  return ctz(i32x4.bitmask(f32x4.eq(costs, least))) & 3;
}

function spread(base: usize, word: i32): v128 {
  return v128.load32_splat(base + word * 4);
}

function times(lanes: v128, factor: f32): v128 {
  return f32x4.mul(lanes, f32x4.splat(factor));
}

function minus(lanes: v128, amount: f32): v128 {
  return f32x4.sub(lanes, f32x4.splat(amount));
}

function dot(x: v128, y: v128, otherX: f32, otherY: f32): v128 {
  return f32x4.add(times(x, otherX), times(y, otherY));
}

function lengthSq(x: v128, y: v128): v128 {
  return f32x4.add(f32x4.mul(x, x), f32x4.mul(y, y));
}

function positive(lanes: v128): v128 {
  return f32x4.pmax(lanes, f32x4.splat(0));
}
