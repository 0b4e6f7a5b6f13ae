// The referee's scenes, judged from positions alone, against the figures that the manual promises.
import { addEntity, createWorld } from 'bitecs';
import { expect, test } from 'vitest';
import { addAgent, navMeshFromGrid, setGoal, tickCrowd, withCrowd } from '../../dist/index.js';
import { describeWithShared, sharedPath } from '../support/shared.js';

const SECONDS_TO_ARRIVE = {
  swap: 7.5,
  circle: 40,
  corridor: 42,
  doorway: 55,
  'two-way-door': 45,
  crossing: 52,
  gather: 18,
  mixed: 75,
  parked: 33,
};

/** Plays a scene in units `scale` times as large, and reports it in the scene's own. */
const engineAt =
  (scale) =>
  ({ grid, agents }) => {
    const world = withCrowd(createWorld(), navMeshFromGrid(grid, { cellSize: scale }), { capacity: agents.length + 1 });
    const scaled = (figures) =>
      Object.fromEntries(Object.entries(figures).map(([name, value]) => [name, value * scale]));
    for (const { goal, ...agent } of agents) {
      const eid = addEntity(world);
      addAgent(world, eid, scaled(agent));
      setGoal(world, eid, scaled(goal));
    }
    const { x, y } = world.crowd.components.Position;
    return {
      step: (dt) => tickCrowd(world, dt),
      read: (xy) => xy.set(agents.flatMap((_, i) => [x[i + 1] / scale, y[i + 1] / scale])),
    };
  };

async function judgeScene(name, { rate = 30, scale = 1 }) {
  const [{ judge }, { makeScene }] = await Promise.all(
    ['referee', 'scenes'].map((file) => import(sharedPath(`referee/${file}.mjs`))),
  );
  const figures = judge({ ...makeScene(name, { seed: Number(process.env.SEED ?? 1) }), dt: 1 / rate }, engineAt(scale));
  expect(figures).toMatchObject({ inWall: 0, nonFinite: 0 });
  const limits = {
    overlapMax: 0.05,
    overlapP99: 0.03,
    wallMax: 0.01,
    strideMax: 1.5,
    restJitter: 0.01,
    reversals: 0.25,
  };
  // Nobody comes to rest in the town.
  if (name === 'town') delete limits.restJitter;
  for (const [figure, limit] of Object.entries(limits)) expect(figures[figure], figure).toBeLessThanOrEqual(limit);
  return figures;
}

describeWithShared("the referee's scenes", () => {
  const everyScene = Object.keys(SECONDS_TO_ARRIVE).map((name) => [name, {}]);
  const variants = [
    ['doorway', { rate: 20 }],
    ['two-way-door', { rate: 144 }],
    ['mixed', { scale: 32 }],
    ['corridor', { scale: 0.01 }],
  ];
  test.each([...everyScene, ...variants])('%s %o', async (name, options) => {
    const { arrived, t95 } = await judgeScene(name, options);
    expect(arrived).toBe(1);
    expect(t95).toBeLessThanOrEqual(SECONDS_TO_ARRIVE[name]);
  });

  test('town', async () => expect((await judgeScene('town', {})).progress).toBeGreaterThan(11.5));
});
