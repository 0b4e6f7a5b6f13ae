// The tick: beside the peers, and in the cases that cost most and least.
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { addEntity, createWorld, getAllEntities } from 'bitecs';
import * as nav from '../dist/index.js';
import { giveGoals, importReferee, populate, study, townOf, warmUp } from './support/crowds.js';
import { median, ms, timeOf, timesOf } from './support/timing.js';

const TICKS = 300;
const TURN_TICKS = 30;
const PROGRESS_TICKS = 180;
const STAGES = [nav.replanSystem, nav.spatialHashSystem, nav.sampledVOSystem, nav.integrateSystem];

const walkingTown = (count, options) => {
  const town = townOf(count);
  return giveGoals(populate(town, options), town);
};

function onceAllWalk(world) {
  do nav.tickCrowd(world);
  while (world.crowd.stats.queued > 100);
  return world;
}

/**
 * Plays the town through the referee's adapters, whose first step gives out the goals. The engines take turns of a
 * second each, so that a slow spell of the machine falls on all of them.
 */
async function playTown(names, count) {
  const town = townOf(count);
  const adapters = await Promise.all(names.map((name) => importReferee(`adapters/${name}.mjs`)));
  const runs = adapters.map(({ create }) => ({ engine: create(town), ticks: [], xy: new Float64Array(2 * count) }));
  for (let played = TURN_TICKS; played <= TICKS; played += TURN_TICKS) {
    for (const { engine, ticks, xy } of runs) {
      ticks.push(...timesOf(TURN_TICKS, () => engine.step(town.dt)));
      if (played === PROGRESS_TICKS) engine.read(xy);
    }
  }
  return runs.map(({ engine, ticks, xy }) => {
    engine.dispose?.();
    const gain = ({ x, y, goal }, i) =>
      Math.hypot(goal.x - x, goal.y - y) - Math.hypot(goal.x - xy[2 * i], goal.y - xy[2 * i + 1]);
    return { tick: median(ticks), progress: town.agents.reduce((sum, agent, i) => sum + gain(agent, i), 0) / count };
  });
}

study('Median tick in the town, and progress after 6 s', async () => {
  warmUp();
  const lines = [];
  // navcat would take minutes at 10,000.
  for (const [count, peers] of [
    [100, ['detour', 'navcat']],
    [1000, ['detour', 'navcat']],
    [10_000, ['detour']],
  ]) {
    const [own, ...others] = await playTown(['bitnav', ...peers], count);
    lines.push(`${count} agents: bitnav ${(1000 * own.tick).toFixed(0)} µs, progress ${own.progress.toFixed(2)}`);
    for (const [i, name] of peers.entries()) {
      const { tick, progress } = others[i];
      const share = ((100 * own.progress) / progress).toFixed(0);
      lines.push(
        `  ${name} ${ms(tick)}: bitnav is ${(tick / own.tick).toFixed(1)} times as fast, with ${share}% of its progress`,
      );
    }
  }
  return lines;
});

/** The median cost of an agent in each world, likewise in turns. */
function costsInTurns(worlds, tickOf = () => nav.tickCrowd) {
  const ticks = worlds.map(() => []);
  for (let turn = 0; turn < TICKS / TURN_TICKS; turn++) {
    for (const [i, world] of worlds.entries()) ticks[i].push(...timesOf(TURN_TICKS, () => tickOf(world)(world)));
  }
  return worlds.map(({ crowd }, i) => median(ticks[i]) / crowd.stats.agents);
}

const costLine = (name, cost, usual) => `${name}: ${(cost * 1e6).toFixed(0)} ns, ${(cost / usual).toFixed(2)} times`;

study('Cost of an agent in the town, against one among 10,000 under tickCrowd', () => {
  const vector = () => ({ x: new Float32Array(10_001), y: new Float32Array(10_001) });
  const staged = walkingTown(10_000, { components: { Position: vector(), Velocity: vector() } });
  const byStages = (world) => STAGES.reduce((same, stage) => stage(same), world);
  const worlds = {
    '10,000': walkingTown(10_000),
    '100,000, whose searches fill most of these ticks': walkingTown(100_000),
    '100,000, once all have routes': onceAllWalk(walkingTown(100_000)),
    'stage by stage, on Float32 arrays': staged,
    'the JavaScript kernel': walkingTown(10_000, { kernel: 'js' }),
  };
  const costs = costsInTurns(Object.values(worlds), (world) => (world === staged ? byStages : nav.tickCrowd));
  return Object.keys(worlds).map((name, i) => costLine(name, costs[i], costs[0]));
});

study('10,000 agents get their goals in one tick, five times over as the engine warms up', () =>
  [1, 2, 3, 4, 5].map(() => {
    const town = townOf(10_000);
    const world = populate(town);
    timesOf(30, () => nav.tickCrowd(world));
    const orders = timeOf(() => giveGoals(world, town));
    let planningTicks = 1;
    const ticks = timesOf(TICKS, () => {
      if (nav.tickCrowd(world).crowd.stats.queued > 0) planningTicks++;
    });
    const ratio = (time) => `${(time / median(ticks)).toFixed(2)} medians`;
    const slowest = `slowest tick ${ratio(Math.max(...ticks))}, the first with its setGoal calls ${ratio(orders + ticks[0])}`;
    return `median ${ms(median(ticks))}, ${slowest}; all walk after ${(planningTicks * town.dt).toFixed(2)} s`;
  }),
);

/** Two halls with a door 2 wide between them, and a throng that has packed itself against it. */
function packedAtDoor(count) {
  const grid = nav.createGrid(160, 100);
  nav.paintCells(grid, { x: 80, y: 0, width: 1, height: 100 });
  nav.clearCells(grid, { x: 80, y: 49, width: 1, height: 2 });
  const agents = Array.from({ length: count }, (_, i) => {
    const [column, row] = [i % 50, Math.floor(i / 50)];
    return {
      x: 79 - 0.7 * column,
      y: 15 + 0.7 * row,
      radius: 0.3,
      maxSpeed: 1.5,
      goal: { x: 159 - column, y: row + 0.5 },
    };
  });
  const scene = { grid, agents, dt: 1 / 30 };
  const world = giveGoals(populate(scene), scene);
  timesOf(600, () => nav.tickCrowd(world));
  return world;
}

study('Cost of an agent, against one that walks in a town of 10,000', () => {
  const arrived = townOf(10_000);
  for (const agent of arrived.agents) agent.goal = { x: agent.x, y: agent.y };
  const worlds = [walkingTown(10_000), giveGoals(populate(arrived), arrived), packedAtDoor(5000)];
  const costs = costsInTurns(worlds);
  return ['walking', '10,000 at rest', '5,000 packed at a door'].map((name, i) => costLine(name, costs[i], costs[0]));
});

study('Memory of a walking agent, in a town of 10,000', () => {
  setFlagsFromString('--expose-gc');
  const collect = runInNewContext('gc');
  const bytesInUse = () => {
    collect();
    collect();
    return process.memoryUsage();
  };
  const town = townOf(10_000);
  const mesh = nav.navMeshFromGrid(town.grid);
  const empty = bytesInUse();
  const entities = createWorld();
  for (const _ of town.agents) addEntity(entities);
  const before = bytesInUse();
  // The JavaScript kernel lays memory out alike, and Node counts it.
  const world = giveGoals(populate(town, { kernel: 'js' }, mesh), town);
  timesOf(60, () => nav.tickCrowd(world));
  const after = bytesInUse();
  const sizeOf = ({ arrayBuffers, heapUsed }) => (arrayBuffers + heapUsed) / world.crowd.stats.agents;
  const whole = sizeOf(after) - sizeOf(before);
  const arrays = (after.arrayBuffers - before.arrayBuffers) / world.crowd.stats.agents;
  const bare = (before.heapUsed - empty.heapUsed) / getAllEntities(entities).length;

  const steady = walkingTown(10_000);
  timesOf(150, () => nav.tickCrowd(steady));
  const garbage = Array.from({ length: 60 }, () => {
    const start = process.memoryUsage().heapUsed;
    nav.tickCrowd(steady);
    return process.memoryUsage().heapUsed - start;
  });
  return [
    `${(whole - bare).toFixed(0)} B an agent, corridor included (${arrays.toFixed(0)} B in typed arrays), on top of ${bare.toFixed(0)} B for a bare bitecs entity`,
    `A steady tick allocates ${median(garbage)} B, or ${(median(garbage) / 10_000).toFixed(2)} B an agent`,
  ];
});
