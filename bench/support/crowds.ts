// The referee's scenes, played on the built package.
import { addEntity, createWorld } from 'bitecs';
import { bench } from 'vitest';
import * as nav from '../../dist/index.js';
import { hasShared, sharedPath } from '../../test/support/shared.js';

export const importReferee = (file) => import(sharedPath(`referee/${file}`));
const scenes = hasShared ? await importReferee('scenes.mjs') : null;
export const townOf = (agents) => scenes.makeScene('town', { agents });

/** A benchmark that runs once and prints the lines that it returns. Skipped where the referee is absent. */
export function study(name, run) {
  let lines = null;
  const once = async () => {
    lines ??= await run();
  };
  const teardown = (_task, mode) => mode === 'run' && console.log([name, ...lines].join('\n'));
  const options = { time: 0, iterations: 1, warmupTime: 0, warmupIterations: 0, teardown, throws: true };
  bench.skipIf(!hasShared)(name, once, options);
}

/** The scene's agents at rest, with entity ids from 1. */
export function populate({ grid, agents, dt }, options = {}, mesh = nav.navMeshFromGrid(grid)) {
  const world = nav.withCrowd(createWorld(), mesh, { capacity: agents.length + 1, ...options });
  for (const { x, y, radius, maxSpeed } of agents) nav.addAgent(world, addEntity(world), { x, y, radius, maxSpeed });
  world.crowd.dt = dt;
  return world;
}

export function giveGoals(world, { agents }) {
  for (let i = 0; i < agents.length; i++) nav.setGoal(world, i + 1, agents[i].goal);
  return world;
}

/** Lets V8 compile everything, as it has in a game that has run for a while. */
export function warmUp() {
  const town = townOf(3000);
  for (let round = 0; round < 4; round++) {
    const world = giveGoals(populate(town), town);
    for (let tick = 0; tick < 200; tick++) nav.tickCrowd(world);
  }
}
