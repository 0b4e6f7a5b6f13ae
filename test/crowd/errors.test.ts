import { addEntity, createWorld, getEntityComponents } from 'bitecs';
import { expect, test } from 'vitest';
import { addAgent, agentState, follow, setGoal, tickCrowd, withCrowd } from '../../src/index.js';
import { crowdOn, floorWith, motionOf, play, spawn } from '../support/crowds.js';
import { expectNavError } from '../support/errors.js';

const AGENT = { x: 2, y: 2, radius: 0.5, maxSpeed: 2 };

test.each([
  [{ x: NaN }, 'agent.x is NaN'],
  [{ radius: -1 }, 'agent.radius is -1'],
  [{ maxSpeed: Infinity }, 'agent.maxSpeed is Infinity'],
  [{ maxSpeed: '2' }, 'agent.maxSpeed is "2"'],
  [{ priority: 1.5 }, 'agent.priority is 1.5'],
  [{ costs: [1, -2] }, 'agent.costs[1] is -2'],
])('addAgent refuses %o and adds nothing', (mistake, cause) => {
  const world = crowdOn();
  const eid = addEntity(world);
  expectNavError(() => addAgent(world, eid, { ...AGENT, ...mistake }), 'INVALID_ARGUMENT', cause);
  expect(getEntityComponents(world, eid)).toEqual([]);
});

test('an id past capacity names the option, whether it comes by addAgent or by the tag', () => {
  const world = crowdOn(floorWith(), { capacity: 2 });
  spawn(world, 2, 2);
  const eid = addEntity(world);
  expectNavError(() => addAgent(world, eid, AGENT), 'LIMIT_EXCEEDED', /id 2 .*`capacity`/);
  const errors = [];
  world.crowd.events.on('invalid', ({ error }) => errors.push(error.code));
  addEntity(world, world.crowd.components.Agent);
  tickCrowd(world, 0.1);
  expect(errors).toEqual(['LIMIT_EXCEEDED']);
});

test('bad orders and steps leave a walking crowd as it was', () => {
  const [world, untouched] = [crowdOn(), crowdOn()];
  const [eid] = [world, untouched].map((each) => spawn(each, 2, 5, { goal: { x: 18, y: 5 } }));
  play(world, 1);
  expectNavError(() => setGoal(world, eid, { x: 3, y: NaN }), 'INVALID_ARGUMENT', 'goal.y');
  expectNavError(() => setGoal(world, eid, { x: 3, y: 3, arriveRadius: -1 }), 'INVALID_ARGUMENT', 'arriveRadius');
  expectNavError(() => addAgent(world, eid, AGENT), 'INVALID_STATE', 'an agent already');
  expectNavError(() => agentState(world, addEntity(world)), 'INVALID_STATE', 'not an agent');
  expectNavError(() => follow(world, eid, 99), 'INVALID_STATE', 'does not exist');
  for (const dt of [-1, NaN, Infinity, null])
    expectNavError(() => tickCrowd(world, dt), 'INVALID_ARGUMENT', 'time step');
  play(world, 1);
  play(untouched, 2);
  expect(motionOf(world)).toEqual(motionOf(untouched));
});

test('withCrowd checks its world, its mesh and its options', () => {
  const mesh = floorWith();
  const short = { Position: { x: new Float32Array(5), y: new Float32Array(5) } };
  expectNavError(() => withCrowd({}, mesh), 'INVALID_ARGUMENT', 'createWorld');
  expectNavError(() => withCrowd(createWorld(), {}), 'INVALID_ARGUMENT', 'mesh');
  expectNavError(() => withCrowd(crowdOn(), mesh), 'INVALID_STATE', 'setNavMesh');
  expectNavError(() => crowdOn(mesh, { components: short }), 'INVALID_ARGUMENT', 'at most 5');
  expectNavError(() => tickCrowd(createWorld(), 1), 'INVALID_ARGUMENT', 'withCrowd');
});
