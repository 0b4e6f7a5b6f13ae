// The built package, which is many times faster here than the rewritten source.
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { addEntity, createWorld, removeEntity } from 'bitecs';
import { expect, onTestFinished, test } from 'vitest';
import * as nav from '../../dist/index.js';
import { createNavWorker } from '../../dist/worker/index.js';
import { createRandom } from '../../src/geometry/primitives/random.js';
import { between, distanceToSegment, segmentsCross, wallsOf } from '../support/floor-oracle.js';

const SIDE = 64;
const MAX_PROPS = 24;

function startSoak(seed) {
  const random = createRandom(seed);
  const within = (low, high) => low + (high - low) * random();
  const anywhere = () => ({ x: within(0, SIDE), y: within(0, SIDE) });
  const grid = nav.createGrid(SIDE, SIDE);
  const worker = createNavWorker();
  onTestFinished(() => worker.dispose());
  // In lockstep, so that a seed repeats.
  const world = nav.withCrowd(createWorld(), nav.navMeshFromGrid(grid), { capacity: 600 });
  nav.withObstacles(world, worker, { grid }, { delayTicks: 1 });
  const spawn = (add, options) => {
    const eid = addEntity(world);
    add(world, eid, options);
    return eid;
  };
  const agents = Array.from({ length: 500 }, () =>
    spawn(nav.addAgent, { ...anywhere(), radius: within(0.2, 0.45), maxSpeed: 3 }),
  );
  const send = (eid) => nav.setGoal(world, eid, anywhere());
  agents.forEach(send);
  world.crowd.events.on('arrived', ({ eid }) => send(eid));

  const props = [];
  const pick = (list) => list[Math.floor(within(0, list.length))];
  const place = (add, options) => {
    if (props.push(spawn(add, { ...anywhere(), ...options })) > MAX_PROPS) removeEntity(world, props.shift());
  };
  const repaint = (value, size) => {
    nav.paintCells(grid, { ...anywhere(), width: within(1, size), height: within(1, size) }, value);
    nav.setBaseMap(world, { grid });
  };
  const { Position } = world.crowd.components;
  const edits = [
    () => place(nav.addObstacle, { shape: 'box', width: within(0.1, 14), height: within(0.1, 3), angle: within(0, 7) }),
    () => place(nav.addObstacle, { shape: 'circle', radius: within(0.3, 3) }),
    () => place(nav.addDoor, { shape: pick(['horizontal', 'vertical']), length: within(2, 10) }),
    () => repaint(0, 5),
    () => repaint(1, 12),
    () => {
      const eid = pick(props) ?? 0;
      world.obstacles.components.Door.open[eid] ^= 1;
      Position.x[eid] += within(-1, 1);
    },
  ];
  const edit = () => {
    pick(edits)();
    // A blocked agent would otherwise stand for ever.
    send(pick(agents));
  };
  return { world, worker, agents, edit };
}

/** A leg joins corners, and the disc passes up to a radius beside it, so it may clip a wall's end by that much. */
function cutsThrough(leg, wall, radius) {
  return segmentsCross(leg, wall) && wall.every((end) => distanceToSegment(end, leg) > radius);
}

/** Agents that reach into a wall or are off the floor, and those whose corridor crosses a wall. */
function findFaults(world, agents, oldMesh) {
  const { mesh, components } = world.crowd;
  const [walls, oldWalls] = [mesh, oldMesh].map(wallsOf);
  const newWalls = walls.filter(([a, b]) =>
    [a, between(a, b, 0.5), b].every((point) => oldWalls.every((wall) => distanceToSegment(point, wall) > 1e-6)),
  );
  return agents.flatMap((eid) => {
    const place = { x: components.Position.x[eid], y: components.Position.y[eid] };
    const reach = 0.99 * components.Radius.value[eid];
    if (nav.locate(mesh, place) < 0) return [`${eid} is off the floor`];
    const nearby = walls.filter(([a, b]) => Math.min(a.x, b.x) < place.x + 1 && Math.max(a.x, b.x) > place.x - 1);
    if (nearby.some((wall) => distanceToSegment(place, wall) < reach)) return [`${eid} is in a wall`];
    const path = nav.remainingPath(world, eid);
    const legs = path.slice(1).map((corner, i) => [path[i], corner]);
    // A push may hide the next corner behind an old wall until the agent notices, so the first leg faces new ones only.
    const isCut = legs.some((leg, i) => (i === 0 ? newWalls : walls).some((wall) => cutsThrough(leg, wall, reach)));
    return isCut ? [`${eid} has a corridor through a wall`] : [];
  });
}

function memoryInUse() {
  setFlagsFromString('--expose-gc');
  const collectGarbage = runInNewContext('gc');
  // Array buffers are freed a collection late.
  collectGarbage();
  collectGarbage();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

test('2,000 edits under 500 walking agents leave none in a wall or bound through one, and memory flat', async () => {
  const { world, worker, agents, edit } = startSoak(Number(process.env.SEED ?? 1));
  let [rerouted, displaced, settledMemory] = [0, 0, 0];
  world.obstacles.events.on('swapped', (swap) => {
    rerouted += swap.rerouted;
    displaced += swap.displaced;
  });
  for (let i = 4; i <= 2000; i += 4) {
    const oldMesh = world.crowd.mesh;
    for (let n = 0; n < 4; n++) edit();
    nav.obstacleSystem(world);
    if (i % 20 === 0) expect(findFaults(world, agents, oldMesh), `after edit ${i}`).toEqual([]);
    nav.tickCrowd(world, 1 / 15);
    while (worker.stats().inFlight > 0) await new Promise((resolve) => setTimeout(resolve));
    if (i === 1000) settledMemory = memoryInUse();
  }
  expect(memoryInUse() - settledMemory).toBeLessThan(2e6);
  expect(worker.stats()).toMatchObject({ failed: 0, coalesced: 0 });
  expect(Math.min(rerouted, displaced, worker.stats().completed)).toBeGreaterThan(400);
}, 600_000);
