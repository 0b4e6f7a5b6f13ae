import { addEntity, createWorld } from 'bitecs';
import {
  addAgent,
  navMeshFromGrid,
  navMeshFromPolygons,
  remainingDistance,
  setGoal,
  tickCrowd,
  withCrowd,
} from '../../src/index.js';
import { distance } from './floor-oracle.js';
import { paintGrid } from './grids.js';
import { box } from './polygon-oracle.js';

export const DT = 1 / 60;

/** A floor of 20 by 10 unless `perimeters` says otherwise. */
export const floorWith = (polygons = {}) => navMeshFromPolygons({ perimeters: [box(0, 20, 0, 10)], ...polygons });

export const crowdOn = (mesh = floorWith(), options = {}) =>
  withCrowd(createWorld(), mesh, { capacity: 512, ...options });

/** An agent of radius 0.5 and top speed 2, sent to `options.goal` if there is one. */
export function spawn(world, x, y, { goal, ...options } = {}) {
  const eid = addEntity(world);
  addAgent(world, eid, { x, y, radius: 0.5, maxSpeed: 2, ...options });
  if (goal) setGoal(world, eid, goal);
  return eid;
}

/** Twenty agents in four columns by the west wall. `goalOf(x, y)` says where each is bound. */
export function spawnSquad(world, goalOf) {
  return Array.from({ length: 20 }, (_, i) => {
    const [x, y] = [2 + 1.5 * (i % 4), 2 + 1.5 * Math.floor(i / 4)];
    return spawn(world, x, y, { goal: goalOf(x, y) });
  });
}

/** Ticks for this long, calling `afterTick(secondsSoFar)`. */
export function play(world, seconds, afterTick = () => {}, dt = DT) {
  for (let tick = 1; tick <= Math.round(seconds / dt); tick++) {
    tickCrowd(world, dt);
    afterTick(tick * dt);
  }
}

export function positionOf(world, eid) {
  const { Position } = world.crowd.components;
  return { x: Position.x[eid], y: Position.y[eid] };
}

export const distanceTo = (world, eid, point) => distance(positionOf(world, eid), point);

export function closestPair(world, eids) {
  const points = eids.map((eid) => positionOf(world, eid));
  return Math.min(...points.flatMap((a, i) => points.slice(0, i).map((b) => distance(a, b))));
}

/** A list that fills with `[type, eid]` as events are sent. */
export function recordEvents(world) {
  const events = [];
  world.crowd.events.on('*', (type, { eid }) => events.push([type, eid]));
  return events;
}

export function motionOf(world) {
  const { Position, Velocity } = world.crowd.components;
  return [Position.x, Position.y, Velocity.x, Velocity.y].map((column) => column.slice());
}

/** Agents of two sizes among the pillars of a hall 60 cells a side. */
export function scatteredCrowd(count, options) {
  const world = crowdOn(
    navMeshFromGrid(paintGrid(60, 60, (x, y) => x % 5 < 3 || (y + 2 * Math.floor(x / 5)) % 6 < 3)),
    options,
  );
  const eids = Array.from({ length: count }, (_, i) =>
    spawn(world, 1 + ((i * 7.31) % 50), 1 + ((i * 3.77) % 58), { radius: i % 2 ? 0.3 : 0.4 }),
  );
  return { world, eids };
}

export const remainingLengths = ({ world, eids }) => eids.map((eid) => remainingDistance(world, eid));

/** `count` agents 1.2 apart, in columns `high` agents high, from `x, y` upward and to the right. */
export const spawnBlock = (world, count, x, y, high, options = {}) =>
  Array.from({ length: count }, (_, i) => spawn(world, x + 1.2 * Math.floor(i / high), y + 1.2 * (i % high), options));
