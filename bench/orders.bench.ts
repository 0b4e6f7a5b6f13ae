// What orders cost: a horde beside the town, a large group's order, and a flight.
import { addEntity, removeEntity } from 'bitecs';
import * as nav from '../dist/index.js';
import { giveGoals, populate, study, townOf, warmUp } from './support/crowds.js';
import { median, ms, timeOf, timesOf } from './support/timing.js';

const COUNT = 10_000;
const TURNS = 20;
const TURN_TICKS = 30;
const REPLACED_A_SECOND = 100;
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

/** The town's agents, all after a player who runs through its streets. Returns what the game does in one tick. */
function startHorde(town) {
  const world = populate(town, { capacity: COUNT + 2 });
  const spots = town.agents;
  const fromMiddle = ({ x, y }) => Math.hypot(x - town.grid.width / 2, y - town.grid.height / 2);
  const tour = spots.filter((spot) => fromMiddle(spot) < 40);
  const player = addEntity(world);
  nav.addAgent(world, player, { x: tour[0].x, y: tour[0].y, radius: 0.3, maxSpeed: 3, immovable: true });
  const horde = spots.map((_, i) => i + 1);
  for (const eid of horde) nav.approach(world, eid, player, { range: 0.2 });
  let [tick, replaced] = [0, 0];
  return () => {
    if (tick % 150 === 0) nav.setGoal(world, player, tour[(1 + 37 * tick) % tour.length]);
    for (tick++; replaced < REPLACED_A_SECOND * tick * town.dt; replaced++) {
      const slot = (replaced * 7919) % COUNT;
      const { x, y, radius, maxSpeed } = spots[slot];
      removeEntity(world, horde[slot]);
      horde[slot] = addEntity(world);
      nav.addAgent(world, horde[slot], { x, y, radius, maxSpeed });
      nav.approach(world, horde[slot], player, { range: 0.2 });
    }
    return nav.tickCrowd(world);
  };
}

study('10,000 approach one running player, with 100 replaced each second', () => {
  warmUp();
  const town = townOf(COUNT);
  const tickHorde = startHorde(town);
  const [walking, chasing] = [[], []];
  let plain = null;
  for (let turn = 0; turn < TURNS; turn++) {
    // After ten seconds the town's agents would begin to arrive.
    if (turn % 10 === 0) plain = giveGoals(populate(town), town);
    walking.push(...timesOf(TURN_TICKS, () => nav.tickCrowd(plain)));
    chasing.push(...timesOf(TURN_TICKS, tickHorde));
  }
  const { awake, queued } = tickHorde().crowd.stats;
  const line = (name, of) =>
    `${name} tick: town ${ms(of(walking))}, horde ${ms(of(chasing))}, ${(of(chasing) / of(walking)).toFixed(2)} times`;
  return [line('median', median), line('mean', mean), `At the end ${awake} move, and ${queued} wait for a search`];
});

study('500 get one moveGroup, beside 500 paths', () => {
  const town = townOf(COUNT);
  const [start, goal] = [town.agents[0], town.agents[COUNT - 1]];
  const fromStart = ({ x, y }) => Math.hypot(x - start.x, y - start.y);
  const agents = town.agents.toSorted((a, b) => fromStart(a) - fromStart(b)).slice(0, 500);
  const mesh = nav.navMeshFromGrid(town.grid);
  const eids = agents.map((_, i) => i + 1);
  const paths = median(timesOf(5, () => agents.map((agent) => nav.findPath(mesh, agent, goal, { radius: 0.3 }))));
  return ['keep', 'block'].map((formation) => {
    const worlds = Array.from({ length: 9 }, () => populate({ ...town, agents }, {}, mesh));
    const order = median(worlds.map((world) => timeOf(() => nav.moveGroup(world, eids, goal, { formation }))));
    return `${formation}: ${ms(order)}, against ${ms(paths)}`;
  });
});
