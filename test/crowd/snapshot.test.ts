import { readFileSync } from 'node:fs';
import { createEntityIndex, createWorld, removeEntity, withVersioning } from 'bitecs';
import { expect, test } from 'vitest';
import {
  agentState,
  clearGoal,
  decodeNavMesh,
  encodeNavMesh,
  follow,
  restoreCrowd,
  saveCrowd,
  setCosts,
  setGoal,
  steerAgent,
  withCrowd,
} from '../../src/index.js';
import {
  crowdOn,
  floorWith,
  motionOf,
  play,
  positionOf,
  recordEvents,
  scatteredCrowd,
  spawn,
} from '../support/crowds.js';
import { expectNavError } from '../support/errors.js';
import { box } from '../support/polygon-oracle.js';
import { testdataPath } from '../support/testdata.js';

const OPTIONS = { searchBudget: 150 };

/** Shared and single searches, both slow enough to be caught half way, and every other kind of order. */
function busyWorld() {
  const { world, eids } = scatteredCrowd(120, OPTIONS);
  for (const eid of eids) setGoal(world, eid, eid % 3 ? { x: 30.5, y: 30.5 } : { x: 56, y: eid / 2 });
  follow(world, eids[0], eids[5]);
  steerAgent(world, eids[1], { x: 1, y: 0.5 });
  setCosts(world, eids[2], [2, Infinity]);
  return world;
}

test.each([0, 1, 2, 5, 17, 40, 600])('saved after %i ticks, a run continues bit for bit in a new world', (ticks) => {
  const world = busyWorld();
  play(world, ticks / 60);
  const copy = crowdOn(decodeNavMesh(encodeNavMesh(world.crowd.mesh)), { ...OPTIONS, kernel: 'js' });
  expect(restoreCrowd(copy, saveCrowd(world)).sameMesh).toBe(true);
  const events = [world, copy].map(recordEvents);
  for (const each of [world, copy]) play(each, 6);
  expect(motionOf(copy)).toEqual(motionOf(world));
  expect(events[1]).toEqual(events[0]);
});

test('a restored run saves the same bytes as the one that it came from', () => {
  const [world, copy] = [busyWorld(), scatteredCrowd(0, OPTIONS).world];
  play(world, 1);
  restoreCrowd(copy, saveCrowd(world));
  for (let tick = 0; tick < 30; tick++) {
    for (const each of [world, copy]) play(each, 1 / 60);
    expect(Buffer.compare(saveCrowd(copy), saveCrowd(world))).toBe(0);
  }
});

test('a rollback undoes orders, removals and newcomers, and saving changes nothing', () => {
  const [world, untouched] = [busyWorld(), busyWorld()];
  play(world, 0.25);
  const saved = saveCrowd(world);
  setGoal(world, 9, { x: 1, y: 1 });
  const newcomer = spawn(world, 1, 1);
  removeEntity(world, 6);
  play(world, 2);
  expect(restoreCrowd(world, saved).eids).toHaveLength(120);
  expectNavError(() => agentState(world, newcomer), 'INVALID_STATE', 'not an agent');
  play(world, 3);
  play(untouched, 3.25);
  const agentRows = (each) => motionOf(each).map((column) => column.subarray(0, 121));
  expect(agentRows(world)).toEqual(agentRows(untouched));
});

test('on another mesh the agents find their way anew', () => {
  const world = crowdOn();
  const eid = spawn(world, 2, 5, { goal: { x: 18, y: 5 } });
  play(world, 1);
  const copy = crowdOn(floorWith({ holes: [box(3, 12, 0, 8)] }));
  expect(restoreCrowd(copy, saveCrowd(world))).toEqual({ eids: [eid], sameMesh: false });
  play(copy, 14);
  expect([agentState(copy, eid), Math.round(positionOf(copy, eid).x)]).toEqual(['arrived', 18]);
});

test('a snapshot that cannot be restored is refused by cause, and changes nothing', () => {
  const world = busyWorld();
  const saved = saveCrowd(world);
  play(world, 0.5);
  const before = saveCrowd(world);
  expectNavError(() => restoreCrowd(world, 'text'), 'INVALID_ARGUMENT', 'bytes');
  expectNavError(() => restoreCrowd(world, saved.with(0, 0)), 'INVALID_FILE', 'BITNAVCS');
  expectNavError(() => restoreCrowd(world, saved.with(8, 9)), 'UNSUPPORTED', 'version 9');
  expectNavError(() => restoreCrowd(world, saved.subarray(0, -1)), 'INVALID_FILE', 'checksum');
  expectNavError(() => restoreCrowd(world, saved.with(5000, saved[5000] ^ 1)), 'INVALID_FILE', 'checksum');
  expectNavError(() => restoreCrowd(crowdOn(floorWith(), { capacity: 9 }), saved), 'LIMIT_EXCEEDED', 'capacity');
  expect(saveCrowd(world)).toEqual(before);

  const versioned = withCrowd(createWorld(createEntityIndex(withVersioning(8))), floorWith());
  const eid = spawn(versioned, 2, 2);
  const withAgent = saveCrowd(versioned);
  removeEntity(versioned, eid);
  expectNavError(() => restoreCrowd(versioned, withAgent), 'INVALID_STATE', 'restore the entities first');
});

test('a shared search that an agent left half way is restored as far as it had grown', () => {
  const { world, eids } = scatteredCrowd(60, OPTIONS);
  for (const eid of eids) setGoal(world, eid, { x: 56, y: 56 });
  play(world, 2 / 60);
  clearGoal(world, eids[0]);
  const copy = crowdOn(world.crowd.mesh, OPTIONS);
  restoreCrowd(copy, saveCrowd(world));
  for (const each of [world, copy]) play(each, 2);
  expect(motionOf(copy)).toEqual(motionOf(world));
});

test('a version 1 snapshot opens whole, and its agents finish their orders', () => {
  const read = (name) => readFileSync(testdataPath(`saved/${name}`));
  const world = crowdOn(decodeNavMesh(read('terrain.navmesh')));
  const { eids, sameMesh } = restoreCrowd(world, read('crowd-v1.snapshot'));
  const { Radius, MaxSpeed, Goal, Avoidance } = world.crowd.components;
  expect([eids.length, sameMesh]).toEqual([12, true]);
  expect([Radius.value[5], MaxSpeed.value[5], Goal.x[5], Avoidance.priority[5]]).toEqual([0.4, 3, 45, 2]);
  expect(eids.map((eid) => agentState(world, eid))).toEqual([...Array(10).fill('moving'), 'planning', 'idle']);
  play(world, 60, undefined, 1 / 30);
  expect(eids.map((eid) => agentState(world, eid))).toEqual([...Array(11).fill('arrived'), 'idle']);
});
