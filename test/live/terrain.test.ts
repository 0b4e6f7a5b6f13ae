import { expect, test } from 'vitest';
import { createDistanceField, createPointSampler, sampleField, setCells } from '../../src/geometry/index.js';
import { beginRoute, continueRoute, createRouteSearch } from '../../src/geometry/paths/route-search.js';
import { tripsOn } from '../support/path-maps.js';
import { startGame } from './support.js';

function routesOn(mesh, seed, radius) {
  const search = createRouteSearch(mesh);
  return tripsOn(mesh, seed, 3).map(([start, goal]) => {
    const from = { startX: start.x, startY: start.y, startZ: NaN, startTriangle: -1 };
    beginRoute(search, { ...from, goalX: goal.x, goalY: goal.y, goalZ: NaN, radius, costs: [1, 3, 0.5, 10] });
    const steps = continueRoute(search, 1e9);
    return { steps, x: [...search.route.x.subarray(0, search.route.count)] };
  });
}

test.each([
  ['grid', 0.3],
  ['grid', 0.8],
  ['turned polygons', 0],
  ['turned polygons', 0.4],
])(
  'on a live %s, no route of radius %d and no count of steps shows what was searched before an edit',
  (kind, radius) => {
    for (let seed = 0; seed < Number(process.env.RUNS ?? 1); seed++) {
      const [busy, quiet] = [startGame(kind, seed), startGame(kind, seed)];
      for (let i = 1; i <= 24; i++) {
        busy.edit();
        quiet.edit();
        const routes = routesOn(busy.live, i, radius);
        // The quiet mesh is asked seldom, and other radii then push all that it knows out of its memory.
        if (i % 6 > 0) continue;
        expect(routes).toEqual(routesOn(quiet.live, i, radius));
        for (let other = 1; other <= 16; other++) routesOn(quiet.live, i, 1e-3 * other);
      }
    }
  },
);

test('an edit makes a field stale, while a sampler follows it', () => {
  const { live } = startGame('grid', 1);
  const sample = createPointSampler(live);
  const field = createDistanceField(live, [sample()]);
  expect(field.isStale).toBe(false);
  setCells(live, { x: 0, y: 0, width: 8, height: 16, cells: 0 });
  expect(field.isStale).toBe(true);
  expect(() => sampleField(field, sample())).toThrow(/out of date/);
  expect(Math.min(...Array.from({ length: 200 }, () => sample().x))).toBeGreaterThanOrEqual(8);
});
