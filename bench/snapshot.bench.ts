// What rollback costs. With OTHER=path/to/a/built/checkout, in ticks of that build too.
import { pathToFileURL } from 'node:url';
import { addEntity, createWorld } from 'bitecs';
import * as nav from '../dist/index.js';
import { study, townOf } from './support/crowds.js';
import { median, timesOf } from './support/timing.js';

const other = process.env.OTHER && (await import(pathToFileURL(`${process.env.OTHER}/dist/index.js`).href));
const ROUNDS = 20;

/** Each agent takes `idsEach` entity ids, as among a game's other entities. */
function walkingTown(build, { grid, agents, dt }, idsEach) {
  const world = build.withCrowd(createWorld(), build.navMeshFromGrid(grid), { capacity: idsEach * agents.length + 1 });
  for (const { goal, ...agent } of agents) {
    const [eid] = Array.from({ length: idsEach }, () => addEntity(world));
    build.addAgent(world, eid, agent);
    build.setGoal(world, eid, goal);
  }
  timesOf(30, () => build.tickCrowd(world, dt));
  return world;
}

study('Saving into a buffer, restoring and hashing a town that walks', () =>
  [
    [300, 1],
    [300, 2],
    [3000, 1],
  ].flatMap(([count, idsEach]) => {
    const town = townOf(count);
    const times = { tick: [], save: [], restore: [], hash: [], other: [] };
    let bytes = new Uint8Array();
    for (let round = 0; round < ROUNDS; round++) {
      const world = walkingTown(nav, town, idsEach);
      const into = new Uint8Array(2 * nav.saveCrowd(world).length);
      const actions = {
        tick: () => nav.tickCrowd(world),
        save: () => (bytes = nav.saveCrowd(world, { into })),
        restore: () => nav.restoreCrowd(world, bytes),
        hash: () => nav.hashCrowd(world),
      };
      for (const [name, action] of Object.entries(actions)) times[name].push(...timesOf(30_000 / count, action));
      const twin = other && walkingTown(other, town, idsEach);
      if (twin) times.other.push(...timesOf(30_000 / count, () => other.tickCrowd(twin)));
    }
    const inTicks = (name, unit) => (median(times[name]) / median(times[unit])).toFixed(2);
    const line = (name) =>
      `  ${name} ${(1000 * median(times[name])).toFixed(0)} µs: ${inTicks(name, 'tick')} ticks` +
      (other ? `, or ${inTicks(name, 'other')} of the other's` : '');
    return [
      `${count} agents in ${count * idsEach} ids, ${(bytes.length / count).toFixed(0)} B each`,
      ...['save', 'restore', 'hash'].map(line),
    ];
  }),
);
