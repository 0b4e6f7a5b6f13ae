// Takes in a Position, Velocity, Radius, MaxSpeed or Avoidance.immovable that the game wrote.
import { Gait, hasGoal, Presence, State, wake } from '../../components/agent-table.js';
import { type CrowdState, isCarried } from '../../components/world.js';
import { isCoordinate } from '../../geometry/primitives/checks.js';
import { locateAgent, moveAgentTo, placeAgent, takePosition } from '../ground/place.js';
import { takeBuild } from '../motion.js';
import { halt, rerouteFromHere } from '../replan/goals.js';
import { requestRoute } from '../replan/queue.js';
import { reportInvalid } from './report.js';

function checkPosition(crowd: CrowdState, id: number): boolean {
  const { x, y } = crowd.components.Position;
  if (isCoordinate(x[id]) && isCoordinate(y[id])) return true;
  if (crowd.agents.presence[id] !== Presence.Refused) {
    reportInvalid(crowd, id, `Position (${x[id]}, ${y[id]})`, 'finite coordinates');
  }
  return false;
}

function checkBuild(crowd: CrowdState, id: number): boolean {
  const radius = crowd.components.Radius.value[id];
  const speed = crowd.components.MaxSpeed.value[id];
  if (isCoordinate(radius) && radius > 0 && isCoordinate(speed) && speed >= 0) return true;
  if (crowd.agents.presence[id] !== Presence.Refused) {
    reportInvalid(crowd, id, `Radius ${radius} and MaxSpeed ${speed}`, 'a radius above 0 and a speed from 0');
  }
  return false;
}

/** Makes a member of a newly tagged entity, once its components make sense. */
export function admit(crowd: CrowdState, id: number): boolean {
  const { agents } = crowd;
  const { Position, Elevation } = crowd.components;
  const isSound = checkPosition(crowd, id) && checkBuild(crowd, id);
  agents.presence[id] = isSound ? Presence.Member : Presence.Refused;
  if (!isSound) return false;
  takeBuild(crowd, id);
  agents.seenX[id] = Position.x[id];
  agents.seenY[id] = Position.y[id];
  agents.immovable[id] = crowd.components.Avoidance.immovable[id];
  agents.homeX[id] = agents.homeY[id] = agents.goalZ[id] = NaN;
  takePosition(crowd, id);
  if (isCarried(crowd, id)) locateAgent(crowd, id);
  else placeAgent(crowd, id);
  Elevation.value[id] = agents.z[id];
  wake(agents, id);
  return true;
}

export function readBody(crowd: CrowdState, id: number): void {
  const { agents, mesh } = crowd;
  const { Position, Elevation, Velocity, Radius, MaxSpeed } = crowd.components;
  if (Radius.value[id] !== agents.radius[id] || MaxSpeed.value[id] !== agents.maxSpeed[id]) readBuild(crowd, id);
  const changedFloor = mesh.heights !== null && !Object.is(Elevation.value[id], agents.z[id]);
  if (Position.x[id] !== agents.seenX[id] || Position.y[id] !== agents.seenY[id] || changedFloor)
    readPosition(crowd, id);
  if (Velocity.x[id] !== 0 || Velocity.y[id] !== 0) readVelocity(crowd, id);
  if (crowd.components.Avoidance.immovable[id] !== agents.immovable[id]) readImmovable(crowd, id);
}

/** The game may have left an immovable agent where its disc does not fit. */
function readImmovable(crowd: CrowdState, id: number): void {
  const { agents } = crowd;
  agents.immovable[id] = crowd.components.Avoidance.immovable[id];
  wake(agents, id);
  if (!agents.immovable[id] && agents.gait[id] !== Gait.Cross) placeAgent(crowd, id);
}

function readBuild(crowd: CrowdState, id: number): void {
  const { agents } = crowd;
  const { Radius, MaxSpeed } = crowd.components;
  if (!checkBuild(crowd, id)) {
    Radius.value[id] = agents.radius[id];
    MaxSpeed.value[id] = agents.maxSpeed[id];
    return;
  }
  wake(agents, id);
  const isResized = Radius.value[id] !== agents.radius[id];
  takeBuild(crowd, id);
  if (isResized) refit(crowd, id);
}

/** Finds the agent a place and a route anew, after a change in where it may go. */
export function refit(crowd: CrowdState, id: number): void {
  if (!isCarried(crowd, id) && crowd.agents.gait[id] !== Gait.Cross) placeAgent(crowd, id);
  if (hasGoal(crowd.agents, id)) requestRoute(crowd, id);
}

export function readPosition(crowd: CrowdState, id: number): void {
  const { agents, dt } = crowd;
  const { Position, Elevation, Velocity } = crowd.components;
  if (!checkPosition(crowd, id)) {
    Position.x[id] = agents.seenX[id];
    Position.y[id] = agents.seenY[id];
    return;
  }
  const dx = Position.x[id] - agents.seenX[id];
  const dy = Position.y[id] - agents.seenY[id];
  agents.seenX[id] = Position.x[id];
  agents.seenY[id] = Position.y[id];
  wake(agents, id);

  if (agents.gait[id] === Gait.Cross && agents.manualLinks[id]) {
    takePosition(crowd, id);
  } else if (isCarried(crowd, id)) {
    agents.carriedX[id] = dt > 0 ? dx / dt : 0;
    agents.carriedY[id] = dt > 0 ? dy / dt : 0;
    takePosition(crowd, id);
    locateAgent(crowd, id);
    Elevation.value[id] = agents.z[id];
  } else {
    // Up to this far it is a step of the game's own physics.
    const step = Math.max(agents.radius[id], 2 * agents.maxSpeed[id] * (dt || 0));
    const isJump = dx * dx + dy * dy > step * step || Math.abs(Elevation.value[id] - agents.z[id]) > step;
    moveAgentTo(crowd, id);
    if (isJump || agents.gait[id] === Gait.Cross) noteJump(crowd, id);
    else if (!hasGoal(agents, id) && Velocity.x[id] === 0 && Velocity.y[id] === 0) agents.homeX[id] = NaN;
  }
}

/** An idle agent stays where it was put. One on its way keeps its corridor if the waypoint is still in sight. */
export function noteJump(crowd: CrowdState, id: number): void {
  const { agents } = crowd;
  agents.timer[id] = agents.stall[id] = 0;
  if (agents.gait[id] === Gait.Steer || (agents.gait[id] === Gait.Walk && agents.state[id] === State.Moving)) return;
  agents.gait[id] = Gait.Stand;
  if (hasGoal(agents, id)) rerouteFromHere(crowd, id);
  else halt(crowd, id);
}

export function readVelocity(crowd: CrowdState, id: number): void {
  const { x, y } = crowd.components.Velocity;
  if (Number.isFinite(x[id] + y[id])) {
    wake(crowd.agents, id);
    return;
  }
  reportInvalid(crowd, id, `Velocity (${x[id]}, ${y[id]})`, 'a finite velocity');
  x[id] = y[id] = 0;
}
