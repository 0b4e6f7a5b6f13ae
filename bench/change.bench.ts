// What a change of the map costs the game's thread, and how long it takes to show.
import { addEntity, createWorld } from 'bitecs';
import { describe } from 'vitest';
import * as nav from '../dist/index.js';
import { createNavWorker } from '../dist/worker/index.js';
import { experiment, median, ms, timeOf } from './support/timing.js';

const DT = 1 / 60;
const ROOM = 16;
const WARM_TOGGLES = 6;
const TOGGLES = 20;
/** Ticks after a swap in which the searches that it asked for are counted. */
const AFTERMATH = 4;

/** Square rooms with a gap of 3 in each wall, and an open door in the gap nearest to the middle. */
function startGame(side, agentCount) {
  const grid = nav.createGrid(side, side);
  for (let y = 0; y < side; y += ROOM) {
    for (let x = 0; x < side; x += ROOM) {
      for (const [along, length] of [
        [0, 7],
        [10, 6],
      ]) {
        nav.paintCells(grid, { x: x + along, y, width: length, height: 1 });
        nav.paintCells(grid, { x, y: y + along, width: 1, height: length });
      }
    }
  }
  const mesh = nav.navMeshFromGrid(grid);
  const worker = createNavWorker();
  const world = nav.withObstacles(nav.withCrowd(createWorld(), mesh, { capacity: agentCount + 2 }), worker, { grid });
  const gap = { x: side / 2 + 7, y: side / 2, width: 3, height: 1 };
  const door = addEntity(world);
  nav.addDoor(world, door, { shape: 'rect', ...gap, open: true });

  const draw = nav.createPointSampler(mesh, { seed: 1 });
  const agents = Array.from({ length: agentCount }, () => {
    const [eid, start] = [addEntity(world), draw()];
    nav.addAgent(world, eid, { ...start, radius: 0.3, maxSpeed: 1.5 });
    let goal = draw();
    const isApt = (distance) => distance > 20 && distance < 60;
    while (!isApt(Math.hypot(goal.x - start.x, goal.y - start.y))) goal = draw();
    nav.setGoal(world, eid, goal);
    return eid;
  });
  return { world, worker, door, gap, agents };
}

/** Toggles the door. The message that carries the mesh is read on the game's thread too, so `received` counts it. */
async function toggle({ world, worker, door }) {
  const start = performance.now();
  const { open } = world.obstacles.components.Door;
  open[door] ^= 1;
  const submit = timeOf(() => nav.obstacleSystem(world));
  const idle = performance.eventLoopUtilization();
  await new Promise((resolve, reject) => {
    worker.events.all.set('buildCompleted', [resolve]);
    worker.events.all.set('buildFailed', [({ error }) => reject(error)]);
  });
  const received = performance.eventLoopUtilization(idle).active;
  const swap = timeOf(() => nav.obstacleSystem(world));
  return { submit, received, swap, latency: performance.now() - start, build: worker.stats().buildMs };
}

/** Whether a path comes within two radii of the door, tried every tenth of a unit. */
function passesGap(path, { x, y, width, height }) {
  return path.slice(1).some((to, i) => {
    const from = path[i];
    const steps = Math.ceil(10 * Math.hypot(to.x - from.x, to.y - from.y)) || 1;
    return Array.from({ length: steps + 1 }, (_, step) => step / steps).some((share) => {
      const dx = Math.abs(from.x + share * (to.x - from.x) - x - width / 2) - width / 2;
      const dy = Math.abs(from.y + share * (to.y - from.y) - y - height / 2) - height / 2;
      return Math.max(dx, dy) <= 0.6;
    });
  });
}

async function measureDoor() {
  const game = startGame(288, 10_000);
  const { world, agents, gap } = game;
  const tick = () => timeOf(() => nav.tickCrowd(world, DT));
  do tick();
  while (world.crowd.stats.queued > 0);

  const rounds = [];
  let [dropped, needless] = [0, 0];
  for (let round = 0; round < WARM_TOGGLES + TOGGLES; round++) {
    const ordinary = median(Array.from({ length: 5 }, tick));
    const paths = round < WARM_TOGGLES ? agents.map((eid) => nav.remainingPath(world, eid)) : [];
    const { submit, received, swap } = await toggle(game);
    const lost = paths.filter((path, i) => path.length > 0 && nav.remainingPath(world, agents[i]).length === 0);
    dropped += lost.length;
    needless += lost.filter((path) => !passesGap(path, gap)).length;
    const deferred = Array.from({ length: AFTERMATH }, tick).reduce((sum, time) => sum + time - ordinary, 0);
    rounds.push({ ordinary, submit, received, swap, deferred, total: submit + received + swap });
  }
  game.worker.dispose();
  if (dropped === 0 || needless > 0)
    throw new Error(`${dropped} corridors were dropped, ${needless} of them needlessly`);

  const lines = ['shutting', 'opening'].map((name, parity) => {
    const of = (key) =>
      median(
        rounds
          .slice(WARM_TOGGLES)
          .filter((_, i) => i % 2 === parity)
          .map((round) => round[key]),
      );
    const parts = `submit ${ms(of('submit'))}, receive ${ms(of('received'))}, swap and setNavMesh ${ms(of('swap'))}`;
    const share = (time) => `${(time / of('ordinary')).toFixed(2)} of a ${ms(of('ordinary'))} tick`;
    return `${name}: ${parts}: ${share(of('total'))}; with the replanning that follows, ${share(of('total') + of('deferred'))}`;
  });
  const cold = `the first change, before the engine has compiled this code: ${ms(rounds[0].total)}`;
  console.log(
    ['One door, 10,000 agents, medians', ...lines, cold, `${dropped} corridors dropped, all at the door`].join('\n'),
  );
}

async function measureLatency(side) {
  const game = startGame(side, 0);
  const rounds = [];
  for (let round = 0; round < WARM_TOGGLES + TOGGLES; round++) rounds.push(await toggle(game));
  game.worker.dispose();
  // A shut door takes the polygon builder, and an open one the faster grid builder.
  const [shut, open] = [0, 1].map((parity) => {
    const warm = rounds.slice(WARM_TOGGLES).filter((_, i) => i % 2 === parity);
    return `${ms(median(warm.map(({ latency }) => latency)))} (build ${ms(median(warm.map(({ build }) => build)))})`;
  });
  const size = `${side} x ${side}, ${game.world.crowd.mesh.triangleCount} triangles`;
  console.log(`Edit to swap, ${size}: ${shut} with an obstacle, ${open} with none`);
}

describe('Changing the map', () => {
  experiment('one door, 10,000 agents', measureDoor);
  for (const side of [128, 512, 1024]) experiment(`edit to swap, ${side} a side`, () => measureLatency(side));
});
