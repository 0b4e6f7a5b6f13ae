// Puts agents on the floor, and tells the game where they are.
import { OFF_MESH, Presence, wake } from '../../components/agent-table.js';
import { type CrowdState, isCarried } from '../../components/world.js';
import { locateSpot } from '../../geometry/navmesh/locate.js';
import { createSpot } from '../../geometry/navmesh/spot.js';
import { setHeight } from '../../geometry/navmesh/triangle.js';
import { nearestFit } from '../../geometry/paths/nearest-fit.js';
import type { RouteRequest } from '../../geometry/paths/route-search.js';
import { Step, step } from './slide.js';
import { standOn, touchGround } from './walk.js';
import { forgetWalls } from './walls.js';

const spot = /* @__PURE__ */ createSpot();
const fitRequest = /* @__PURE__ */ createRequest();

export function createRequest(): RouteRequest {
  return {
    startX: NaN,
    startY: NaN,
    startZ: NaN,
    startTriangle: OFF_MESH,
    goalX: NaN,
    goalY: NaN,
    goalZ: NaN,
    radius: NaN,
    costs: null,
  };
}

/** Describes the way from where the agent is to its goal. */
export function fillRequest(crowd: CrowdState, id: number, request: RouteRequest): RouteRequest {
  const { agents, profiles } = crowd;
  touchGround(crowd, id);
  request.startX = agents.x[id];
  request.startY = agents.y[id];
  request.startZ = agents.z[id];
  request.startTriangle = agents.triangle[id];
  request.goalX = agents.goalX[id];
  request.goalY = agents.goalY[id];
  request.goalZ = agents.goalZ[id];
  request.radius = agents.radius[id];
  request.costs = profiles[agents.profile[id]];
  return request;
}

/** Finds the triangle and the height under the agent's centre, on the floor nearest to its `z`. */
export function locateAgent(crowd: CrowdState, id: number): void {
  const { agents } = crowd;
  spot.x = agents.x[id];
  spot.y = agents.y[id];
  spot.z = agents.z[id];
  standOn(agents, id, locateSpot(crowd.mesh, spot));
  agents.z[id] = crowd.mesh.heights === null ? 0 : spot.z || 0;
  forgetWalls(crowd, id);
}

/** Moves the agent to the nearest place where its disc fits. If there is none it stays, off the mesh. */
export function placeAgent(crowd: CrowdState, id: number): void {
  const { agents, scratch } = crowd;
  agents.triangle[id] = OFF_MESH;
  forgetWalls(crowd, id);
  wake(agents, id);
  if (!nearestFit(crowd.mesh, fillRequest(crowd, id, fitRequest), spot)) return;
  agents.x[id] = scratch.toX = spot.x;
  agents.y[id] = scratch.toY = spot.y;
  agents.z[id] = spot.z;
  locateAgent(crowd, id);
  if (agents.triangle[id] >= 0) step(crowd, id);
  crowd.components.Elevation.value[id] = agents.z[id];
}

/** Before an order: an agent that the game has been moving may stand where its disc does not fit. */
export function takeOverAgent(crowd: CrowdState, id: number): void {
  if (crowd.agents.presence[id] === Presence.Member && isCarried(crowd, id)) placeAgent(crowd, id);
}

/** Follows a `Position` that the game wrote. A short move, as from a game's own physics, needs no search. */
export function moveAgentTo(crowd: CrowdState, id: number): void {
  const { agents, scratch } = crowd;
  const { Position, Elevation } = crowd.components;
  const dx = Position.x[id] - agents.x[id];
  const dy = Position.y[id] - agents.y[id];
  const keepsFloor = crowd.mesh.heights === null || Elevation.value[id] === agents.z[id];
  scratch.toX = Position.x[id];
  scratch.toY = Position.y[id];
  const isShort = dx * dx + dy * dy < agents.radius[id] * agents.radius[id];
  if (isShort && keepsFloor && agents.triangle[id] >= 0 && step(crowd, id) !== Step.Refused) {
    followFloor(crowd, id);
  } else {
    takePosition(crowd, id);
    placeAgent(crowd, id);
  }
  Elevation.value[id] = agents.z[id];
}

/** Copies `Position` and `Elevation` as they are. */
export function takePosition({ agents, components }: CrowdState, id: number): void {
  agents.x[id] = components.Position.x[id];
  agents.y[id] = components.Position.y[id];
  agents.z[id] = Number.isFinite(components.Elevation.value[id]) ? components.Elevation.value[id] : NaN;
}

/** Sets the agent's height from its triangle. */
export function followFloor({ agents, mesh }: CrowdState, id: number): void {
  if (mesh.heights === null) return;
  spot.x = agents.x[id];
  spot.y = agents.y[id];
  spot.triangle = agents.triangle[id];
  setHeight(mesh, spot);
  agents.z[id] = spot.z;
}

export function publishPosition({ agents, components }: CrowdState, id: number): void {
  const { Position, Elevation } = components;
  Position.x[id] = agents.x[id];
  Position.y[id] = agents.y[id];
  Elevation.value[id] = agents.z[id];
  // Read back, since the game's arrays may round.
  agents.seenX[id] = Position.x[id];
  agents.seenY[id] = Position.y[id];
}
