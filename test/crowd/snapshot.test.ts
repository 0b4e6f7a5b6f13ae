import { readFileSync } from 'node:fs';
import { addEntity, createEntityIndex, createWorld, removeEntity, withVersioning } from 'bitecs';
import { expect, test } from 'vitest';
import {
  agentState,
  cancelLink,
  clearGoal,
  decodeNavMesh,
  encodeNavMesh,
  finishLink,
  follow,
  hashCrowd,
  pushAgent,
  restoreCrowd,
  saveCrowd,
  setCosts,
  setGoal,
  steerAgent,
  withCrowd,
} from '../../src/index.js';
import {
  crowdOn,
  distanceTo,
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
const read = (name) => readFileSync(testdataPath(`saved/${name}`));

/** Shared and single searches, both slow enough to be caught half way, and every other kind of order. */
function busyWorld() {
  const { world, eids } = scatteredCrowd(120, OPTIONS);
  for (const eid of eids) setGoal(world, eid, eid % 3 ? { x: 30.5, y: 30.5 } : { x: 56, y: eid / 2 });
  follow(world, eids[0], eids[5]);
  steerAgent(world, eids[1], { x: 1, y: 0.5 });
  setCosts(world, eids[2], [2, Infinity]);
  pushAgent(world, eids[3], { x: 9, y: 4 }, { seconds: 1 });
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
  const world = crowdOn(decodeNavMesh(read('terrain.navmesh')));
  const { eids, sameMesh } = restoreCrowd(world, read('crowd-v1.snapshot'));
  const { Radius, MaxSpeed, Goal, Avoidance } = world.crowd.components;
  expect([eids.length, sameMesh]).toEqual([12, true]);
  expect([Radius.value[5], MaxSpeed.value[5], Goal.x[5], Avoidance.priority[5]]).toEqual([0.4, 3, 45, 2]);
  expect(eids.map((eid) => agentState(world, eid))).toEqual([...Array(10).fill('moving'), 'planning', 'idle']);
  play(world, 60, undefined, 1 / 30);
  expect(eids.map((eid) => agentState(world, eid))).toEqual([...Array(11).fill('arrived'), 'idle']);
});

/** Saved by 0.1.0, with its own account of each agent then, and 30 s later. */
function restoreVersion1(mesh = decodeNavMesh(read('orders.navmesh'))) {
  const world = crowdOn(mesh);
  const agents = JSON.parse(read('orders-v1.json'));
  const { eids } = restoreCrowd(world, read('orders-v1.snapshot'));
  expect(eids).toEqual(agents.map(({ eid }) => eid));
  return { world, agents, onLink: agents.find(({ name }) => name === 'on a manual link').eid };
}

test('under every order of version 1, an agent keeps its place and settings, and ends as it did then', () => {
  const { world, agents, onLink } = restoreVersion1();
  const { Position, Radius, MaxSpeed, MaxAcceleration, Avoidance } = world.crowd.components;
  const columns = [Position, Radius, MaxSpeed, MaxAcceleration, Avoidance].flatMap(Object.values);
  for (const { name, eid, state, values } of agents) {
    expect([agentState(world, eid), columns.map((column) => column[eid])], name).toEqual([state, values]);
  }
  const events = recordEvents(world);
  const keepsDry = () => {
    const { x, y } = positionOf(world, agents.find(({ name }) => name === 'shunning water').eid);
    expect(x > 13 && x < 16 && y > 24 && y < 36).toBe(false);
  };
  play(world, 10, keepsDry, 1 / 30);
  finishLink(world, onLink);
  play(world, 20, keepsDry, 1 / 30);
  for (const { name, eid, end } of agents) {
    const own = events.filter((event) => event[1] === eid).map(([type]) => type);
    expect([agentState(world, eid), own], name).toEqual([end.state, end.events]);
    // A follower may come to rest on any side of its leader.
    expect(distanceTo(world, eid, end), name).toBeLessThan(name === 'following' ? 2.5 : 0.5);
  }
});

test('an agent that version 1 saved on a link can turn back', () => {
  const { world, onLink } = restoreVersion1();
  cancelLink(world, onLink);
  expect(distanceTo(world, onLink, { x: 29, y: 38 })).toBeLessThan(0.01);
});

test('equal states give equal bytes and hashes, whatever the capacity, the kernel and what came before', () => {
  const [plain, worn] = [crowdOn(), crowdOn(floorWith(), { capacity: 77, kernel: 'js' })];
  const options = { radius: 0.9, turnRate: 2, costs: [3], mask: 2, goal: { x: 3, y: 3 } };
  const former = [1, 2, 3, 4].map((i) => spawn(worn, 4 * i, 5, options));
  play(worn, 1);
  for (const eid of former.toReversed()) removeEntity(worn, eid);
  play(plain, 1);
  for (const world of [plain, worn]) {
    for (const y of [2, 4, 6]) spawn(world, 2, y, { costs: [y], goal: y > 2 ? { x: 18, y: 8 - y } : undefined });
  }
  for (let second = 0; second < 10; second++) {
    expect(Buffer.compare(saveCrowd(worn), saveCrowd(plain))).toBe(0);
    expect(hashCrowd(worn)).toBe(hashCrowd(plain));
    for (const world of [plain, worn]) play(world, 1);
  }
});

test('the least write to any component changes the hash', () => {
  const world = busyWorld();
  play(world, 0.5);
  const { Corridor, ...written } = world.crowd.components;
  const hashes = Object.values(written)
    .flatMap(Object.values)
    .map((column) => {
      const isWhole = !(column instanceof Float64Array || column instanceof Float32Array);
      column[9] = isWhole ? column[9] ^ 1 : (column[9] || 1) * (1 + 2 ** -22);
      return hashCrowd(world);
    });
  expect(new Set(hashes).size).toBe(hashes.length);
});

test('`into` is written over if it is long enough, aligned or not, and left alone if not', () => {
  const world = busyWorld();
  play(world, 0.5);
  const expected = saveCrowd(world);
  for (const offset of [0, 3, 8]) {
    const whole = new Uint8Array(expected.length + 20).fill(7);
    const saved = saveCrowd(world, { into: whole.subarray(offset) });
    expect([saved.buffer === whole.buffer, saved.byteOffset, Buffer.compare(saved, expected)]).toEqual([
      true,
      offset,
      0,
    ]);
    expect(whole.at(-1)).toBe(7);
    expect(restoreCrowd(world, saved).sameMesh).toBe(true);
  }
  const short = new ArrayBuffer(expected.length - 1);
  expect(Buffer.compare(saveCrowd(world, { into: short }), expected)).toBe(0);
  expect(new Uint8Array(short).some(Boolean)).toBe(false);
  expectNavError(() => saveCrowd(world, { into: [] }), 'INVALID_ARGUMENT', 'into');
});

test('`idMap` moves agents, their searches and their leaders to other ids', () => {
  const world = crowdOn(floorWith({ holes: [box(9, 10, 0, 7)] }), { searchBudget: 1 });
  const goals = [2, 5, 8].map((y) => ({ x: 17, y }));
  const eids = goals.map((goal) => spawn(world, 2, goal.y, { goal, radius: 0.2 + goal.y / 20 }));
  const flag = addEntity(world, world.crowd.components.Position);
  const follower = spawn(world, 5, 5);
  follow(world, follower, flag);
  play(world, 2 / 60);
  expect(world.crowd.stats.queued).toBeGreaterThan(1);

  const copy = crowdOn(world.crowd.mesh);
  const { Position, Radius } = copy.crowd.components;
  const [, , , other, , newFlag] = Array.from({ length: 6 }, () => addEntity(copy, Position));
  [Position.x[newFlag], Position.y[newFlag]] = [5, 9];
  const idMap = new Map([...eids.map((eid, i) => [eid, eids[(i + 1) % 3]]), [flag, newFlag], [follower, other]]);
  const saved = saveCrowd(world);
  expectNavError(() => restoreCrowd(copy, saved, { idMap: new Map([[1, 2]]) }), 'INVALID_ARGUMENT', 'no two agents');
  expect(restoreCrowd(copy, saved, { idMap }).eids).toEqual([2, 3, 1, other]);
  play(copy, 15);
  for (const [i, eid] of eids.entries()) {
    expect(Radius.value[idMap.get(eid)]).toBe(0.2 + goals[i].y / 20);
    expect(distanceTo(copy, idMap.get(eid), goals[i])).toBeLessThan(0.1);
  }
  expect(distanceTo(copy, other, { x: 5, y: 9 })).toBeLessThan(0.8);
});

test.each([1, 2])('damage anywhere in version %i is a NavError, and changes nothing', (version) => {
  const { world } = restoreVersion1();
  const saved = version === 1 ? new Uint8Array(read('orders-v1.snapshot')) : saveCrowd(world);
  play(world, 0.5);
  const before = hashCrowd(world);
  for (let at = 0; at < saved.length; at += at < 32 ? 1 : 97) {
    for (const bytes of [saved.with(at, saved[at] ^ (1 << (at % 8))), saved.subarray(0, at), saved.slice(at + 1)]) {
      expect(() => restoreCrowd(world, bytes)).toThrow(expect.objectContaining({ name: 'NavError' }));
    }
  }
  expect(hashCrowd(world)).toBe(before);
});
