import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { findPath, navMeshFromPolygons, withLinks } from '../../src/geometry/index.js';
import { createDisc, setDisc } from '../../src/geometry/paths/disc.js';
import { beginField, continueField, createGoalField } from '../../src/geometry/paths/goal-field.js';
import { nearestFit } from '../../src/geometry/paths/nearest-fit.js';
import { roundRoute } from '../../src/geometry/paths/round.js';
import { beginRoute, continueRoute, createRouteSearch } from '../../src/geometry/paths/route-search.js';
import { distance } from '../support/floor-oracle.js';
import { noiseMesh, pathMeshes, seeds, tripsOn } from '../support/path-maps.js';
import { expectClear, legsOf } from '../support/path-oracles.js';
import { box, ringOf } from '../support/polygon-oracle.js';
import { at } from '../support/rooms.js';

const settings = { numRuns: 40 * Number(process.env.RUNS ?? 1), endOnFailure: true };
const requestOf = (start, goal, radius, costs = null) => ({
  ...{ startX: start.x, startY: start.y, startZ: NaN, startTriangle: -1 },
  ...{ goalX: goal.x, goalY: goal.y, goalZ: NaN, radius, costs },
});
const copyOf = (route) => [
  route.status,
  ...['x', 'y', 'side', 'link'].map((key) => [...route[key].slice(0, route.count)]),
];

function run(search, request, slice) {
  let steps = 0;
  for (beginRoute(search, request); !search.done; ) steps += continueRoute(search, slice);
  return { steps, route: copyOf(search.route) };
}

function ask(field, request, slice) {
  for (beginField(field, request); !field.done; ) continueField(field, request, slice);
  return copyOf(field.route);
}

describe('a route', () => {
  test('and its steps depend neither on the slices nor on earlier searches', () => {
    let used = createRouteSearch(noiseMesh(1, 30));
    const profiles = fc.constantFrom(null, [1, Infinity], [1, 3], [1, 0.5]);
    const property = fc.property(pathMeshes, seeds, fc.constantFrom(0, 0.3), profiles, (mesh, seed, radius, costs) => {
      used = createRouteSearch(mesh, used);
      for (const [start, goal] of tripsOn(mesh, seed, 3)) {
        const request = requestOf(start, goal, radius, costs);
        expect(run(used, request, 1 + (seed % 7))).toEqual(run(createRouteSearch(mesh), request, 1e9));
      }
    });
    fc.assert(property, settings);
  });

  test('names the side of each corner, and leaves a start that touches a wall where it is', () => {
    const mesh = navMeshFromPolygons({ perimeters: [box(0, 20, 0, 10)], holes: [box(5, 6, 0, 7), box(12, 13, 3, 10)] });
    const [status, x, , side] = run(createRouteSearch(mesh), requestOf(at(4.5004, 2), at(18, 8), 0.5), 1e9).route;
    expect([status, x, side]).toEqual(['found', [4.5004, 5, 6, 12, 13, 18], [0, -1, -1, 1, 1, 0]]);
  });

  test('to another region takes no more steps on a large mesh', () => {
    const mesh = noiseMesh(3, 200);
    const [status, x, y] = run(createRouteSearch(mesh), requestOf(at(3, 100), at(-5, 100), 0.3), 1e9).route;
    expect(status).toBe('partial');
    expect(run(createRouteSearch(mesh), requestOf(at(x[0], y[0]), at(-5, 100), 0.3), 1e9).steps).toBeLessThan(1000);
  });
});

describe('a goal field', () => {
  test('gives sound routes that do not depend on who asked before', () => {
    const meshes = fc.oneof(
      pathMeshes,
      seeds.map((seed) => noiseMesh(seed, 20)),
    );
    const property = fc.property(meshes, seeds, (mesh, seed) => {
      const [goal, ...starts] = tripsOn(mesh, seed, 4).flat();
      const shared = createGoalField(mesh);
      for (const start of starts) {
        const request = requestOf(start, goal, 0.2);
        expect(ask(shared, request, 5)).toEqual(ask(createGoalField(mesh), request, 1e9));
        const own = findPath(mesh, start, goal, { radius: 0.2, optimal: true });
        if (own.startMoved || (own.status !== 'found' && shared.route.status === 'none')) continue;
        const points = roundRoute(shared.route, setDisc(createDisc(), mesh, request));
        expect([shared.route.status, points[0]]).toEqual([own.status, start]);
        expect(distance(points.at(-1), goal)).toBeCloseTo(distance(own.points.at(-1), goal), 9);
        expectClear(mesh, { points }, 0.2);
        const length = legsOf(points).reduce((sum, leg) => sum + distance(...leg), 0);
        if (own.status === 'found') expect(length).toBeLessThan(1.15 * own.length);
      }
    });
    fc.assert(property, settings);
  });

  test('leaves links and unequal prices to single searches', () => {
    const mesh = navMeshFromPolygons({ perimeters: [box(0, 9, 0, 9)], areas: [{ ring: box(4, 5, 0, 8), type: 1 }] });
    const statusOf = (floor, costs) => ask(createGoalField(floor), requestOf(at(1, 1), at(8, 1), 0.2, costs), 99)[0];
    const linked = withLinks(mesh, [{ from: at(2, 2), to: at(7, 2) }]);
    expect([statusOf(mesh, [1, Infinity]), statusOf(mesh, [1, 2]), statusOf(linked, null)]).toEqual([
      'found',
      'none',
      'none',
    ]);
  });
});

test('nearestFit leaves a slot by its mouth, not through its side', () => {
  const mesh = navMeshFromPolygons({ perimeters: [box(0, 10, 0, 10)], walls: [ringOf(0.5, 0, 0.5, 3)] });
  const out = { x: NaN, y: NaN, z: NaN };
  expect(nearestFit(mesh, requestOf(at(0.4, 1), at(0, 0), 0.5), out)).toBe(true);
  expect(out.y).toBeGreaterThan(3);
  expect(nearestFit(mesh, requestOf(at(0.4, 1), at(0, 0), 6), out)).toBe(false);
});
