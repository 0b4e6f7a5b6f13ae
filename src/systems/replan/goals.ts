// What happens when a goal is given, moved or taken away.
import { distanceFromGoal, Gait, hasGoal, State, setGait } from '../../components/agent-table.js';
import { dropCorridor } from '../../components/corridor-pool.js';
import type { CrowdState } from '../../components/world.js';
import { takeOverAgent } from '../ground/place.js';
import { cancelRoute, countGoal, requestRoute, uncountGoal } from './queue.js';

/** A goal that moves less than this in a tick is the same goal on the move: radii, plus full steps. */
const DRIFT_RADII = 2;
const DRIFT_STEPS = 4;
/** A moving goal is searched for again when it has drifted this share of the distance to it. */
const DRIFT_SHARE = 0.25;

/** Whether `Goal`, which the entity has, differs from the goal that the agent is pursuing. */
export function isGoalWritten({ agents, components: { Goal }, mesh }: CrowdState, id: number): boolean {
  return (
    !hasGoal(agents, id) ||
    Goal.x[id] !== agents.goalX[id] ||
    Goal.y[id] !== agents.goalY[id] ||
    Goal.arriveRadius[id] !== agents.arriveRadius[id] ||
    (mesh.heights !== null && !Object.is(Goal.z[id], agents.goalZ[id]))
  );
}

function goalShift({ agents, components: { Goal } }: CrowdState, id: number): number {
  const dx = Goal.x[id] - agents.goalX[id];
  const dy = Goal.y[id] - agents.goalY[id];
  return Math.sqrt(dx * dx + dy * dy) + (Math.abs(Goal.z[id] - agents.goalZ[id]) || 0);
}

/** Whether the written `Goal` needs a search before the agent can walk on. */
export function isNewOrder(crowd: CrowdState, id: number): boolean {
  const { agents } = crowd;
  const drift = DRIFT_RADII * agents.radius[id] + DRIFT_STEPS * agents.maxSpeed[id] * (crowd.dt || 0);
  return !hasGoal(agents, id) || goalShift(crowd, id) > drift;
}

export function takeGoal(crowd: CrowdState, id: number): void {
  const { agents } = crowd;
  const { Goal } = crowd.components;
  const isNew = isNewOrder(crowd, id);
  takeOverAgent(crowd, id);
  if (isNew) uncountGoal(crowd, id);
  else agents.goalDrift[id] += goalShift(crowd, id);
  agents.goalX[id] = Goal.x[id];
  agents.goalY[id] = Goal.y[id];
  agents.goalZ[id] = Goal.z[id];
  agents.arriveRadius[id] = Goal.arriveRadius[id];
  if (!isNew) {
    trackMovedGoal(crowd, id);
    return;
  }
  agents.state[id] = State.Planning;
  crowd.planner.newOrders++;
  countGoal(crowd, id);
  rerouteFromHere(crowd, id);
}

/** Repairs the corridor with no search, by moving its end. The usual check of sight catches a wall in the way. */
function trackMovedGoal(crowd: CrowdState, id: number): void {
  const { agents } = crowd;
  const { length, cursor } = crowd.components.Corridor;
  if (length[id] === 0) {
    if (agents.state[id] === State.Blocked) requestRoute(crowd, id);
    return;
  }
  const distance = distanceFromGoal(agents, id);
  const keepsUp = agents.target[id] !== 0 && distance <= Math.max(agents.arriveRadius[id], agents.leash[id]);
  if (agents.state[id] === State.Arrived && !keepsUp) agents.state[id] = State.Moving;

  const isHomeStretch = cursor[id] === length[id] - 1 && !agents.fallsShort[id] && agents.profile[id] === 0;
  const isStale = agents.goalDrift[id] > Math.max(DRIFT_SHARE * distance, 0.5 * agents.radius[id]);
  if (isStale && !isHomeStretch) requestRoute(crowd, id);
  if (!agents.fallsShort[id]) moveCorridorEnd(crowd, id);
  if (agents.state[id] === State.Moving) setGait(agents, id, Gait.Walk);
}

export function moveCorridorEnd({ agents, components: { Corridor }, corridors }: CrowdState, id: number): void {
  const end = Corridor.offset[id] + Corridor.length[id] - 1;
  corridors.x[end] = agents.homeX[id] = agents.goalX[id];
  corridors.y[end] = agents.homeY[id] = agents.goalY[id];
  if (!Number.isNaN(agents.goalZ[id])) corridors.z[end] = agents.goalZ[id];
}

/** Drops the corridor or the steering; the agent stands wherever it comes to a stop. */
export function halt(crowd: CrowdState, id: number): void {
  const { agents } = crowd;
  cancelRoute(crowd, id);
  dropCorridor(crowd.components.Corridor, id);
  agents.homeX[id] = agents.homeY[id] = NaN;
  agents.blocker[id] = 0;
  agents.stall[id] = agents.returns[id] = agents.fallsShort[id] = agents.steerX[id] = agents.steerY[id] = 0;
  // One that stands already may sleep on, and costs nothing while it waits for a route.
  if (agents.gait[id] !== Gait.Stand) setGait(agents, id, Gait.Stand);
}

/** For a corridor that is of no use. A blocked agent stays blocked until a search says otherwise. */
export function rerouteFromHere(crowd: CrowdState, id: number): void {
  halt(crowd, id);
  if (crowd.agents.state[id] !== State.Blocked) crowd.agents.state[id] = State.Planning;
  requestRoute(crowd, id);
}

export function abandonGoal(crowd: CrowdState, id: number): void {
  uncountGoal(crowd, id);
  halt(crowd, id);
  crowd.agents.state[id] = State.Idle;
  crowd.agents.target[id] = crowd.agents.arriveRadius[id] = crowd.agents.groupRadius[id] = 0;
}
