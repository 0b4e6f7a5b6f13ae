import { addComponents, removeComponent } from 'bitecs';
import { Has, Mode } from '../components/agent-table.js';
import { DEFAULT_LAYERS, EVERY_LAYER, ownComponents, resetOptionalValues } from '../components/components.js';
import { toFactors } from '../components/profiles.js';
import { type CrowdWorld, stateOf } from '../components/world.js';
import {
  checkBoolean,
  checkInteger,
  checkNonNegative,
  checkPoint,
  checkPositive,
  refuse,
} from '../geometry/primitives/checks.js';
import { type Costs, checkCosts } from '../geometry/primitives/costs.js';
import { NavError } from '../geometry/primitives/errors.js';
import type { Point } from '../geometry/primitives/point.js';
import { publishPosition } from '../systems/planner/footing.js';
import { isAgent } from '../systems/sync/membership.js';
import { setTraits, traitsOf } from '../systems/sync/setters.js';
import { MIN_RADIUS } from '../systems/sync/take-body.js';
import { admit } from '../systems/sync/take-writes.js';
import { agentId, changeableAgentId, entityId } from './lookup.js';

/** An agent, for {@link addAgent}. Lengths are in the game's units, and time is in seconds. */
export interface AgentOptions extends Point {
  /** Above 0. */
  radius: number;
  maxSpeed: number;
  /** Default: top speed within about a sixth of a second, or sooner if it must turn within its radius. */
  maxAcceleration?: number;
  /** Radians a second. With one, it walks only along its `Heading`. Default: it turns at once. */
  turnRate?: number;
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
  /** A factor on its top speed for each area type, above 0. A missing one is 1. Routes go by `costs` alone. */
  speeds?: ArrayLike<number | undefined>;
  /** At a link it waits for the game to animate it and call `finishLink`. Default false. */
  manualLinks?: boolean;
  /** False always takes the cheapest route, whatever queues or guards are on it. Default true. */
  avoidTraffic?: boolean;
  /** Two agents that both have this slow down and overlap where they cannot pass. Default false. */
  squeeze?: boolean;
}

/**
 * Makes an entity an agent, at rest. If its disc does not fit at `x, y`, it starts at the nearest place where it does.
 * On a prefab it only sets the values that its instances get.
 * @throws NavError `INVALID_ARGUMENT`; `LIMIT_EXCEEDED` for an id past `capacity`; `INVALID_STATE` if the entity does
 * not exist or is an agent already.
 */
export function addAgent(world: CrowdWorld, eid: number, agent: AgentOptions): void {
  const crowd = stateOf(world);
  const id = entityId(crowd, eid, 'eid');
  if (isAgent(crowd, eid)) {
    throw new NavError(
      'INVALID_STATE',
      `Entity ${eid} is an agent already; write its components, or call removeAgent.`,
    );
  }
  checkAgent(agent);

  const { Position, Elevation, Velocity, Radius, MaxSpeed, MaxAcceleration, TurnRate, Avoidance } = crowd.components;
  Position.x[id] = agent.x;
  Position.y[id] = agent.y;
  Elevation.value[id] = agent.z ?? NaN;
  Velocity.x[id] = Velocity.y[id] = 0;
  Radius.value[id] = agent.radius;
  MaxSpeed.value[id] = agent.maxSpeed;
  MaxAcceleration.value[id] = agent.maxAcceleration ?? 0;
  TurnRate.value[id] = agent.turnRate ?? 0;
  Avoidance.priority[id] = agent.priority ?? 0;
  Avoidance.immovable[id] = agent.immovable ? 1 : 0;
  Avoidance.layers[id] = agent.layers ?? DEFAULT_LAYERS;
  Avoidance.mask[id] = agent.mask ?? EVERY_LAYER;
  // The tag comes last, so that the game's observers of it find all components.
  addComponents(world, eid, [Position, Velocity, ...ownComponents(crowd.components), crowd.components.Agent]);
  const { costs, speeds, manualLinks = false, avoidTraffic = true, squeeze = false } = agent;
  setTraits(crowd, eid, { costs: toFactors(costs), speeds: toFactors(speeds), manualLinks, avoidTraffic, squeeze });
  if (crowd.agents.mode[id] !== Mode.Joining) return;
  crowd.agents.has[id] |= Has.Basics;
  if (admit(crowd, id)) publishPosition(crowd, id);
}

/** Takes the entity out of the crowd. It keeps adopted components. Does nothing if it is no agent. */
export function removeAgent(world: CrowdWorld, eid: number): void {
  const crowd = stateOf(world);
  if (!isAgent(crowd, eid)) return;
  const id = changeableAgentId(crowd, eid);
  const { Agent, Goal, Arrived, Blocked, Approaching, Marching, Fleeing, Position, Velocity } = crowd.components;
  const unadopted = [Position, Velocity].filter((component) => !crowd.adopted.includes(component));
  const tags = [Arrived, Blocked, Approaching, Marching, Fleeing];
  removeComponent(world, eid, Agent, Goal, ...tags, ...ownComponents(crowd.components), ...unadopted);
  resetOptionalValues(crowd.components, id);
}

/**
 * Changes an agent's prices by area type; `undefined` makes every type cost 1. It looks for a new route.
 * @throws NavError `INVALID_ARGUMENT`; `INVALID_STATE` if the entity is no agent.
 */
export function setCosts(world: CrowdWorld, eid: number, costs: Costs | undefined): void {
  const crowd = stateOf(world);
  const traits = traitsOf(crowd, agentId(crowd, eid));
  if (costs !== undefined) checkCosts(costs, 'costs');
  setTraits(crowd, eid, { ...traits, costs: toFactors(costs) });
}

/**
 * Changes the factors on an agent's top speed by area type; `undefined` makes them all 1.
 * @throws NavError `INVALID_ARGUMENT`; `INVALID_STATE` if the entity is no agent.
 */
export function setSpeeds(world: CrowdWorld, eid: number, speeds: AgentOptions['speeds']): void {
  const crowd = stateOf(world);
  const traits = traitsOf(crowd, agentId(crowd, eid));
  if (speeds !== undefined) checkSpeeds(speeds, 'speeds');
  setTraits(crowd, eid, { ...traits, speeds: toFactors(speeds) });
}

function checkAgent(agent: AgentOptions): void {
  checkPoint(agent, 'agent');
  checkPositive(agent.radius, 'agent.radius');
  if (agent.radius < MIN_RADIUS) refuse('agent.radius', agent.radius, 'at least 1e-15');
  checkNonNegative(agent.maxSpeed, 'agent.maxSpeed');
  if (agent.maxAcceleration !== undefined) checkPositive(agent.maxAcceleration, 'agent.maxAcceleration');
  if (agent.turnRate !== undefined) checkPositive(agent.turnRate, 'agent.turnRate');
  if (agent.costs !== undefined) checkCosts(agent.costs, 'agent.costs');
  if (agent.speeds !== undefined) checkSpeeds(agent.speeds, 'agent.speeds');
  if (agent.priority !== undefined) checkInteger(agent.priority, 'agent.priority', 0, 255);
  for (const name of ['layers', 'mask'] as const) {
    if (agent[name] !== undefined) checkInteger(agent[name], `agent.${name}`, -0x8000_0000, 0xffff_ffff);
  }
  for (const name of ['immovable', 'manualLinks', 'avoidTraffic', 'squeeze'] as const) {
    if (agent[name] !== undefined) checkBoolean(agent[name], `agent.${name}`);
  }
}

function checkSpeeds(speeds: ArrayLike<number | undefined>, name: string): void {
  const isList = Array.isArray(speeds) || speeds instanceof Float64Array || speeds instanceof Float32Array;
  if (!isList || speeds.length > 255) refuse(name, speeds, 'an array of up to 255 factors');
  for (let type = 0; type < speeds.length; type++) {
    if (speeds[type] !== undefined) checkPositive(speeds[type], `${name}[${type}]`);
  }
}
