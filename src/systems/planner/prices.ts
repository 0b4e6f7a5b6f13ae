// Keeps an agent on ground that is no costlier than the leg of its route. The mover takes costlier ground for a wall.
import { hasCorridor, sideAt } from '../../components/corridor-pool.js';
import { takenOf } from '../../components/mirror.js';
import { Need } from '../../components/searches.js';
import type { CrowdState } from '../../components/world.js';
import { floodAlong } from '../../geometry/navmesh/flood.js';
import { locateSpot } from '../../geometry/navmesh/locate.js';
import { queryOf } from '../../geometry/paths/queries/query.js';
import { createTangent, solveTangent } from '../../geometry/paths/tangent.js';
import { Bytes, Flag, Rank } from '../../kernel/constants.js';
import { rowOf } from '../../kernel/mover.js';
import { findNeighbours } from '../../kernel/spatial-hash.js';
import { TUNING } from '../../kernel/tuning.js';
import { isAwaitingRoute, requestBetterRoute, requestRoute } from './search/queue.js';
import { isPressingOnWall } from './sight.js';

/** A leg may run along costly ground at exactly the agent's radius. */
const TOUCHING_SHARE = 0.98;
const TRIM_RADII = 0.1;

function rankOf(crowd: CrowdState, id: number, type: number): number {
  const { heap, settings } = crowd.mover;
  return heap.bytes[settings.ranks + takenOf(crowd).profile[id] * Bytes.Ranks + type];
}

/** Tells the mover the costliest ground that the leg to the agent's waypoint pays for. */
export function rankLeg(crowd: CrowdState, id: number): void {
  const { agents } = crowd;
  const row = rowOf(crowd.mover, id);
  const isFirst = agents.next[id] === agents.first[id];
  const isPriced = crowd.profiles.list[takenOf(crowd).profile[id]].isPriced && hasCorridor(agents, id);
  // The border could turn it back to the same waypoint for ever, so it walks the leg from there at any price.
  const isExcused = !isFirst && (row.flags & Flag.TurnedBack) !== 0;
  if (isExcused && row.stall === 0) row.flags &= ~Flag.TurnedBack;
  const shunned = isPriced && !isExcused ? highestRankOnLeg(crowd, id, isFirst) + 1 : 0;
  if (shunned !== row.shunnedRank) row.leeway = 0;
  row.shunnedRank = shunned;
}

/** From where the agent is, as the first leg begins, or else from the waypoint before. */
function highestRankOnLeg(crowd: CrowdState, id: number, isFromHere: boolean): number {
  const { mesh, agents, corridors } = crowd;
  const { x, y, radius } = rowOf(crowd.mover, id);
  const { flood, start, end } = queryOf(mesh);
  const to = agents.next[id];
  const leg = createTangent();
  leg.fromX = isFromHere ? x : corridors.x[to - 1];
  leg.fromY = isFromHere ? y : corridors.y[to - 1];
  leg.fromRadius = isFromHere ? 0 : sideAt(corridors, to - 1) * radius;
  leg.toX = corridors.x[to];
  leg.toY = corridors.y[to];
  leg.toRadius = sideAt(corridors, to) * radius;
  solveTangent(leg);
  // Ground that a leg only meets at an end belongs to the leg before or after.
  const trim = Math.min(TRIM_RADII * radius, leg.length / 4);
  start.x = leg.fromX + leg.fromRadius * leg.dy + trim * leg.dx;
  start.y = leg.fromY - leg.fromRadius * leg.dx + trim * leg.dy;
  start.z = takenOf(crowd).elevation[id];
  end.x = start.x + (leg.length - 2 * trim) * leg.dx;
  end.y = start.y + (leg.length - 2 * trim) * leg.dy;
  if (locateSpot(mesh, start) < 0) return Rank.Highest;

  const highestWithin = (reach: number) => {
    floodAlong(flood, mesh, start, end, reach);
    let highest = 0;
    for (let i = 0; i < flood.count; i++)
      highest = Math.max(highest, rankOf(crowd, id, mesh.areaTypes[flood.triangles[i]]));
    return Math.min(highest, Rank.Highest);
  };
  // Only its centre need be on a road.
  const touched = highestWithin(TOUCHING_SHARE * radius);
  return touched > rankOf(crowd, id, Rank.PlainType) ? touched : highestWithin(0);
}

/** One that has been pushed off its road, or into costly ground, may do better than to head straight on. */
export function reviewGround(crowd: CrowdState, id: number): void {
  const row = rowOf(crowd.mover, id);
  const isAtBorder = row.shunnedRank > 0 && !(row.flags & Flag.Touched) && isPressingOnWall(row);
  if (isAtBorder && row.stall > TUNING.reviewSeconds && hasCorridor(crowd.agents, id)) {
    row.leeway = 0;
    // Its way may fairly graze the border, as where two roads meet in a point. Else it has been jostled behind a corner.
    if (highestRankOnLeg(crowd, id, true) < row.shunnedRank) row.shunnedRank = -row.shunnedRank;
    else if (!isAwaitingRoute(crowd, id)) requestRoute(crowd, id);
  }
  // Among others it was most likely jostled there, and the next try will go differently.
  const turnsBack = isAtBorder && crowd.agents.queued[id] === Need.Route;
  if (turnsBack && findNeighbours(crowd.mover, id) === 0) row.flags |= Flag.TurnedBack;
  const tri = row.shunnedRank > 0 ? crowd.mover.kernel.triangleUnder(row.at) : -1;
  const hasStrayed = tri >= 0 && rankOf(crowd, id, crowd.mesh.areaTypes[tri]) >= row.shunnedRank;
  if (hasStrayed && !isAwaitingRoute(crowd, id)) requestBetterRoute(crowd, id);
}
