import { Has } from '../../components/agent-table.js';
import type { CrowdState } from '../../components/world.js';
import { nearestFit } from '../../geometry/paths/nearest-fit.js';
import { createRouteSearch } from '../../geometry/paths/route-search.js';
import { distanceBetween, pointBetween } from '../../geometry/primitives/between.js';
import { isCoordinate } from '../../geometry/primitives/checks.js';
import type { Point } from '../../geometry/primitives/point.js';
import { nearestShare } from '../../geometry/primitives/segment.js';
import { rowOf } from '../../kernel/mover.js';
import { placeAgent, setElevation } from '../../systems/planner/footing.js';
import { createRequest, fillRequest } from '../../systems/planner/search/request.js';
import type { Border } from './borders.js';
import type { Change } from './compare.js';
import { canWalk, measureWalk } from './walks.js';

/** Each try costs a search. */
const MAX_TRIES = 64;
/** An agent may rest a little way into a wall, and a walk this much longer than a straight line is as good as one. */
const SLACK = 0.01;
/** How many radii of old floor are needed beyond a new border, for a disc to stand there clear of where that ends. */
const MARGIN_RADII = 4;

interface Refuge {
  readonly place: Required<Point>;
  /** How far the agent would have had to walk there on the old floor, or Infinity if it could not have. */
  readonly walk: number;
  /** Whether it could have, and can go on from there to any goal that it has. */
  readonly leadsOn: boolean;
}

/**
 * Moves an agent out from under an obstacle, to the free place that it could have walked to soonest on the old floor:
 * the nearest of all may lie behind a wall that the obstacle stands against. A place from which it can reach its goal
 * comes before any other. With none that it could have walked to, it takes the nearest.
 */
export function evictAgent(crowd: CrowdState, id: number, change: Change): void {
  const { mesh } = crowd;
  const request = fillRequest(crowd, id, createRequest());
  const start = { x: request.startX, y: request.startY, z: request.startZ || 0 };
  const walker = { ...request, radius: (1 - SLACK) * request.radius };
  const oldFloor = createRouteSearch(change.oldFloor(MARGIN_RADII * request.radius));
  const fitNear = ({ x, y, z }: Point) => {
    const place = { ...start };
    return nearestFit(mesh, { ...request, startX: x, startY: y, startZ: z ?? start.z, startTriangle: -1 }, place)
      ? place
      : null;
  };
  const wanted = goalOf(crowd, id);
  const goal = wanted && fitNear(wanted);
  const refugeNear = (point: Point): Refuge => {
    const place = fitNear(point);
    const walk = place ? measureWalk(oldFloor, walker, place) : Infinity;
    if (!place || walk === Infinity) return { place: start, walk, leadsOn: false };
    return { place, walk, leadsOn: !goal || canWalk(mesh, walker, place, goal) };
  };

  let best = refugeNear(start);
  if (!best.leadsOn || best.walk > (1 + SLACK) * distanceBetween(start, best.place)) {
    for (const { nearest, inset, distance } of exitsFrom(start, request.radius, change.added.borders)) {
      if (best.leadsOn && distance >= best.walk + request.radius) break;
      const first = refugeNear(nearest);
      const refuge = first.walk < Infinity ? first : refugeNear(inset);
      if (refuge.leadsOn === best.leadsOn ? refuge.walk < best.walk : refuge.leadsOn) best = refuge;
    }
  }
  rowOf(crowd.mover, id).x = best.place.x;
  rowOf(crowd.mover, id).y = best.place.y;
  setElevation(crowd, id, best.place.z);
  placeAgent(crowd, id);
}

/** From the component, since an order given since the last tick counts too. */
function goalOf({ agents, components: { Goal } }: CrowdState, id: number): Point | null {
  const goal = { x: Goal.x[id], y: Goal.y[id], z: Goal.z[id] };
  return agents.has[id] & Has.Goal && isCoordinate(goal.x) && isCoordinate(goal.y) ? goal : null;
}

/**
 * Any way out crosses a new border. This gives two points just past each, on the floor's side: the nearest, and one kept
 * from the border's ends, which may lie on an old wall. The nearest borders come first.
 */
function exitsFrom(start: Point, radius: number, added: readonly Border[]) {
  const exits = added.map(({ from, to }) => {
    const scale = radius / distanceBetween(from, to);
    const margin = Math.min(0.5, scale);
    const share = nearestShare(start.x, start.y, from.x, from.y, to.x, to.y);
    const pastBorder = (along: number) => {
      const { x, y } = pointBetween(from, to, along);
      return { x: x - (to.y - from.y) * scale * SLACK, y: y + (to.x - from.x) * scale * SLACK };
    };
    const inset = pastBorder(Math.min(1 - margin, Math.max(margin, share)));
    const nearest = share > 0 && share < 1 ? pastBorder(share) : inset;
    return { nearest, inset, distance: distanceBetween(start, nearest) };
  });
  return exits.sort((one, other) => one.distance - other.distance).slice(0, MAX_TRIES);
}
