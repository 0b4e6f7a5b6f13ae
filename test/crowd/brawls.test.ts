// Attackers whose targets attack too.
import { expect, test } from 'vitest';
import { agentState, approach } from '../../src/index.js';
import { crowdOn, floorWith, play, recordEvents, spawn } from '../support/crowds.js';
import { box } from '../support/polygon-oracle.js';

const createField = () => crowdOn(floorWith({ perimeters: [box(0, 60, 0, 40)] }));

test.each([
  ['a duel', [1, 0]],
  ['a circle of three', [1, 2, 0]],
  ['a circle of five', [1, 2, 3, 4, 0]],
  ['four against one', [1, 0, 0, 0, 0]],
])('%s comes to rest, with all in range', (_, targets) => {
  const world = createField();
  const eids = targets.map((_, i) => spawn(world, 14 + 20 * (i % 2), 18 + 1.3 * i));
  for (const [i, eid] of eids.entries()) approach(world, eid, eids[targets[i]], { range: 0.2 });
  play(world, 15);
  expect(eids.map((eid) => agentState(world, eid))).toEqual(eids.map(() => 'arrived'));
  expect(world.crowd.stats.awake).toBe(0);
});

test('one that charges a distant enemy is caught from behind', () => {
  const world = createField();
  const [chaser, charger, enemy] = [spawn(world, 2, 20, { maxSpeed: 3 }), spawn(world, 5, 20), spawn(world, 58, 20)];
  const events = recordEvents(world);
  approach(world, chaser, charger, { range: 0.2 });
  approach(world, charger, enemy, { range: 0.2 });
  approach(world, enemy, charger, { range: 0.2 });
  play(world, 6);
  expect(events).toContainEqual(['arrived', chaser]);
});
