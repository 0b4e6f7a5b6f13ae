import { agentState, type CrowdWorld, isReachable, locate, type Point, setGoal } from 'bitnav';
import { between, type Random } from './random.js';

/** An agent that leans on a wall may overlap it by a hair, and `isReachable` wants the disc to fit at both ends. */
const SURE_FIT = 0.99;

export function positionOf({ crowd }: CrowdWorld, eid: number): Point {
  const { Position } = crowd.components;
  return { x: Position.x[eid], y: Position.y[eid] };
}

/** Whether the agent has no goal, has reached it or cannot. */
export function hasStopped(world: CrowdWorld, eid: number): boolean {
  const state = agentState(world, eid);
  return state !== 'planning' && state !== 'moving';
}

/** Sends an agent that has stopped to a random point. If the point is no good, the next tick tries another. */
export function roam(world: CrowdWorld, eid: number, random: Random): void {
  if (!hasStopped(world, eid)) return;
  const { mesh, components } = world.crowd;
  const { minX, minY, maxX, maxY } = mesh.bounds;
  const goal = { x: between(random, minX, maxX), y: between(random, minY, maxY) };
  const radius = components.Radius.value[eid];
  if (locate(mesh, goal) >= 0 && isReachable(mesh, positionOf(world, eid), goal, { radius: SURE_FIT * radius })) {
    setGoal(world, eid, { ...goal, arriveRadius: 3 * radius });
  }
}
