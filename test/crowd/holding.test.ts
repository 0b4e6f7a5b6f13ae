import { expect, test } from 'vitest';
import { agentState, clearGoal, holdPosition, setGoal } from '../../src/index.js';
import { crowdOn, distanceTo, play, positionOf, spawn } from '../support/crowds.js';

/** How far a walker that heads straight through an agent moves it. */
function shoveOf(prepare) {
  const world = crowdOn();
  const stander = spawn(world, 10, 5);
  prepare(world, stander);
  const walker = spawn(world, 2, 5, { goal: { x: 18, y: 5 }, priority: 9 });
  let shove = 0;
  play(world, 12, () => {
    shove = Math.max(shove, distanceTo(world, stander, { x: 10, y: 5 }));
  });
  expect(agentState(world, walker)).toBe('arrived');
  return shove;
}

test('a holder is not shoved, even by a higher priority, until clearGoal', () => {
  expect(shoveOf(holdPosition)).toBe(0);
  const holdAndClear = (world, eid) => {
    holdPosition(world, eid);
    clearGoal(world, eid);
  };
  expect(shoveOf(holdAndClear)).toBeGreaterThan(0.3);
});

test('a walker that is told to hold stops, and the next order ends it', () => {
  const world = crowdOn();
  const eid = spawn(world, 2, 5, { goal: { x: 18, y: 5 } });
  play(world, 2);
  holdPosition(world, eid);
  const { x } = positionOf(world, eid);
  play(world, 2);
  expect(agentState(world, eid)).toBe('idle');
  expect(positionOf(world, eid).x - x).toBeLessThan(0.5);
  setGoal(world, eid, { x: 18, y: 5 });
  play(world, 8);
  expect(agentState(world, eid)).toBe('arrived');
});
