// Crossing an off-mesh link. Meanwhile the agent is off the floor: it avoids nobody, and nobody avoids it.
import { Gait, hasGoal, OFF_MESH } from '../../components/agent-table.js';
import type { CrowdState } from '../../components/world.js';
import { placeAgent, publishPosition } from '../ground/place.js';
import { rerouteFromHere } from './goals.js';
import { cancelRoute } from './queue.js';
import { restartSightTimer } from './sight.js';

export function startLink(crowd: CrowdState, id: number, waypoint: number): void {
  const { agents, corridors, mesh } = crowd;
  const { Corridor, Velocity } = crowd.components;
  const link = corridors.link[waypoint];
  // A search from this side is of no use, but the need for one is kept until it lands.
  const needsRoute = agents.queued[id] || crowd.planner.current === id;
  cancelRoute(crowd, id);
  agents.queued[id] = needsRoute ? 1 : 0;
  Corridor.cursor[id]++;
  Velocity.x[id] = Velocity.y[id] = agents.stall[id] = agents.leeway[id] = 0;
  agents.gait[id] = Gait.Cross;
  agents.triangle[id] = OFF_MESH;
  agents.link[id] = link;
  agents.anchorX[id] = corridors.x[waypoint + 1];
  agents.anchorY[id] = corridors.y[waypoint + 1];
  agents.landingZ[id] = corridors.z[waypoint + 1];
  // A link takes as long as walking its cost would, so a cheap teleport is quick.
  agents.timer[id] = mesh.links.costs[link] || 0;

  const pointAt = (at: number) => ({ x: corridors.x[at], y: corridors.y[at], z: corridors.z[at] });
  const event = { eid: agents.eid[id], link, from: pointAt(waypoint), to: pointAt(waypoint + 1) };
  crowd.pendingEvents.push(['linkStarted', event]);
}

export function crossLink(crowd: CrowdState, id: number): void {
  const { agents, dt } = crowd;
  if (agents.manualLinks[id]) return;
  const stride = agents.maxSpeed[id] * dt;
  if (agents.timer[id] <= stride) {
    land(crowd, id);
    return;
  }
  const share = stride / agents.timer[id];
  agents.timer[id] -= stride;
  agents.x[id] += (agents.anchorX[id] - agents.x[id]) * share;
  agents.y[id] += (agents.anchorY[id] - agents.y[id]) * share;
  agents.z[id] += (agents.landingZ[id] - agents.z[id]) * share;
  publishPosition(crowd, id);
}

/** Puts the agent down at the far end, to carry on with whatever orders it has by now. */
export function land(crowd: CrowdState, id: number): void {
  const { agents } = crowd;
  agents.x[id] = agents.anchorX[id];
  agents.y[id] = agents.anchorY[id];
  agents.z[id] = agents.landingZ[id];
  placeAgent(crowd, id);
  publishPosition(crowd, id);
  restartSightTimer(agents, id);
  crowd.pendingEvents.push(['linkFinished', { eid: agents.eid[id], link: agents.link[id] }]);

  const isSteered = agents.steerX[id] !== 0 || agents.steerY[id] !== 0;
  agents.gait[id] = hasGoal(agents, id) ? Gait.Walk : isSteered ? Gait.Steer : Gait.Stand;
  const isStale = agents.queued[id] || crowd.components.Corridor.length[id] === 0;
  if (hasGoal(agents, id) && isStale) rerouteFromHere(crowd, id);
}
