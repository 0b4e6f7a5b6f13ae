// The referee's traffic scenes and random mazes of clutter, judged from positions alone.
import { expect, test } from 'vitest';
import { createGrid, navMeshFromGrid, setGoal, tickCrowd } from '../../src/index.js';
import { crowdOn, positionOf, spawn } from '../support/crowds.js';
import { describeWithShared, sharedPath } from '../support/shared.js';

const SEED = Number(process.env.SEED ?? 1);
const MAPS = Number(process.env.MAPS ?? 15);
/** On this map, two that stand on their goals shut a third out of its own. */
const WEDGING_MAP = 705;
const SECONDS_TO_GET_HOME = {
  'three-doors': 85,
  'one-lane': 80,
  'two-lanes': 70,
  'held-gap': 55,
  plug: 120,
  'blind-alley': 60,
};

const load = (file) => import(sharedPath(`referee/${file}.mjs`));

function create({ grid, agents }) {
  const world = crowdOn(navMeshFromGrid(createGrid(grid.width, grid.height, grid.cells)), {
    capacity: agents.length + 1,
  });
  const eids = agents.map(({ x, y, ...options }) => spawn(world, x, y, options));
  return {
    step: (dt) => tickCrowd(world, dt),
    send: (i, goal) => setGoal(world, eids[i], goal),
    read(xy) {
      for (const [i, eid] of eids.entries()) ({ x: xy[2 * i], y: xy[2 * i + 1] } = positionOf(world, eid));
    },
  };
}

describeWithShared("the referee's traffic", () => {
  test.each(Object.entries(SECONDS_TO_GET_HOME))('%s: all are home within %i s', async (name, seconds) => {
    const [{ judgeTraffic }, { makeTraffic }] = await Promise.all(['traffic', 'traffic-scenes'].map(load));
    const { arrived, overlapMax } = judgeTraffic({ ...makeTraffic(name, { seed: SEED }), seconds }, create);
    expect(arrived).toBe(1);
    expect(overlapMax).toBeLessThanOrEqual(0.05);
  });

  test.each([15, 28, 31])('throngs at the mouths of two lanes leave the turns to the lanes, seed %i', async (seed) => {
    const [{ judgeTraffic }, { makeTraffic }] = await Promise.all(['traffic', 'traffic-scenes'].map(load));
    const scene = { ...makeTraffic('two-lanes', { seed }), seconds: SECONDS_TO_GET_HOME['two-lanes'] };
    expect(judgeTraffic(scene, create).arrived).toBe(1);
  });

  test('all get home on random maps with one-cell passages, with a fifth of the floor taken', {
    timeout: 0,
  }, async () => {
    const [{ judgeTraffic }, { randomTrips }, { createRandom }] = await Promise.all(
      ['traffic', 'trips', 'layout'].map(load),
    );
    for (const seed of [WEDGING_MAP, ...Array.from({ length: MAPS }, (_, i) => SEED + i)]) {
      const random = createRandom(seed);
      const grid = {
        width: 18,
        height: 18,
        cells: Uint8Array.from({ length: 18 * 18 }, () => Number(random() > 0.28)),
      };
      const { agents } = randomTrips(grid, Infinity, random);
      const scene = { grid, agents: agents.slice(0, agents.length / 5), dt: 1 / 30, seconds: 200 };
      expect(judgeTraffic(scene, create).arrived, `seed ${seed}`).toBe(1);
    }
  });

  // On the second of these, one room draws enough haulers to fill it.
  test.each([
    ['colony', SEED],
    ['rooms', 2],
  ])('%s: haulers outwork PIBT by a quarter, and none takes longer', async (name, seed) => {
    const [{ HAULS, judgeHaulers }, pibt] = await Promise.all(['haulers', 'adapters/pibt'].map(load));
    const [ours, yardstick] = [{ create }, pibt].map((engine) => judgeHaulers(HAULS[name](), engine, { seed }));
    expect(ours.rate).toBeGreaterThan(1.25 * yardstick.rate);
    expect(ours.longestTrip).toBeLessThanOrEqual(yardstick.longestTrip);
  });
});
