// Keeps each follower's `Goal` on its leader.
import { hasComponent } from 'bitecs';
import { isAdmitted } from '../../components/agent-table.js';
import { idOf } from '../../components/entities.js';
import { takenOf } from '../../components/mirror.js';
import type { CrowdState } from '../../components/world.js';
import { MAX_MAGNITUDE } from '../../geometry/primitives/checks.js';
import { Written } from '../../kernel/constants.js';
import { applyBody } from './body.js';

/** In place of a leader's id, from when it is removed until the next tick says so. */
export const LOST = -1;

/** `leader` is an entity, or 0 for nobody. */
export function setLeader(crowd: CrowdState, id: number, leader: number): void {
  const { followers, agents } = crowd;
  const before = agents.leaderEid[id];
  takenOf(crowd).leader[id] = idOf(crowd, leader);
  if (before === leader) return;
  const fellows = followers.get(before);
  if (fellows?.delete(id) && fellows.size === 0) followers.delete(before);
  if (leader !== 0) followers.set(leader, (followers.get(leader) ?? new Set<number>()).add(id));
  agents.leaderEid[id] = leader;
  if (isAdmitted(agents, id)) applyBody(crowd, id);
}

/** For an entity that has lost its `Position`. */
export function loseLeader(crowd: CrowdState, leader: number): void {
  for (const id of crowd.followers.get(leader) ?? []) {
    setLeader(crowd, id, 0);
    takenOf(crowd).leader[id] = LOST;
    crowd.mover.kernel.markWritten(id, Written.Goal);
  }
}

export function trackLeaders(crowd: CrowdState): void {
  const { Position, Elevation, Goal } = crowd.components;
  if (crowd.followers.size === 0) return;
  for (const [leader, ids] of crowd.followers) {
    // A restored crowd may follow what this world never had.
    if (!hasComponent(crowd.world, leader, Position)) loseLeader(crowd, leader);
    const at = idOf(crowd, leader);
    if (!(Math.abs(Position.x[at]) + Math.abs(Position.y[at]) <= MAX_MAGNITUDE)) continue;
    for (const id of ids) {
      // An order looks at its target when it needs to.
      if (crowd.agents.order[id] !== 0) continue;
      Goal.x[id] = Position.x[at];
      Goal.y[id] = Position.y[at];
      Goal.z[id] = Elevation.value[at];
    }
  }
}
