// Who may find a better way after a change of mesh, judged without a search.
import { Ending } from '../../components/agent-table.js';
import { hasCorridor } from '../../components/corridor-pool.js';
import { takenOf } from '../../components/mirror.js';
import type { CrowdState } from '../../components/world.js';
import { groupOf } from '../../geometry/navmesh/graph/groups.js';
import { locate } from '../../geometry/navmesh/locate.js';
import type { NavMesh } from '../../geometry/navmesh/mesh.js';
import { wholeGraphOf } from '../../geometry/paths/graphs.js';
import { pointBetween } from '../../geometry/primitives/between.js';
import type { Box } from '../../geometry/primitives/point.js';
import { rowOf } from '../../kernel/mover.js';
import { remainingLength } from '../../systems/planner/corridor.js';
import { stateOfAgent } from '../../systems/planner/modes.js';
import { type Border, type BorderIndex, bordersNear, distanceToBox, WALL } from './borders.js';
import type { Change } from './compare.js';
import { isSameLink, isUsable } from './corridor-check.js';

/** A way must promise to be this much shorter to be worth a search. */
const WORTH_A_SEARCH = 0.99;
/** Each agent is tested against every box. */
const MAX_BOXES = 8;
/** A share of a border's length: well above rounding, and well below any gap that an agent could use. */
const HAIR = 1e-5;

export interface Gains {
  /** Round the walls that gave way to floor. */
  readonly openings: readonly Box[];
  /** Whether a point could walk from a triangle of the new mesh to any of those openings. */
  reachesOpening(tri: number): boolean;
  /** Round the openings, and round every border between area types that came or went. */
  readonly repriced: readonly Box[];
  readonly hasBetterLinks: boolean;
  /** Cost profile -> its highest finite price over its lowest: how much longer a cheaper way can be. */
  readonly spreads: readonly number[];
}

export function findGains({ mesh, profiles }: CrowdState, { oldLinks, added, removed }: Change): Gains {
  const opened: number[] = [];
  const openings = removed.filter((border) => {
    const triangles = border.beyond === WALL ? findFloorAlong(mesh, added, border) : [];
    opened.push(...triangles);
    return triangles.length > 0;
  });
  const areaBorders = removed.concat(added.borders).filter(({ beyond }) => beyond !== WALL);
  const isBetter = (cost: number, link: number) =>
    isUsable(mesh.links, link) && !(isSameLink(oldLinks, mesh.links, link) && cost >= oldLinks.costs[link]);
  let openedRegions: Set<number> | undefined;
  return {
    openings: cluster(openings),
    reachesOpening(tri) {
      openedRegions ??= new Set(opened.map((each) => regionOf(mesh, each)));
      return openedRegions.has(regionOf(mesh, tri));
    },
    repriced: cluster(openings.concat(areaBorders)),
    hasBetterLinks: mesh.links.costs.some(isBetter),
    spreads: profiles.list.map(({ costs }) =>
      costs ? Math.max(1, ...costs.filter(Number.isFinite)) / Math.min(1, ...costs) : 1,
    ),
  };
}

/** Unlike a live mesh's `regions`, this is not counted anew after each edit. */
function regionOf(mesh: NavMesh, tri: number): number {
  const { groups, homes } = wholeGraphOf(mesh);
  return groupOf(groups, homes[tri], { widthSq: 0 });
}

/**
 * Triangles that lie where a wall was. There are none if it was buried in a thicker one; if only part of it was, a new
 * wall crosses it, and has the floor on its left.
 */
function findFloorAlong(mesh: NavMesh, added: BorderIndex, wall: Border): number[] {
  const at = (share: number) => pointBetween(wall.from, wall.to, share);
  const beside = bordersNear(added, at(HAIR), at(1 - HAIR), 0).map(({ from, to }) => {
    const { x, y } = pointBetween(from, to, 0.5);
    return { x: x - HAIR * (to.y - from.y), y: y + HAIR * (to.x - from.x) };
  });
  return [at(0.5), ...beside].map((point) => locate(mesh, point)).filter((tri) => tri >= 0);
}

/** A few boxes that hold all of the borders, so that two far changes do not seem to cover what lies between them. */
function cluster(borders: readonly Border[]): Box[] {
  const boxes: Box[] = [];
  for (const { from, to } of borders) {
    const gaps = boxes.map((box) => distanceToBox(box, from.x, from.y));
    const gap = Math.min(...gaps);
    const isApart = gap > 2 * (Math.abs(to.x - from.x) + Math.abs(to.y - from.y)) && boxes.length < MAX_BOXES;
    if (isApart) boxes.push({ minX: from.x, minY: from.y, maxX: from.x, maxY: from.y });
    const box = boxes[isApart ? boxes.length - 1 : gaps.indexOf(gap)];
    box.minX = Math.min(box.minX, from.x, to.x);
    box.minY = Math.min(box.minY, from.y, to.y);
    box.maxX = Math.max(box.maxX, from.x, to.x);
    box.maxY = Math.max(box.maxY, from.y, to.y);
  }
  return boxes;
}

/** For an agent that has a goal. */
export function mayGain(crowd: CrowdState, id: number, gains: Gains, isUnderWay: boolean): boolean {
  const { agents, corridors, mesh } = crowd;
  const { profile, goalX, goalY } = takenOf(crowd);
  const { x, y, radius, triangle } = rowOf(crowd.mover, id);
  const isPlain = crowd.profiles.list[profile[id]].costs === null;
  const fallsShort = agents.ending[id] !== Ending.AtGoal;
  const boxes = isPlain ? gains.openings : gains.repriced;
  if (gains.hasBetterLinks) return isUnderWay || fallsShort;
  if (boxes.length === 0) return false;
  if (stateOfAgent(crowd, id) === 'blocked') {
    const isWalledIn = isPlain && mesh.links.count === 0 && triangle >= 0;
    return !isWalledIn || gains.reachesOpening(triangle);
  }
  if (!hasCorridor(agents, id) || (!isUnderWay && !fallsShort)) return false;

  const endX = corridors.x[agents.end[id] - 1];
  const endY = corridors.y[agents.end[id] - 1];
  // One that stops short of a goal in a wall can go further once that wall is gone.
  const shortfall = Math.abs(goalX[id] - endX) + Math.abs(goalY[id] - endY) + radius;
  let shortest = Infinity;
  for (const box of boxes) {
    const there = distanceToBox(box, x, y);
    const onward = distanceToBox(box, endX, endY);
    if (fallsShort && onward <= 2 * shortfall) return true;
    // A link may stand in for either half of the way.
    shortest = Math.min(shortest, mesh.links.count > 0 ? Math.min(there, onward) : there + onward);
  }
  return isUnderWay && shortest < WORTH_A_SEARCH * gains.spreads[profile[id]] * remainingLength(crowd, id);
}
