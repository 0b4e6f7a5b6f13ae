// What it costs to start a crowd, and to add and remove agents. With OTHER=path/to/a/built/checkout, in that build too.
import { execFileSync } from 'node:child_process';
import { addEntity, removeEntity } from 'bitecs';
import * as nav from '../dist/index.js';
import { sharedPath } from '../test/support/shared.js';
import { populate, study, townOf } from './support/crowds.js';
import { median, ms, timeOf } from './support/timing.js';

const PROCESSES = 5;
const ROUNDS = 1000;

function slowestTickIn(cwd) {
  const args = [sharedPath('referee/run.mjs'), '--scene', 'town', '--agents', '10000', '--json'];
  return Number(execFileSync(process.execPath, args, { cwd, encoding: 'utf8' }).match(/"maxMs": ?([\d.]+)/)[1]);
}

study('The slowest tick of a new process, in which 10,000 agents get their goals', () => {
  const builds = Object.entries({ this: '.', other: process.env.OTHER }).filter(([, folder]) => folder);
  const runs = Array.from({ length: PROCESSES }, () => builds.map(([, folder]) => slowestTickIn(folder)));
  return builds.map(([name], i) => `${name} build: ${ms(median(runs.map((times) => times[i])))}`);
});

study('Removing an agent and adding one, with a call of agentsNear after each', () =>
  [1000, 1000, 30_000].map((count) => {
    const town = townOf(count);
    const world = nav.tickCrowd(populate(town));
    nav.agentsNear(world, town.agents[0], 2);
    const time = timeOf(() => {
      for (const [i, { goal, ...agent }] of town.agents.slice(0, ROUNDS).entries()) {
        removeEntity(world, i + 1);
        nav.agentsNear(world, agent, 2);
        nav.addAgent(world, addEntity(world), agent);
        nav.agentsNear(world, agent, 2);
      }
    });
    return `among ${count}: ${((1000 * time) / ROUNDS).toFixed(0)} µs`;
  }),
);
