import { addComponents, removeComponent } from 'bitecs';
import { Presence } from '../components/agent-table.js';
import { DEFAULT_LAYERS, EVERY_LAYER } from '../components/components.js';
import { type CrowdState, type CrowdWorld, stateOf } from '../components/world.js';
import {
  checkBoolean,
  checkInteger,
  checkNonNegative,
  checkPoint,
  checkPositive,
} from '../geometry/primitives/checks.js';
import { type Costs, checkCosts } from '../geometry/primitives/costs.js';
import { NavError } from '../geometry/primitives/errors.js';
import type { Point } from '../geometry/primitives/point.js';
import { publishPosition } from '../systems/ground/place.js';
import { admit, refit } from '../systems/sync/read-body.js';
import { agentRow, entityRow, isAgent } from './lookup.js';

/** An agent, for {@link addAgent}. Lengths are in the game's units, and time is in seconds. */
export interface AgentOptions extends Point {
  /** Above 0. */
  radius: number;
  maxSpeed: number;
  /** Default: top speed within about a sixth of a second, or sooner if it must turn within its radius. */
  maxAcceleration?: number;
  /** 0 (the default) to 255. Others give way to a higher priority. */
  priority?: number;
  /** Never pushed, and never gives way. With no orders it is the game's to move, as a player is. Default false. */
  immovable?: boolean;
  /** The bits of the layers that it is on. Default 1. */
  layers?: number;
  /** The bits of the layers that it avoids. Default: all. */
  mask?: number;
  /** Its price for each area type, as in `findPath`. It is never pushed into a type that costs `Infinity`. */
  costs?: Costs;
  /** At a link it waits for the game to animate it and call `finishLink`. Default false. */
  manualLinks?: boolean;
}

/**
 * Makes an entity an agent, at rest. If its disc does not fit at `x, y`, it starts at the nearest place where it does.
 * @throws NavError `INVALID_ARGUMENT`; `LIMIT_EXCEEDED` for an id past `capacity`; `INVALID_STATE` if the entity does
 * not exist or is an agent already.
 */
export function addAgent(world: CrowdWorld, eid: number, agent: AgentOptions): void {
  const crowd = stateOf(world);
  const id = entityRow(crowd, eid, 'eid');
  if (isAgent(crowd, eid)) {
    throw new NavError(
      'INVALID_STATE',
      `Entity ${eid} is an agent already; write its components, or call removeAgent.`,
    );
  }
  checkAgent(agent);
  const profile = profileFor(crowd, agent.costs, 'agent.costs');

  const { Position, Elevation, Velocity, Radius, MaxSpeed, MaxAcceleration, Avoidance, Agent } = crowd.components;
  Position.x[id] = agent.x;
  Position.y[id] = agent.y;
  Elevation.value[id] = agent.z ?? NaN;
  Velocity.x[id] = Velocity.y[id] = 0;
  Radius.value[id] = agent.radius;
  MaxSpeed.value[id] = agent.maxSpeed;
  MaxAcceleration.value[id] = agent.maxAcceleration ?? 0;
  Avoidance.priority[id] = agent.priority ?? 0;
  Avoidance.immovable[id] = agent.immovable ? 1 : 0;
  Avoidance.layers[id] = agent.layers ?? DEFAULT_LAYERS;
  Avoidance.mask[id] = agent.mask ?? EVERY_LAYER;
  crowd.agents.profile[id] = profile;
  crowd.agents.manualLinks[id] = agent.manualLinks ? 1 : 0;
  // The tag comes last, so that the game's observers of it find a whole agent.
  addComponents(world, eid, [Position, Velocity, ...ownComponents(crowd), Agent]);
  if (crowd.agents.presence[id] === Presence.Joining && admit(crowd, id)) publishPosition(crowd, id);
}

/** Takes the entity out of the crowd. It keeps adopted components. Does nothing if it is no agent. */
export function removeAgent(world: CrowdWorld, eid: number): void {
  const crowd = stateOf(world);
  if (!isAgent(crowd, eid)) return;
  const { Agent, Goal, Position, Velocity } = crowd.components;
  const unadopted = [Position, Velocity].filter((component) => !crowd.adopted.includes(component));
  removeComponent(world, eid, Agent, Goal, ...ownComponents(crowd), ...unadopted);
}

/**
 * Changes an agent's prices by area type; `undefined` makes every type cost 1. It looks for a new route.
 * @throws NavError `INVALID_ARGUMENT`; `INVALID_STATE` if the entity is no agent.
 */
export function setCosts(world: CrowdWorld, eid: number, costs: Costs | undefined): void {
  const crowd = stateOf(world);
  const id = agentRow(crowd, eid);
  const profile = profileFor(crowd, costs, 'costs');
  if (profile === crowd.agents.profile[id]) return;
  crowd.agents.profile[id] = profile;
  if (crowd.agents.presence[id] === Presence.Member) refit(crowd, id);
}

/**
 * What every agent is given, beside its tag and the two components that a game may own. The optional ones are only
 * arrays, since bitecs's set of an entity's components doubles in size past eight.
 */
export function ownComponents({ components }: CrowdState): object[] {
  const { DesiredVelocity, Radius, MaxSpeed, Corridor } = components;
  return [DesiredVelocity, Radius, MaxSpeed, Corridor];
}

function checkAgent(agent: AgentOptions): void {
  checkPoint(agent, 'agent');
  checkPositive(agent.radius, 'agent.radius');
  checkNonNegative(agent.maxSpeed, 'agent.maxSpeed');
  if (agent.maxAcceleration !== undefined) checkPositive(agent.maxAcceleration, 'agent.maxAcceleration');
  if (agent.priority !== undefined) checkInteger(agent.priority, 'agent.priority', 0, 255);
  for (const name of ['layers', 'mask'] as const) {
    if (agent[name] !== undefined) checkInteger(agent[name], `agent.${name}`, -0x8000_0000, 0xffff_ffff);
  }
  for (const name of ['immovable', 'manualLinks'] as const) {
    if (agent[name] !== undefined) checkBoolean(agent[name], `agent.${name}`);
  }
}

/** Agents with equal prices share one profile, and so can share a search. */
function profileFor({ profiles }: CrowdState, costs: Costs | undefined, name: string): number {
  if (costs === undefined) return 0;
  checkCosts(costs, name);
  const prices = Array.from(costs, (price) => price ?? 1);
  while (prices.at(-1) === 1) prices.pop();
  if (prices.length === 0) return 0;
  const known = profiles.findIndex(
    (other) => other?.length === prices.length && other.every((price, i) => price === prices[i]),
  );
  return known >= 0 ? known : profiles.push(prices) - 1;
}
