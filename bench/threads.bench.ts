// 100,000 agents at 60 ticks a second, on one thread and on two.
import * as nav from '../dist/index.js';
import { createCrowdThreads } from '../dist/worker/index.js';
import { giveGoals, importReferee, populate, study, townOf, warmUp } from './support/crowds.js';
import { median, ms, percentile, timeOf, timesOf } from './support/timing.js';

const COUNT = 100_000;
const TURNS = 10;
const TURN_TICKS = 15;

function walkingTown(town, threads) {
  const world = populate(town, { threads }, nav.createLiveMesh({ grid: town.grid }));
  giveGoals(world, town).crowd.dt = 1 / 60;
  do nav.tickCrowd(world);
  while (world.crowd.stats.queued > COUNT / 1000);
  return world;
}

/** Notes how long each tick spends in the phases that threads share. */
function timeSharedPhases({ crowd: { mover } }) {
  const { runner } = mover;
  const clock = { shared: 0 };
  mover.runner = (...job) => {
    const start = performance.now();
    const isDone = runner(...job);
    clock.shared += performance.now() - start;
    return isDone;
  };
  return clock;
}

study('The town of 100,000, beside the town of 10,000 in Detour', async () => {
  warmUp();
  const threads = createCrowdThreads(2);
  await threads.ready;
  const town = townOf(COUNT);
  const [one, two] = [walkingTown(town), walkingTown(town, threads)];
  const detour = (await importReferee('adapters/detour.mjs')).create(townOf(10_000));
  timesOf(60, () => detour.step(1 / 30));
  const clock = timeSharedPhases(two);
  const ticks = { one: [], two: [], serial: [], detour: [] };
  for (let turn = 0; turn < TURNS; turn++) {
    ticks.one.push(...timesOf(TURN_TICKS, () => nav.tickCrowd(one)));
    for (let tick = 0; tick < TURN_TICKS; tick++) {
      clock.shared = 0;
      ticks.two.push(timeOf(() => nav.tickCrowd(two)));
      ticks.serial.push(ticks.two.at(-1) - clock.shared);
    }
    ticks.detour.push(...timesOf(5, () => detour.step(1 / 30)));
  }
  const [alone, paired, serial, peer] = Object.values(ticks).map(median);
  const estimate = (count) => (alone / (serial + (2 * (paired - serial)) / count)).toFixed(1);
  const isSame = nav.hashCrowd(one) === nav.hashCrowd(two);
  const busy = ticksThroughOrdersAndEdits(two, town);
  threads.dispose();
  detour.dispose();
  return [
    `One thread ${ms(alone)}, two ${ms(paired)}: ${(alone / paired).toFixed(2)} times as fast; the same hash: ${isSame}`,
    `Detour's 10,000 take ${ms(peer)}, and two threads ${(paired / peer).toFixed(2)} of that`,
    `Serial: ${ms(serial)}, ${((100 * serial) / alone).toFixed(0)}% of one thread's tick`,
    `Estimated from it: ${estimate(4)} times as fast on 4 threads, and ${estimate(8)} on 8`,
    `Through orders and edits: median ${ms(median(busy))}, 99th percentile ${(percentile(busy, 0.99) / median(busy)).toFixed(2)} times that`,
  ];
});

/** Ten seconds, in which a wall is built or dug every sixth tick, and a tenth of the crowd gets new goals every 2 s. */
function ticksThroughOrdersAndEdits(world, { agents }) {
  return Array.from({ length: 600 }, (_, tick) => {
    if (tick % 120 === 0) for (let i = tick / 120; i < COUNT; i += 10) nav.setGoal(world, i + 1, agents[i]);
    if (tick % 6 === 0) {
      const { x, y } = agents[Math.floor(tick / 12)];
      const cell = { x: Math.floor(x), y: Math.floor(y), width: 1, height: 1 };
      nav.setCells(world.crowd.mesh, { ...cell, cells: tick % 12 === 0 ? 0 : 1 });
    }
    return timeOf(() => nav.tickCrowd(world));
  });
}

study('A crowd of 1,000 with threads, over one without', async () => {
  const threads = createCrowdThreads(2);
  await threads.ready;
  const town = townOf(1000);
  const worlds = [threads, undefined].map((pool) =>
    giveGoals(populate(town, { threads: pool, capacity: 10_001 }), town),
  );
  const ticks = Array.from({ length: 600 }, () => worlds.map((world) => timeOf(() => nav.tickCrowd(world))));
  threads.dispose();
  return [`${median(ticks.map(([withThreads, without]) => withThreads / without)).toFixed(2)} times as long`];
});
