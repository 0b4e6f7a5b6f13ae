// What a game can ask about one agent. Asking never changes the simulation.
import { Has, isAdmitted } from '../components/agent-table.js';
import { takenOf } from '../components/mirror.js';
import { type CrowdWorld, stateOf } from '../components/world.js';
import type { Point } from '../geometry/primitives/point.js';
import { rowOf } from '../kernel/mover.js';
import { findNeighbours, gapToNeighbour, neighbourAt } from '../kernel/spatial-hash.js';
import { followsCorridor, remainingLength } from '../systems/planner/corridor.js';
import { type AgentState, hasGoal, reportedState } from '../systems/planner/modes.js';
import { changeOfGoal, GoalChange, isOverruled } from '../systems/sync/take-goal.js';
import { agentId } from './lookup.js';

/**
 * What an agent is doing. An order given since the last tick counts.
 * @throws NavError `INVALID_STATE` if the entity is no agent. So do the other questions about one.
 */
export function agentState(world: CrowdWorld, eid: number): AgentState {
  const crowd = stateOf(world);
  const id = agentId(crowd, eid);
  const state = reportedState(crowd, id);
  if (!(crowd.agents.has[id] & Has.Goal)) return hasGoal(crowd, id) || crowd.orders.has(id) ? 'idle' : state;
  if (isOverruled(crowd, id)) return 'planning';
  const change = changeOfGoal(crowd, id);
  if (change === GoalChange.New) return 'planning';
  return change !== GoalChange.None && state === 'arrived' && crowd.agents.leaderEid[id] === 0 ? 'moving' : state;
}

/** The agent's position, the wall corners that it has still to round, and the end. Empty when it is not walking. */
export function remainingPath(world: CrowdWorld, eid: number): Point[] {
  const crowd = stateOf(world);
  const id = agentId(crowd, eid);
  if (!followsCorridor(crowd, id)) return [];
  const { agents, corridors } = crowd;
  const { elevation } = takenOf(crowd);
  const row = rowOf(crowd.mover, id);
  const point = (x: number, y: number, z: number) => (crowd.mesh.heights === null ? { x, y } : { x, y, z });
  const points = [point(row.x, row.y, elevation[id])];
  for (let at = agents.next[id]; at < agents.end[id]; at++) {
    points.push(point(corridors.x[at], corridors.y[at], corridors.z[at]));
  }
  return points;
}

/**
 * The length of {@link remainingPath}, seen from above. While the agent waits for a route it is the straight line to
 * the goal, and when it stands, 0.
 */
export function remainingDistance(world: CrowdWorld, eid: number): number {
  const crowd = stateOf(world);
  const id = agentId(crowd, eid);
  const { Position, Goal } = crowd.components;
  const dx = Goal.x[id] - Position.x[id];
  const dy = Goal.y[id] - Position.y[id];
  if (agentState(world, eid) === 'planning') return Math.sqrt(dx * dx + dy * dy);
  return followsCorridor(crowd, id) ? remainingLength(crowd, id) : 0;
}

/** The area type of the floor under an agent, or null while it is on a link or off the mesh. */
export function agentAreaType(world: CrowdWorld, eid: number): number | null {
  const crowd = stateOf(world);
  const id = agentId(crowd, eid);
  if (!isAdmitted(crowd.agents, id)) return null;
  const { heap, kernel, settings } = crowd.mover;
  const tri = kernel.triangleUnder(rowOf(crowd.mover, id).at);
  // The mover's copy, since a live mesh may have been edited since.
  return tri < 0 ? null : heap.bytes[settings.areaTypes + tri];
}

/** The agents that this one avoids, as `spatialHashSystem` finds them: at most eight, the nearest rim first. */
export function neighboursOf(world: CrowdWorld, eid: number): number[] {
  const crowd = stateOf(world);
  const { mover, agents } = crowd;
  const found = Array.from({ length: findNeighbours(mover, agentId(crowd, eid)) }, (_, i) => i);
  found.sort((a, b) => gapToNeighbour(mover, a) - gapToNeighbour(mover, b));
  return found.map((i) => agents.eid[neighbourAt(mover, i).id]);
}
