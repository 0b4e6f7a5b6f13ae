import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import * as nav from '../../src/geometry/index.js';
import { gridOf } from '../support/grids.js';
import { at } from '../support/rooms.js';

function queryAndDiscard() {
  const mesh = nav.navMeshFromGrid(gridOf('...1....', '..#1.#..', '........'));
  const [start, goal] = [at(0.5, 1.5), at(7.5, 1.5)];
  for (const price of [3, Infinity]) {
    const options = { radius: 0.3, costs: [1, price] };
    nav.findPath(mesh, start, goal, options);
    nav.sampleField(nav.createDistanceField(mesh, [goal], options), start);
    nav.createPointSampler(mesh, options)();
  }
  for (const query of [nav.slide, nav.raycast, nav.hasLineOfSight]) query(mesh, start, goal, { radius: 0.3 });
  for (const query of [nav.visibilityPolygon, nav.nearestWall, nav.nearestPoint]) query(mesh, start);
  return [mesh, mesh.vertices, mesh.bvh, mesh.graph].map((part) => new WeakRef(part));
}

test('no query keeps a discarded mesh alive', async () => {
  setFlagsFromString('--expose-gc');
  const parts = queryAndDiscard();
  await setImmediate();
  runInNewContext('gc')();
  expect(parts.map((part) => part.deref() !== undefined)).toEqual([false, false, false, false]);
});
