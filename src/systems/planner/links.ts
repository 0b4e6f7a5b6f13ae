// Crossing an off-mesh link. Meanwhile the agent is off the floor: it avoids nobody, and nobody avoids it.
import { type Crossing, Mode } from '../../components/agent-table.js';
import { hasCorridor, linkAt } from '../../components/corridor-pool.js';
import { accept, takenOf } from '../../components/mirror.js';
import type { CrowdState } from '../../components/world.js';
import { distanceBetween } from '../../geometry/primitives/between.js';
import { Written } from '../../kernel/constants.js';
import { rowOf } from '../../kernel/mover.js';
import { canPass } from '../traffic/bodies.js';
import { findLanding } from '../traffic/landing.js';
import { publishCorridor, startCorridor } from './corridor.js';
import { OFF_MESH, placeAgent, publishPosition, setElevation, standOn } from './footing.js';
import { abandonOrder, rerouteFromHere } from './goals.js';
import { enterMode, hasGoal, isUnderWay, leaveLink } from './modes.js';
import { cancelRoute, isAwaitingRoute } from './search/queue.js';
import { stop } from './standing.js';

/** Agents set out along a link this many times their two radii apart. */
const HEADWAY = 1.25;

/** Whether the last to take the link ahead of the agent is well on its way. The game spaces those that it animates. */
export function isLinkFree(crowd: CrowdState, id: number): boolean {
  const { agents, corridors, crossings, mesh } = crowd;
  if (agents.manualLinks[id]) return true;
  const { radius } = takenOf(crowd);
  const start = agents.next[id];
  for (const [other, { link, fromX, fromY, costLeft }] of crossings) {
    const isAhead = link === linkAt(corridors, start) && fromX === corridors.x[start] && fromY === corridors.y[start];
    if (!isAhead || agents.manualLinks[other] || canPass(crowd, id, other, 0)) continue;
    if (costLeft === 0 || mesh.links.costs[link] - costLeft < HEADWAY * (radius[id] + radius[other])) return false;
  }
  return true;
}

export function startLink(crowd: CrowdState, id: number): void {
  const { agents, corridors } = crowd;
  const { Velocity } = crowd.components;
  const row = rowOf(crowd.mover, id);
  const pointAt = (at: number) => ({ x: corridors.x[at], y: corridors.y[at], z: corridors.z[at] });
  const start = agents.next[id]++;
  const link = linkAt(corridors, start);
  // A search from this side is of no use, but the need for one is kept until it lands.
  const needsRoute = isAwaitingRoute(crowd, id);
  cancelRoute(crowd, id);
  agents.queued[id] = needsRoute ? 1 : 0;
  const costLeft = crowd.mesh.links.costs[link] || 0;
  const { x: fromX, y: fromY, z: fromZ } = pointAt(start);
  crowd.crossings.set(id, { link, fromX, fromY, fromZ, ...pointAt(start + 1), costLeft, mode: agents.mode[id] });
  crowd.pushes.delete(id);
  enterMode(crowd, id, Mode.Crossing);
  standOn(crowd, id, OFF_MESH);
  Velocity.x[id] = Velocity.y[id] = row.velocityX = row.velocityY = row.pushX = row.pushY = row.reviewIn = 0;
  row.alarm = Infinity;
  accept(crowd, id, Written.Velocity);
  publishCorridor(crowd, id);
  crowd.outbox.events.push([
    'linkStarted',
    { eid: agents.eid[id], link, from: pointAt(start), to: pointAt(start + 1) },
  ]);
}

export function crossLinks(crowd: CrowdState): void {
  if (crowd.crossings.size === 0) return;
  for (const [id, crossing] of [...crowd.crossings].sort(([one], [other]) => one - other)) {
    if (!crowd.agents.manualLinks[id]) advance(crowd, id, crossing);
  }
}

function advance(crowd: CrowdState, id: number, crossing: Crossing): void {
  const { maxSpeed, elevation } = takenOf(crowd);
  const row = rowOf(crowd.mover, id);
  const stride = maxSpeed[id] * crowd.dt;
  if (crossing.costLeft <= stride) {
    const place = findLanding(crowd, id, crossing);
    // With no room at all it waits where it is.
    crossing.costLeft = place ? distanceBetween(place, crossing) : 0;
    if (!place) return;
    Object.assign(crossing, place);
    if (crossing.costLeft <= stride) {
      land(crowd, id, crossing);
      return;
    }
  }
  const share = stride / crossing.costLeft;
  crossing.costLeft -= stride;
  row.x += (crossing.x - row.x) * share;
  row.y += (crossing.y - row.y) * share;
  setElevation(crowd, id, elevation[id] + (crossing.z - elevation[id]) * share);
  publishPosition(crowd, id);
}

/** Puts the agent down at the far end, to carry on with whatever orders it has by now. */
export function land(crowd: CrowdState, id: number, { link, x, y, z }: Crossing): void {
  const { agents } = crowd;
  const row = rowOf(crowd.mover, id);
  leaveLink(crowd, id);
  row.x = x;
  row.y = y;
  setElevation(crowd, id, z);
  placeAgent(crowd, id);
  publishPosition(crowd, id);
  crowd.outbox.events.push(['linkFinished', { eid: agents.eid[id], link }]);
  if (hasGoal(crowd, id) && (agents.queued[id] || !hasCorridor(agents, id))) rerouteFromHere(crowd, id);
  else if (isUnderWay(crowd, id)) startCorridor(crowd, id);
  else if (agents.mode[id] === Mode.Idle) stop(crowd, id, Mode.Idle);
}

/** Puts the agent down where it set out. Its corridor is then of no use. */
export function turnBack(crowd: CrowdState, id: number, { fromX, fromY, fromZ }: Crossing): void {
  const start = { x: fromX, y: fromY, z: fromZ };
  const { x, y, z } = findLanding(crowd, id, start) ?? start;
  const row = rowOf(crowd.mover, id);
  leaveLink(crowd, id);
  row.x = x;
  row.y = y;
  setElevation(crowd, id, z);
  placeAgent(crowd, id);
  publishPosition(crowd, id);
  abandonOrder(crowd, id);
}
