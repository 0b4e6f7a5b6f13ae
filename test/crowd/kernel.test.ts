import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { createRandom } from '../../src/geometry/primitives/random.js';
import { agentState, hashCrowd, neighboursOf, pushAgent, spatialHashSystem } from '../../src/index.js';
import { crowdOn, floorWith, motionOf, play, spawn } from '../support/crowds.js';
import { box } from '../support/polygon-oracle.js';

afterEach(() => vi.unstubAllGlobals());

/** Agents of all sizes and kinds, a pile on one spot and a giant among them. */
function motleyCrowd(kernel, seed, count) {
  const random = createRandom(seed);
  const mesh = floorWith({ perimeters: [box(-30, 30, -20, 20)], holes: [box(-1, 1, -20, -2), box(-1, 1, 2, 20)] });
  const world = crowdOn(mesh, { kernel, capacity: count + 2 });
  const anywhere = () => ({ x: 60 * random() - 30, y: 40 * random() - 20 });
  spawn(world, 15, 0, { radius: 5, goal: { x: 20, y: 10 } });
  for (let i = 0; i < count; i++) {
    const { x, y } = i % 4 === 0 ? { x: -10, y: 0 } : anywhere();
    spawn(world, x, y, {
      radius: 0.2 + random() ** 3,
      maxSpeed: 0.5 + 3 * random(),
      priority: i % 3,
      turnRate: i % 11 === 0 ? 3 : undefined,
      immovable: i % 41 === 1,
      layers: i % 17 === 0 ? 2 : 1,
      mask: i % 13 === 0 ? 1 : 3,
      goal: i % 7 === 0 ? undefined : anywhere(),
    });
  }
  return world;
}

test.each([
  [300, 30],
  [1500, 2],
])('both kernels give the same bits for %i agents over %i s', (count, seconds) => {
  const [wasm, js] = ['wasm', 'js'].map((kernel) => motleyCrowd(kernel, count, count));
  expect([wasm.crowd.kernel, js.crowd.kernel]).toEqual(['wasm', 'js']);
  for (const world of [wasm, js]) {
    for (let eid = 5; eid < count; eid += 50) pushAgent(world, eid, { x: 20, y: -5 });
    play(world, seconds, undefined, 1 / 30);
  }
  expect(hashCrowd(js)).toBe(hashCrowd(wasm));
  expect(motionOf(js)).toEqual(motionOf(wasm));
  expect(motionOf(wasm)[0].every(Number.isFinite)).toBe(true);
});

test('where WebAssembly is refused the JavaScript kernel runs, and the world says so', () => {
  vi.stubGlobal('WebAssembly', undefined);
  const world = crowdOn();
  const eid = spawn(world, 2, 5, { goal: { x: 5, y: 5 } });
  play(world, 3);
  expect([world.crowd.kernel, agentState(world, eid)]).toEqual(['js', 'arrived']);
});

test('each list of neighbours holds those that the agent overlaps most deeply', () => {
  const property = fc.property(fc.nat(), fc.integer({ min: 1, max: 250 }), (seed, count) => {
    const world = motleyCrowd('wasm', seed, count);
    play(world, 0.5, undefined, 1 / 30);
    const { Position, Radius, Avoidance } = spatialHashSystem(world).crowd.components;
    const ids = Array.from({ length: count + 1 }, (_, i) => i + 1);
    for (const id of ids) {
      const gapTo = (other) =>
        Math.hypot(Position.x[id] - Position.x[other], Position.y[id] - Position.y[other]) -
        Radius.value[id] -
        Radius.value[other];
      const seen = ids.filter((other) => other !== id && Avoidance.mask[id] & Avoidance.layers[other]);
      const gaps = seen
        .map(gapTo)
        .filter((gap) => gap < 0)
        .sort((a, b) => a - b)
        .slice(0, 8);
      const listed = neighboursOf(world, id).map(gapTo).slice(0, gaps.length);
      // The hash tells the nearest to within a few thousandths of a radius.
      expect(listed).toEqual(gaps.map((gap) => expect.closeTo(gap, 2.5)));
    }
  });
  fc.assert(property, { numRuns: 20 });
});
