// What a game can ask about one agent. Asking never changes the simulation.
import { hasComponent } from 'bitecs';
import { Gait, State } from '../components/agent-table.js';
import { type CrowdWorld, stateOf } from '../components/world.js';
import type { Point } from '../geometry/primitives/point.js';
import { triangleUnder } from '../systems/ground/walk.js';
import { remainingLength } from '../systems/replan/arrival.js';
import { isGoalWritten, isNewOrder } from '../systems/replan/goals.js';
import { agentRow } from './lookup.js';

/**
 * - `idle`: no orders.
 * - `planning`: waiting for a route.
 * - `moving`: on its way, or steered.
 * - `arrived`: within `arriveRadius`, or as near as a wall or a full goal allows.
 * - `blocked`: no route leads to the goal. It walks to the nearest point and waits.
 */
export type AgentState = 'idle' | 'planning' | 'moving' | 'arrived' | 'blocked';

const STATE_NAMES: readonly AgentState[] = ['idle', 'planning', 'moving', 'arrived', 'blocked'];

/**
 * What an agent is doing. An order given since the last tick counts.
 * @throws NavError `INVALID_STATE` if the entity is no agent. So do the other questions about one.
 */
export function agentState(world: CrowdWorld, eid: number): AgentState {
  const crowd = stateOf(world);
  const id = agentRow(crowd, eid);
  const { agents } = crowd;
  if (!hasComponent(world, eid, crowd.components.Goal)) return agents.gait[id] === Gait.Steer ? 'moving' : 'idle';
  if (!isGoalWritten(crowd, id)) return STATE_NAMES[agents.state[id]];
  if (isNewOrder(crowd, id)) return 'planning';
  return agents.state[id] === State.Arrived && agents.target[id] === 0 ? 'moving' : STATE_NAMES[agents.state[id]];
}

/** The agent's position, the wall corners that it has still to round, and the end. Empty when it is not walking. */
export function remainingPath(world: CrowdWorld, eid: number): Point[] {
  const crowd = stateOf(world);
  const id = agentRow(crowd, eid);
  if (!isUnderWay(world, id)) return [];
  const { offset, cursor, length } = crowd.components.Corridor;
  const pointAt = ({ x, y, z }: typeof crowd.agents | typeof crowd.corridors, at: number): Point =>
    crowd.mesh.heights === null ? { x: x[at], y: y[at] } : { x: x[at], y: y[at], z: z[at] };
  const points = [pointAt(crowd.agents, id)];
  for (let i = cursor[id]; i < length[id]; i++) points.push(pointAt(crowd.corridors, offset[id] + i));
  return points;
}

/** The length of {@link remainingPath}, seen from above. 0 when the agent is not walking. */
export function remainingDistance(world: CrowdWorld, eid: number): number {
  const crowd = stateOf(world);
  const id = agentRow(crowd, eid);
  return isUnderWay(world, id) ? remainingLength(crowd, id) : 0;
}

/** The area type of the floor under an agent, or null while it is on a link or off the mesh. */
export function agentAreaType(world: CrowdWorld, eid: number): number | null {
  const crowd = stateOf(world);
  const id = agentRow(crowd, eid);
  return crowd.mesh.areaTypes[triangleUnder(crowd, id)] ?? null;
}

function isUnderWay(world: CrowdWorld, id: number): boolean {
  const { agents, components } = stateOf(world);
  return components.Corridor.length[id] > 0 && (agents.gait[id] === Gait.Walk || agents.gait[id] === Gait.Cross);
}
