// Seeded trips of agents that avoid nobody, so that one world holds many of them.
import { addEntity, createWorld, removeEntity } from 'bitecs';
import { createRandom } from '../../dist/geometry/primitives/random.js';
import * as nav from '../../dist/index.js';
import { box } from './polygon-oracle.js';

const SIDE = 16;
const COSTS = [undefined, [1, 3, 0.5], [1, Infinity, 6], [2, 1.2, 30], [1, 0.3, Infinity]];
const SPEEDS = [undefined, undefined, [1, 0.3, 2], [1, 1.5, 0.5]];

function gridMesh(random, cellSize) {
  const [walls, terrain] = [0.05 + 0.25 * random(), random() < 0.5 ? 0.3 * random() : 0];
  const cell = () => (random() < walls ? 0 : random() < terrain ? 2 + Math.floor(2 * random()) : 1);
  return nav.navMeshFromGrid(nav.createGrid(SIDE, SIDE, Array.from({ length: SIDE * SIDE }, cell)), { cellSize });
}

/** Slanted holes, thin walls and terrain, across a slanted wall with a gap 1 wide. */
function polygonMesh(random, scale) {
  const scaled = (ring) => ring.map(({ x, y }) => ({ x: x * scale, y: y * scale }));
  const shapes = (count, corners, size) =>
    Array.from({ length: count }, () => {
      const [x, y] = [SIDE * random(), SIDE * random()];
      const corner = () => ({ x: x + size * (random() - 0.5), y: y + size * (random() - 0.5) });
      return scaled(Array.from({ length: corners }, corner));
    });
  const along = (distance) => ({ x: SIDE / 2 + 0.6 * distance, y: SIDE / 2 + 0.8 * distance });
  const fence = random() < 0.3 ? [scaled([along(-SIDE), along(0)]), scaled([along(1), along(SIDE)])] : [];
  return nav.navMeshFromPolygons({
    perimeters: [scaled(box(0, SIDE, 0, SIDE))],
    holes: shapes(Math.floor(12 * random()), 3, 7),
    walls: [...shapes(3, 2, 7), ...fence],
    areas: shapes(5, 4, 9).map((ring, i) => ({ ring, type: 1 + (i % 2) })),
  });
}

export function createTrips(seed, count) {
  const random = createRandom(seed);
  const pick = (...choices) => choices[Math.floor(random() * choices.length)];
  const between = (least, most) => least * (most / least) ** random();
  const scale = pick(1, 1, 32, 0.01);
  const mesh = pick(gridMesh, polygonMesh)(random, scale);
  const kinds = Array.from({ length: 4 }, () => ({
    radius: scale * pick(0.5, between(0.05, 0.9), between(0.2, 0.5)),
    costs: pick(undefined, pick(...COSTS)),
  }));
  const anywhere = () => ({ x: scale * SIDE * random(), y: scale * SIDE * random() });
  const trips = Array.from({ length: count }, (_, i) => {
    const maxSpeed = scale * between(1, 12);
    const maxAcceleration = pick(undefined, maxSpeed * between(0.15, 20));
    const turnRate = pick(undefined, undefined, between(0.7, 12));
    const kind = kinds[Math.floor((4 * i) / count)];
    const agent = { ...anywhere(), ...kind, maxSpeed, maxAcceleration, turnRate, speeds: pick(...SPEEDS), mask: 0 };
    return { agent, goal: { ...anywhere(), arriveRadius: pick(undefined, undefined, 0.1 * kind.radius) } };
  });
  return { mesh, trips, dt: 1 / pick(20, 30, 30, 60, 20, 30, 30, 60, 144) };
}

/** As long as it would take on the slowest ground, if it stopped and turned about at every corner. */
function secondsAllowed({ maxSpeed, maxAcceleration, turnRate, speeds }, { length, corners }) {
  const speed = maxSpeed * Math.min(...(speeds ?? [1]));
  const turn = (maxAcceleration ? (2 * maxSpeed) / maxAcceleration : 0.5) + (turnRate ? Math.PI / turnRate : 0);
  return 3 + (1.5 * length) / speed + (corners + 1) * turn;
}

/** Plays the trips for which `findPath` finds a way, and gives each with its `seconds`, or Infinity if it ran out. */
export function playTrips({ mesh, trips, dt }) {
  const world = nav.withCrowd(createWorld(), mesh, { capacity: trips.length + 1, searchBudget: 1e9 });
  const { Position } = world.crowd.components;
  const underWay = new Map();
  for (const [index, { agent, goal }] of trips.entries()) {
    const eid = addEntity(world);
    nav.addAgent(world, eid, agent);
    const path = nav.findPath(mesh, { x: Position.x[eid], y: Position.y[eid] }, goal, agent);
    if (path.status !== 'found') {
      removeEntity(world, eid);
      continue;
    }
    nav.setGoal(world, eid, goal);
    const allowed = secondsAllowed(agent, { length: path.length, corners: path.points.length });
    underWay.set(eid, { index, agent, goal, allowed, seconds: Infinity, miss: NaN });
  }
  const played = [...underWay.values()];
  let now = 0;
  const finish = (eid) => underWay.delete(eid) && removeEntity(world, eid);
  world.crowd.events.on('arrived', ({ eid }) => {
    const trip = underWay.get(eid);
    trip.miss = Math.hypot(Position.x[eid] - trip.goal.x, Position.y[eid] - trip.goal.y);
    trip.seconds = now;
    finish(eid);
  });
  while (underWay.size > 0) {
    for (let tick = 0; tick < 30; tick++, now += dt) nav.tickCrowd(world, dt);
    for (const [eid, { allowed }] of underWay) if (now > allowed) finish(eid);
  }
  return played;
}
