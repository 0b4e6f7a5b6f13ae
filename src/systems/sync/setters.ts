// bitecs stores nothing for `set(...)`, and copies nothing from a prefab, unless observers do.
import { observe, onGet, onSet } from 'bitecs';
import { isAdmitted, Mode } from '../../components/agent-table.js';
import { ownComponents } from '../../components/components.js';
import { idOf } from '../../components/entities.js';
import { type Factors, isSameFactors } from '../../components/profiles.js';
import type { CrowdState } from '../../components/world.js';
import { followTerrain, profileOf, refit, setProfile } from '../planner/body.js';
import { setLeader } from '../planner/following.js';

type Fields = Record<string, { [id: number]: number }>;

/** The options of `addAgent` that no component holds. They travel with the `Agent` tag. */
export interface Traits {
  costs: Factors;
  speeds: Factors;
  manualLinks: boolean;
  avoidTraffic: boolean;
  squeeze: boolean;
}

/** By world and entity. A prefab is no agent, so it has nowhere else to keep them. */
const prefabTraits = /* @__PURE__ */ new WeakMap<object, Map<number, Traits>>();

/** For an agent or a prefab. */
export function setTraits(crowd: CrowdState, eid: number, traits: Traits): void {
  const id = idOf(crowd, eid);
  if (crowd.agents.eid[id] !== eid) {
    prefabTraits.get(crowd)?.set(eid, traits);
    return;
  }
  crowd.agents.manualLinks[id] = traits.manualLinks ? 1 : 0;
  crowd.agents.ignoresTraffic[id] = traits.avoidTraffic ? 0 : 1;
  crowd.agents.squeeze[id] = traits.squeeze ? 1 : 0;
  const isRepriced = !isSameFactors(profileOf(crowd, id).costs, traits.costs);
  setProfile(crowd, id, traits.costs, traits.speeds);
  if (isRepriced) refit(crowd, id);
  else if (isAdmitted(crowd.agents, id)) followTerrain(crowd, id);
}

export function traitsOf(crowd: CrowdState, id: number): Traits {
  const { costs, speeds } = profileOf(crowd, id);
  const { manualLinks, ignoresTraffic, squeeze } = crowd.agents;
  return {
    costs,
    speeds,
    manualLinks: manualLinks[id] === 1,
    avoidTraffic: ignoresTraffic[id] === 0,
    squeeze: squeeze[id] === 1,
  };
}

/** Components that the crowd adopted are left to the game's own observers. */
export function observeSetters(crowd: CrowdState): void {
  const { world, components } = crowd;
  const { Agent, Position, Velocity, Goal, Corridor } = components;
  prefabTraits.set(crowd, new Map());
  observe(world, onGet(Agent), (eid) => {
    const id = idOf(crowd, eid);
    return { traits: crowd.agents.eid[id] === eid ? traitsOf(crowd, id) : prefabTraits.get(crowd)?.get(eid) };
  });
  observe(world, onSet(Agent), (eid, data) => data?.traits && setTraits(crowd, eid, data.traits));
  observe(world, onSet(Goal), (eid, data) => startGoal(crowd, idOf(crowd, eid), data));

  for (const component of [Position, Velocity, Goal, ...ownComponents(components)]) {
    if (crowd.adopted.includes(component)) continue;
    const fields = Object.entries(component as Fields);
    observe(world, onGet(component), (eid) =>
      Object.fromEntries(fields.map(([name, column]) => [name, column[idOf(crowd, eid)]])),
    );
    if (component === Corridor) continue;
    observe(world, onSet(component), (eid, data) => {
      for (const [name, column] of fields) if (data?.[name] !== undefined) column[idOf(crowd, eid)] = data[name];
    });
  }
}

/** A new place is a new order, with the defaults of `setGoal`. */
function startGoal(crowd: CrowdState, id: number, data?: { x?: number; y?: number }): void {
  const { Goal, Radius } = crowd.components;
  if (data?.x === undefined && data?.y === undefined) return;
  Goal.z[id] = NaN;
  Goal.arriveRadius[id] = Radius.value[id];
  if (crowd.agents.mode[id] > Mode.Absent) setLeader(crowd, id, 0);
}
