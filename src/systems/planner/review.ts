// The planner looks only at the agents that the mover lists: at a waypoint, near the goal, stalled or displaced.
import { Mode } from '../../components/agent-table.js';
import { hasCorridor, linkAt } from '../../components/corridor-pool.js';
import type { CrowdState } from '../../components/world.js';
import { Flag, Limit } from '../../kernel/constants.js';
import { chunkCountOf, rowOf, tallyOf } from '../../kernel/mover.js';
import { TUNING } from '../../kernel/tuning.js';
import { leisureOf, summon } from '../traffic/agenda.js';
import { reviewAside } from '../traffic/asides.js';
import { isAtStop, noteArrival, setAlarm, settle } from './arrival.js';
import { followTerrain, profileOf } from './body.js';
import { distanceToWaypoint, headForWaypoint, passWaypoints } from './corridor.js';
import { isCrowdedOut } from './crowding.js';
import { placeAgent } from './footing.js';
import { driftOf, isDriftTooFar, reachForGoal } from './goals.js';
import { isLinkFree, startLink } from './links.js';
import { hasGoal, isUnderWay } from './modes.js';
import { reviewGround } from './prices.js';
import { isAwaitingRoute, requestRoute } from './search/queue.js';
import { hasLostSight } from './sight.js';
import { reviewStander, stop } from './standing.js';
import { spreadOut } from './wide-goals.js';

/** An agent that is only stalled is looked at this many times less often than one among its group. */
const STALLED_PERIODS = 3;

export function reviewListed(crowd: CrowdState): void {
  const { mover, stats } = crowd;
  const { heap, settings } = mover;
  const list = settings.listed >> 2;
  let count = 0;
  stats.stuck = 0;
  for (let chunk = 0; chunk < chunkCountOf(mover); chunk++) {
    const { listed, stuck } = tallyOf(mover, chunk);
    for (let i = 0; i < listed; i++) heap.ints[list + count++] = heap.ints[list + chunk * Limit.Chunk + i];
    stats.stuck += stuck;
  }
  // In order of id, since the order of the rows must not matter.
  if (count > 1) heap.ints.subarray(list, list + count).sort();
  for (let i = 0; i < count; i++) review(crowd, heap.ints[list + i]);
}

function review(crowd: CrowdState, id: number): void {
  const row = rowOf(crowd.mover, id);
  const isTimely = row.reviewIn < 0;
  if (isTimely) row.reviewIn = TUNING.reviewSeconds * (row.flags & Flag.Watched ? 1 : STALLED_PERIODS * leisureOf(row));
  // Only rounding can take the floor from under it.
  if (row.flags & Flag.Mobile && row.triangle < 0) placeAgent(crowd, id);
  if (!(row.flags & Flag.Mobile)) return;
  if (isTimely && profileOf(crowd, id).speeds !== null) followTerrain(crowd, id);
  const aside = crowd.traffic.asides.get(id);
  if (aside) reviewAside(crowd, id, aside);
  else if (isUnderWay(crowd, id)) reviewWalker(crowd, id, isTimely);
  else if (crowd.agents.mode[id] === Mode.Holding) stop(crowd, id, Mode.Holding);
  else if (crowd.agents.mode[id] !== Mode.Steered) reviewStander(crowd, id);
}

function reviewWalker(crowd: CrowdState, id: number, isTimely: boolean): void {
  const { agents, corridors } = crowd;
  const row = rowOf(crowd.mover, id);
  passWaypoints(crowd, id);
  const isAtLink = hasCorridor(agents, id) && linkAt(corridors, agents.next[id]) >= 0;
  if (isAtLink && distanceToWaypoint(row) <= row.radius * (1 + row.stall) && isLinkFree(crowd, id)) {
    startLink(crowd, id);
    return;
  }
  if (hasGoal(crowd, id) && driftOf(crowd, id) > 0) {
    if (reachForGoal(crowd, id)) headForWaypoint(crowd, id);
    if (isDriftTooFar(crowd, id)) requestRoute(crowd, id);
  }
  spreadOut(crowd, id);
  noteArrival(crowd, id);
  if (isAtStop(crowd, id) || (isTimely && isCrowdedOut(crowd, id))) {
    settle(crowd, id);
    return;
  }
  if (isTimely && row.stall > TUNING.reviewSeconds) summon(crowd, id);
  if (isTimely && hasLostSight(crowd, id)) {
    if (!hasGoal(crowd, id)) {
      stop(crowd, id, Mode.Idle);
      return;
    }
    if (!isAwaitingRoute(crowd, id)) requestRoute(crowd, id);
  }
  if (isTimely && hasGoal(crowd, id)) reviewGround(crowd, id);
  setAlarm(crowd, id);
}
