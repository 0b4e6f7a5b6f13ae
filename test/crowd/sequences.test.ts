// Random calls and writes, as a game might make them. A world that is rolled back, and one that is loaded, must follow.
import * as ecs from 'bitecs';
import { expect, test } from 'vitest';
import { createRandom } from '../../dist/geometry/primitives/random.js';
import * as nav from '../../dist/index.js';

const SIDE = 14;
const AGENTS = 14;
const SEEDS = Number(process.env.SEEDS ?? 12);

function createMesh(random) {
  const cells = Array.from({ length: SIDE * SIDE }, () => (random() < 0.15 ? 0 : random() < 0.1 ? 2 : 1));
  const links = [{ from: { x: 3.5, y: 3.5 }, to: { x: 10.5, y: 10.5 }, cost: 1, twoWay: true }];
  return nav.withLinks(nav.navMeshFromGrid(nav.createGrid(SIDE, SIDE, cells)), links);
}

/** One thing that a game may do to an entity between ticks. */
function meddle(world, eid, random) {
  const { components } = world.crowd;
  const { Agent, Goal, Position, Avoidance } = components;
  const pick = (...choices) => choices[Math.floor(random() * choices.length)];
  const place = { x: SIDE * random(), y: SIDE * random() };
  const vector = { x: 8 * random() - 4, y: 8 * random() - 4 };
  const other = 1 + ((eid + Math.floor(random() * (AGENTS - 1))) % AGENTS);
  const arePlaced = !Number.isNaN(Position.y[eid] + Position.y[other]);
  const withOther = (order) => () => ecs.hasComponent(world, other, Agent) && arePlaced && order();
  const write = (name, values) => () => ecs.setComponent(world, eid, components[name], values);
  if (!ecs.hasComponent(world, eid, Agent)) {
    const traits = pick(
      {},
      {},
      { squeeze: true },
      { turnRate: 3 },
      { costs: [1, 5] },
      { speeds: [1, 0.5] },
      { manualLinks: true },
    );
    return nav.addAgent(world, eid, { ...place, radius: 0.3, maxSpeed: 3, ...traits });
  }
  return pick(
    () => nav.setGoal(world, eid, place),
    () => nav.setGoal(world, eid, { x: 7.5, y: 7.5, renew: random() < 0.5 }),
    () => nav.clearGoal(world, eid),
    () => nav.steerAgent(world, eid, vector),
    () => nav.pushAgent(world, eid, { x: 4 * vector.x, y: 4 * vector.y }, { seconds: pick(undefined, 0.4) }),
    () => nav.holdPosition(world, eid),
    () => nav.flee(world, eid, place, { distance: 4 }),
    withOther(() => nav.follow(world, eid, other)),
    withOther(() => nav.approach(world, eid, other, { range: 0.5 })),
    withOther(() => nav.moveGroup(world, [eid, other], place)),
    () => nav.setCosts(world, eid, pick(undefined, [1, Infinity], [2, 1])),
    () => nav.setSpeeds(world, eid, pick(undefined, [1, 2])),
    () => nav.removeAgent(world, eid),
    () => ecs.removeComponent(world, eid, Goal),
    () => Goal.x.fill(place.x, eid, eid + 1),
    write('Goal', pick(place, { x: Position.x[eid], y: Position.y[eid] }, { x: NaN, y: 0 })),
    write('Position', pick(place, { x: Position.x[eid] + 0.05 }, { y: NaN })),
    write(pick('Velocity', 'DesiredVelocity', 'Heading'), pick(vector, { x: 0, y: 0 }, { x: NaN })),
    write(pick('TurnRate', 'MaxAcceleration', 'MaxSpeed'), { value: pick(0, 1, 5, -1) }),
    write('Radius', { value: pick(0.1, 0.3, 0.45, 0) }),
    write('Avoidance', pick({ immovable: 1 - Avoidance.immovable[eid] }, { priority: 2 }, { mask: pick(0, 1) })),
  )();
}

function check(world) {
  const { Agent, Arrived, Blocked, Position, Velocity, Heading } = world.crowd.components;
  for (const eid of ecs.query(world, [Agent])) {
    const state = nav.agentState(world, eid);
    const isSound =
      Number.isFinite(Position.x[eid] + Position.y[eid] + Velocity.x[eid] + Velocity.y[eid]) &&
      Math.abs(Math.hypot(Heading.x[eid], Heading.y[eid]) - 1) < 1e-4 &&
      ecs.hasComponent(world, eid, Arrived) === (state === 'arrived') &&
      ecs.hasComponent(world, eid, Blocked) === (state === 'blocked');
    if (!isSound) expect.fail(`Agent ${eid}, which is ${state}, has unsound components`);
  }
}

/** A step is a tick, and then some meddling, which a snapshot must hold though no tick has taken it in. */
function playSteps(world, seed, from, to, byStages = false) {
  const log = [];
  const note = (type, { eid }) => log.push(`${type} ${eid}`);
  world.crowd.events.on('*', note);
  for (let step = from; step < to; step++) {
    const random = createRandom(1000 * seed + step);
    world.crowd.dt = 1 / 20;
    if (!byStages) nav.tickCrowd(world);
    else ecs.pipe(nav.replanSystem, nav.spatialHashSystem, nav.sampledVOSystem, nav.integrateSystem)(world);
    check(world);
    while (random() < 0.6) meddle(world, 1 + Math.floor(AGENTS * random()), random);
    log.push(`${step}: ${nav.hashCrowd(world)}`);
  }
  world.crowd.events.off('*', note);
  return log;
}

test.each(Array.from({ length: SEEDS }, (_, seed) => seed))('seed %i', (seed) => {
  const mesh = createMesh(createRandom(seed));
  const [world, loaded] = ['wasm', 'js'].map((kernel) => {
    const made = nav.withCrowd(ecs.createWorld(), mesh, {
      capacity: 32,
      kernel,
      searchBudget: seed % 2 ? 60 : undefined,
    });
    for (let i = 0; i < AGENTS; i++) ecs.addEntity(made);
    return made;
  });
  for (let from = 0; from < 240; from += 40) {
    const saved = nav.saveCrowd(world);
    const expected = playSteps(world, seed, from, from + 40);
    for (const each of [world, loaded]) {
      nav.restoreCrowd(each, saved);
      expect(playSteps(each, seed, from, from + 40, each === loaded)).toEqual(expected);
    }
  }
});
