import { createOrder, OrderKind } from '../components/orders.js';
import { type CrowdState, type CrowdWorld, stateOf } from '../components/world.js';
import { locate } from '../geometry/navmesh/locate.js';
import type { NavMesh } from '../geometry/navmesh/mesh.js';
import { findPath, isReachable } from '../geometry/paths/find-path.js';
import { hasLineOfSight } from '../geometry/paths/queries/line-of-sight.js';
import { raycast } from '../geometry/paths/queries/raycast.js';
import { distanceBetween } from '../geometry/primitives/between.js';
import { checkArray, checkObject, checkPoint, refuse } from '../geometry/primitives/checks.js';
import { findLast } from '../geometry/primitives/lists.js';
import type { Point } from '../geometry/primitives/point.js';
import { profileOf } from '../systems/planner/body.js';
import { FORMING_UP, reviewMarch } from '../systems/planner/orders/march.js';
import { fitPlaces } from './fit-places.js';
import { FILE_SPACING, formRanks, type Member, meanOf, turnTo, untangle } from './formations.js';
import { giveOrder } from './give-order.js';
import { changeableAgentId } from './lookup.js';
import { setGoal } from './orders.js';

/** Options of {@link moveGroup}. */
export interface GroupOptions {
  /**
   * `'keep'` is their present shape, the default if they stand close; otherwise it is `'block'`. Offsets from the goal,
   * one or more for each member, are in the map's axes; with `facing`, their x axis is turned that way.
   */
  formation?: 'keep' | 'block' | 'line' | readonly Point[];
  /** The direction in which the front and each `Heading` point at the goal. Default: the way that they come. */
  facing?: Point;
}

/** They stand close if all are within this many times the radius of a circle that holds their places in a block. */
const CLOSE = 2.5;
/** The route keeps at most this many radii further from walls, to leave room for the flanks. */
const MAX_MARGIN = 16;

/**
 * Marches agents to places round a goal, by one route and at the speed of the slowest. Each ends in `arrived` or
 * `blocked`. The route is searched for in this call.
 * @throws NavError `INVALID_ARGUMENT`; `INVALID_STATE` if an entity is no agent. Then nobody gets the order.
 */
export function moveGroup(world: CrowdWorld, eids: ArrayLike<number>, goal: Point, options: GroupOptions = {}): void {
  const crowd = stateOf(world);
  if (!ArrayBuffer.isView(eids)) checkArray(eids, 'eids');
  const ids = [...new Set(Array.from(eids as ArrayLike<number>, (eid) => changeableAgentId(crowd, eid)))].sort(
    (a, b) => a - b,
  );
  checkPoint(goal, 'goal');
  checkOptions(options, ids.length);
  if (ids.length === 0) return;
  const members = ids.map((id) => memberOf(crowd, id));
  const middle = meanOf(members);
  const close =
    CLOSE * FILE_SPACING * Math.sqrt(members.reduce((sum, { radius }) => sum + radius * radius, 0) / Math.PI);
  const guide = members.reduce((a, b) => (distanceBetween(b, middle) < distanceBetween(a, middle) ? b : a));
  const radius = members.reduce((most, member) => Math.max(most, member.radius), 0);
  const costs = profileOf(crowd, ids[members.indexOf(guide)]).costs ?? undefined;
  const start = distanceBetween(guide, middle) < close && raycast(crowd.mesh, guide, middle, { radius }).point;
  const margin = Math.min(close / CLOSE, MAX_MARGIN * radius);
  const path = findPath(crowd.mesh, start || guide, goal, { radius, costs, margin });
  const route = path.points.map(({ x, y, z }) => ({ x, y, z: z ?? 0 }));
  const end = route.at(-1) ?? goal;

  const isClose = members.every((member) => distanceBetween(member, middle) <= close);
  const { formation = isClose && !options.facing ? 'keep' : 'block' } = options;
  const comesFrom = findLast(route, (point) => distanceBetween(point, end) > margin) ?? middle;
  const course = unit({ x: end.x - comesFrom.x, y: end.y - comesFrom.y });
  const facing = options.facing && unit(options.facing);
  const offsets = offsetsOf(members, formation, facing, course);
  const places = fitPlaces(crowd.mesh, end, offsets, members);
  if (formation !== 'keep' || options.facing) untangle(members, places);

  const range = places.reduce((most, place) => Math.max(most, distanceBetween(place, end)), close);
  const pace = ids.reduce((least, id) => Math.min(least, crowd.components.MaxSpeed.value[id] || Infinity), Infinity);
  if (path.status !== 'found' && isCutOff(crowd.mesh, end, goal, radius, range)) {
    splitGroup(world, ids, goal, options);
    return;
  }
  const canMarch = route.length > 1 && pace < Infinity && path.points.every(({ link }) => link === undefined);
  const together = { pace, speedLimit: pace, points: route };
  const alone = { pace: Infinity, progress: FORMING_UP, points: [{ x: end.x, y: end.y, z: end.z ?? 0 }] };
  ids.forEach((id, i) => {
    // One that is far from the rest, or must queue for a link, goes by itself.
    const goesAlone = !canMarch || distanceBetween(members[i], middle) > 2 * range;
    const order = Object.assign(createOrder(OrderKind.March, end), { range }, goesAlone ? alone : together);
    if (facing) [order.facingX, order.facingY] = [facing.x, facing.y];
    giveOrder(crowd, id, order, reviewMarch, 0, places[i]);
  });
}

/** A route may end a little short of a goal that is beside a wall, and within `range` of one that is inside it. */
function isCutOff(mesh: NavMesh, end: Point, goal: Point, radius: number, range: number): boolean {
  if (locate(mesh, goal) < 0) return distanceBetween(end, goal) > range;
  return distanceBetween(end, goal) > 2 * radius || !hasLineOfSight(mesh, end, goal);
}

/** Those that can get to the goal march without the rest, who each find out for themselves. */
function splitGroup(world: CrowdWorld, ids: readonly number[], goal: Point, options: GroupOptions): void {
  const crowd = stateOf(world);
  const able: number[] = [];
  for (const id of ids) {
    const member = memberOf(crowd, id);
    const costs = profileOf(crowd, id).costs ?? undefined;
    const eid = crowd.agents.eid[id];
    if (isReachable(crowd.mesh, member, goal, { radius: member.radius, costs })) able.push(eid);
    setGoal(world, eid, { x: goal.x, y: goal.y, z: goal.z, renew: true });
  }
  if (able.length < ids.length) moveGroup(world, able, goal, options);
}

function checkOptions(options: GroupOptions, count: number): void {
  checkObject(options, 'options');
  const { formation, facing } = options;
  if (facing !== undefined) checkPoint(facing, 'options.facing');
  if (facing?.x === 0 && facing.y === 0) refuse('options.facing', facing, 'a direction, not (0, 0)');
  if (formation === undefined || formation === 'keep' || formation === 'block' || formation === 'line') return;
  if (!Array.isArray(formation) || formation.length < count) {
    refuse('options.formation', formation, `'keep', 'block', 'line' or at least ${count} offsets`);
  }
  for (let i = 0; i < formation.length; i++) checkPoint(formation[i], `options.formation[${i}]`);
}

function memberOf({ components: { Position, Elevation, Radius } }: CrowdState, id: number): Member {
  return { x: Position.x[id], y: Position.y[id], z: Elevation.value[id] || 0, radius: Radius.value[id] };
}

function unit({ x, y }: Point): Point {
  const length = Math.sqrt(x * x + y * y);
  return length > 0 ? { x: x / length, y: y / length } : { x: 1, y: 0 };
}

function offsetsOf(
  members: readonly Member[],
  formation: NonNullable<GroupOptions['formation']>,
  facing: Point | undefined,
  course: Point,
): Point[] {
  if (formation === 'line') return formRanks(members, members.length, facing ?? course);
  if (formation === 'block') return formRanks(members, Math.ceil(Math.sqrt(members.length)), facing ?? course);
  if (formation !== 'keep') return members.map((_, i) => (facing ? turnTo(facing, formation[i]) : formation[i]));
  const middle = meanOf(members);
  // The side that leads on the way is the front.
  const turn = facing ? turnTo(facing, { x: course.x, y: -course.y }) : { x: 1, y: 0 };
  return members.map(({ x, y }) => turnTo(turn, { x: x - middle.x, y: y - middle.y }));
}
