// Notices that an agent has been pushed out of sight of its waypoint, and puts it back on its way.
import { type AgentTable, Gait, hasGoal } from '../../components/agent-table.js';
import { Body } from '../../components/body-layout.js';
import type { CrowdState } from '../../components/world.js';
import { createSpot } from '../../geometry/navmesh/spot.js';
import { setHeight } from '../../geometry/navmesh/triangle.js';
import { touchGround, walkTo } from '../ground/walk.js';
import { aimAt, hasPassed } from './aim.js';
import { halt } from './goals.js';
import { requestRoute } from './queue.js';

/** The timer runs this much faster for an agent that is walking into a wall. */
const WALL_HASTE = 6;
/** A thin ray fits through gaps that the disc does not, so a stall this long at a wall counts as losing sight. */
const WALL_STALL_SECONDS = 1;
/** The ray stops short by this share, as a waypoint may lie exactly on an edge. */
const RAY_SHARE = 0.999;

const rayEnd = /* @__PURE__ */ createSpot();

/** About a second, spread by id so that the checks do not fall in one tick. */
export function restartSightTimer(agents: AgentTable, id: number): void {
  agents.timer[id] = 0.5 + (id % 32) / 32;
}

/** Counts down, and checks when the time is up. The aim must be on the agent's waypoint, and is left on it. */
export function keepWaypointInSight(crowd: CrowdState, id: number): void {
  const { agents } = crowd;
  const isAtWall =
    facesWall(crowd, id) && crowd.bodies.floats[id * Body.Words + Body.Walls + 2] < 0.1 * agents.radius[id];
  agents.timer[id] -= isAtWall ? WALL_HASTE * crowd.dt : crowd.dt;
  if (agents.timer[id] > 0) return;
  restartSightTimer(agents, id);
  if ((isAtWall && agents.stall[id] > WALL_STALL_SECONDS) || !seesAim(crowd, id)) findWayBack(crowd, id);
}

/** Whether the aim leads into the nearest wall. */
export function facesWall({ bodies: { floats, ints }, scratch }: CrowdState, id: number): boolean {
  const nearest = id * Body.Words + Body.Walls;
  return (
    ints[id * Body.Words + Body.WallCount] > 0 &&
    floats[nearest] * scratch.aimX + floats[nearest + 1] * scratch.aimY > 0.3
  );
}

/** Whether the floor leads straight along the aim, to the height of `waypoint`: by default the agent's present one. */
export function seesAim(crowd: CrowdState, id: number, waypoint?: number): boolean {
  const { agents, scratch, mesh } = crowd;
  const { offset, cursor, length } = crowd.components.Corridor;
  touchGround(crowd, id);
  rayEnd.x = scratch.toX = agents.x[id] + scratch.aimX * scratch.aimDistance * RAY_SHARE;
  rayEnd.y = scratch.toY = agents.y[id] + scratch.aimY * scratch.aimDistance * RAY_SHARE;
  rayEnd.triangle = walkTo(crowd, id);
  if (rayEnd.triangle < 0 || mesh.heights === null || length[id] === 0) return rayEnd.triangle >= 0;
  setHeight(mesh, rayEnd);
  return Math.abs(rayEnd.z - crowd.corridors.z[waypoint ?? offset[id] + cursor[id]]) <= 2 * agents.radius[id];
}

function liesAhead({ agents, corridors, scratch }: CrowdState, id: number, waypoint: number): boolean {
  return (
    (corridors.x[waypoint] - agents.x[id]) * scratch.aimX + (corridors.y[waypoint] - agents.y[id]) * scratch.aimY > 0
  );
}

function findWayBack(crowd: CrowdState, id: number): void {
  const { agents, corridors } = crowd;
  const { offset, cursor } = crowd.components.Corridor;
  if (!hasGoal(agents, id)) {
    halt(crowd, id);
    return;
  }
  // Most often it was only pushed back round the last corner, which then lies ahead of it again.
  const previous = offset[id] + cursor[id] - 1;
  const canBackUp = agents.gait[id] === Gait.Walk && cursor[id] > 0 && corridors.side[previous] !== 0;
  const backsUp = canBackUp && liesAhead(crowd, id, previous) && !hasPassed(crowd, id, previous);
  if (backsUp) cursor[id]--;
  aimAt(crowd, id, offset[id] + cursor[id]);
  if (!(backsUp && seesAim(crowd, id)) && crowd.planner.current !== id) requestRoute(crowd, id);
}
