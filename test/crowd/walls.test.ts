import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createRandom } from '../../src/geometry/primitives/random.js';
import { agentState, findPath, navMeshFromGrid, navMeshFromPolygons, steerAgent, tickCrowd } from '../../src/index.js';
import { crowdOn, distanceTo, play, positionOf, spawn } from '../support/crowds.js';
import { distanceToSegment, segmentsCross, wallsOf } from '../support/floor-oracle.js';
import { paintGrid } from '../support/grids.js';
import { box } from '../support/polygon-oracle.js';

const SIDE = 24;

/** A noisy grid, or a room of slanted holes and thin walls. */
function clutteredMesh(random) {
  if (random() < 0.5) return navMeshFromGrid(paintGrid(SIDE, SIDE, () => random() > 0.2));
  const shape = (corners) => {
    const [x, y] = [SIDE * random(), SIDE * random()];
    return Array.from({ length: corners }, () => ({ x: x + 8 * random() - 4, y: y + 8 * random() - 4 }));
  };
  const shapes = (count, corners) => Array.from({ length: count }, () => shape(corners));
  return navMeshFromPolygons({ perimeters: [box(0, SIDE, 0, SIDE)], holes: shapes(14, 3), walls: shapes(8, 2) });
}

test('no push, order or time step puts a disc in a wall or a centre through one', () => {
  const property = fc.property(fc.nat(), fc.constantFrom(1 / 144, 1 / 30, 0.1, 1), (seed, dt) => {
    const random = createRandom(seed);
    const anywhere = () => ({ x: SIDE * random(), y: SIDE * random() });
    const mesh = clutteredMesh(random);
    const walls = wallsOf(mesh);
    const world = crowdOn(mesh);
    const { Radius } = world.crowd.components;
    const meeting = anywhere();
    const eids = Array.from({ length: 30 }, (_, i) => {
      const { x, y } = i % 2 ? meeting : anywhere();
      const eid = spawn(world, x, y, { radius: 0.05 + 0.6 * random(), maxSpeed: 1 + 8 * random(), goal: anywhere() });
      if (i % 5 === 0) steerAgent(world, eid, { x: 9 * random() - 4.5, y: 9 * random() - 4.5 });
      return eid;
    });
    for (let tick = 0; tick < 60; tick++) {
      const before = eids.map((eid) => positionOf(world, eid));
      tickCrowd(world, dt);
      for (const [i, eid] of eids.entries()) {
        const after = positionOf(world, eid);
        const clearance = Math.min(...walls.map((wall) => distanceToSegment(after, wall)));
        expect(clearance / Radius.value[eid]).toBeGreaterThan(0.998);
        // A longer move may have slid round a corner, so that its chord proves nothing.
        if (distanceTo(world, eid, before[i]) > 1.9 * Radius.value[eid]) continue;
        expect(walls.some((wall) => segmentsCross([before[i], after], wall))).toBe(false);
      }
    }
  });
  fc.assert(property, { numRuns: 12 });
});

test('a lone agent of any size gets wherever findPath says that it can, in about the time that the path takes', () => {
  const property = fc.property(fc.nat(), fc.constantFrom(1 / 60, 1 / 20), (seed, dt) => {
    const random = createRandom(seed);
    const mesh = clutteredMesh(random);
    const world = crowdOn(mesh);
    const radius = random() < 0.2 ? 0.5 : 0.1 + 0.8 * random();
    const goal = { x: SIDE * random(), y: SIDE * random() };
    const eid = spawn(world, SIDE * random(), SIDE * random(), { radius, goal });
    const path = findPath(mesh, positionOf(world, eid), goal, { radius });
    fc.pre(path.status !== 'none');
    play(world, 2 + (1.4 * path.length) / 2, undefined, dt);
    expect(distanceTo(world, eid, path.points.at(-1))).toBeLessThan(radius);
    expect(path.status === 'found' ? ['arrived'] : ['arrived', 'blocked']).toContain(agentState(world, eid));
  });
  fc.assert(property, { numRuns: 300 });
});
