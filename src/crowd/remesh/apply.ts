// What any change of the floor does to the agents, be it another mesh or an edit to a live one.
import type { CrowdState } from '../../components/world.js';
import { followsCorridor } from '../../systems/planner/corridor.js';
import { rerouteFromHere } from '../../systems/planner/goals.js';
import { hasGoal } from '../../systems/planner/modes.js';
import { requestBetterRoute } from '../../systems/planner/search/queue.js';
import { interruptSearches } from '../../systems/planner/search/serve.js';
import { listAgents } from '../../systems/sync/membership.js';
import type { Change } from './compare.js';
import { isCorridorBroken, isSameLink, isUsable } from './corridor-check.js';
import { Footing, regainFooting } from './footing.js';
import { findGains, mayGain } from './gains.js';
import { listHopeful, listPassing } from './shortlists.js';

/** What a change of mesh did to the crowd. */
export interface MeshSwap {
  /** Agents whose corridor the change broke. They wait for a new one. */
  rerouted: number;
  /** Agents that no longer fitted where they stood, and were moved. */
  displaced: number;
}

/** The mover must have the new floor, and every agent but the `unsettled` a triangle of it. */
export function applyChange(crowd: CrowdState, change: Change, unsettled: readonly number[]): MeshSwap {
  return interruptSearches(crowd, () => moveAgents(crowd, change, unsettled));
}

function moveAgents(crowd: CrowdState, change: Change, unsettled: readonly number[]): MeshSwap {
  const swap = { rerouted: 0, displaced: 0 };
  for (const id of unsettled) {
    const wasUnderWay = followsCorridor(crowd, id);
    const outcome = regainFooting(crowd, id, change);
    if (outcome === Footing.Kept) continue;
    if (outcome === Footing.Displaced) swap.displaced++;
    if (!wasUnderWay || !hasGoal(crowd, id)) continue;
    rerouteFromHere(crowd, id);
    swap.rerouted++;
  }
  // Those who cannot walk on join the queue ahead of those who only hope for a better way.
  swap.rerouted += rerouteBroken(crowd, change);
  requestBetterWays(crowd, change);
  return swap;
}

function rerouteBroken(crowd: CrowdState, { added, oldLinks }: Change): number {
  const isLost = (_: number, link: number) => isUsable(oldLinks, link) && !isSameLink(oldLinks, crowd.mesh.links, link);
  const hasLostLinks = oldLinks.costs.some(isLost);
  if (added.borders.length === 0 && !hasLostLinks) return 0;
  let broken = 0;
  for (const id of hasLostLinks ? listAgents(crowd) : listPassing(crowd, added.bounds)) {
    if (!followsCorridor(crowd, id) || !isCorridorBroken(crowd, id, added, oldLinks)) continue;
    rerouteFromHere(crowd, id);
    broken++;
  }
  return broken;
}

function requestBetterWays(crowd: CrowdState, change: Change): void {
  const gains = findGains(crowd, change);
  if (gains.repriced.length === 0 && !gains.hasBetterLinks) return;
  // With links, a way through the change can be shorter than it looks.
  const ids = crowd.mesh.links.count > 0 ? listAgents(crowd) : listHopeful(crowd, change.all.bounds, gains.spreads);
  for (const id of ids) {
    if (hasGoal(crowd, id) && mayGain(crowd, id, gains, followsCorridor(crowd, id))) requestBetterRoute(crowd, id);
  }
}
