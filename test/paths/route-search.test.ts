import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { findPath, navMeshFromGrid, navMeshFromPolygons, withLinks } from '../../src/geometry/index.js';
import { beginField, continueField, createGoalField } from '../../src/geometry/paths/goal-field.js';
import { nearestFit } from '../../src/geometry/paths/nearest-fit.js';
import { beginRoute, continueRoute, createRouteSearch } from '../../src/geometry/paths/route-search.js';
import { surveyRoute } from '../../src/geometry/paths/terrain/survey.js';
import { distance } from '../support/floor-oracle.js';
import { paintGrid } from '../support/grids.js';
import { noiseMesh, pathMeshes, seeds, tripsOn } from '../support/path-maps.js';
import { expectClear } from '../support/path-oracles.js';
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

  test('and its steps show no trace of others of its class, with links beside walls too', () => {
    const links = [{ from: at(1.1, 1), to: at(17, 18.9), cost: 3, twoWay: true }];
    const grid = paintGrid(20, 20, (x, y) => (x % 19 && y % 19 && (x % 4 || y % 3) ? 1 + +((x + 2 * y) % 7 < 2) : 0));
    const build = () => withLinks(navMeshFromGrid(grid), links);
    const used = createRouteSearch(build());
    tripsOn(used.trip.mesh, 1, 12).forEach(([start, goal], i) => {
      const request = requestOf(start, goal, 0.26 + 0.004 * i, [1, 3 + 0.03 * i]);
      expect(run(used, request, 9)).toEqual(run(createRouteSearch(build()), request, 1e9));
    });
  });

  test('through rooms of many doors is nearly the shortest, and shows no trace of the chains that were known', () => {
    const isWall = (x, y) => (x % 9 === 0 && (y + 2 * x) % 7 > 1) || (y % 9 === 0 && (x + 4 * y) % 11 > 0);
    const build = () => navMeshFromGrid(paintGrid(64, 64, (x, y) => !isWall(x, y)));
    const mesh = build();
    const used = createRouteSearch(mesh);
    const detours = tripsOn(mesh, 5, 200).map(([start, goal], i) => {
      const request = requestOf(start, goal, [0, 0.3, 0.7][i % 3]);
      if (i % 20 === 19) expect(run(used, request, 3)).toEqual(run(createRouteSearch(build()), request, 1e9));
      return findPath(mesh, start, goal).length / findPath(mesh, start, goal, { optimal: true }).length - 1 || 0;
    });
    expect(Math.max(...detours)).toBeLessThan(0.1);
    expect(detours.reduce((sum, detour) => sum + detour) / detours.length).toBeLessThan(0.01);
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

  test('to a far goal out of reach looks only at what it can reach, and pauses on the way', () => {
    const isPen = (x, y) => Math.max(x, y) === 40;
    const stepsOn = (side) => {
      const mesh = navMeshFromGrid(paintGrid(side, side, (x, y) => !isPen(x, y) && (x % 8 > 2 || y % 8 > 2)));
      const search = createRouteSearch(mesh);
      const slices = [];
      for (beginRoute(search, requestOf(at(5, 5), at(side - 2, side - 2), 0.3)); !search.done; ) {
        slices.push(continueRoute(search, 50));
      }
      const [status, x, y] = copyOf(search.route);
      expect([status, x.at(-1), y.at(-1)]).toEqual(['partial', 39.7, 39.7]);
      expect(Math.max(...slices)).toBeLessThan(200);
      return slices.reduce((sum, steps) => sum + steps);
    };
    expect(stepsOn(400)).toBeLessThan(1.2 * stepsOn(200));
  });
});

describe('a goal field', () => {
  const profiles = fc.constantFrom(null, [1, 3], [1, 0.5]);
  const meshes = fc.oneof(
    pathMeshes,
    seeds.map((seed) => noiseMesh(seed, 20)),
  );

  test('gives sound routes, with prices and links too, however it is sliced', () => {
    let checked = 0;
    const property = fc.property(meshes, seeds, profiles, (floor, seed, costs) => {
      const [goal, ...starts] = tripsOn(floor, seed, 4).flat();
      const links = tripsOn(floor, seed + 1, seed % 3).map(([from, to], i) => ({ from, to, cost: 2, twoWay: i > 0 }));
      const mesh = withLinks(floor, links);
      const [shared, whole] = [createGoalField(mesh), createGoalField(mesh)];
      for (const start of starts) {
        const request = requestOf(start, goal, 0.2, costs);
        expect(ask(shared, request, 5)).toEqual(ask(whole, request, 1e9));
        const own = findPath(mesh, start, goal, { radius: 0.2, costs: costs ?? undefined, optimal: true });
        if (own.startMoved || (own.status !== 'found' && shared.route.status === 'none')) continue;
        const { points, cost } = surveyRoute(shared.field.trip, shared.field.prices, shared.route, {});
        expect([shared.route.status, points[0]]).toMatchObject([own.status, start]);
        expect(distance(points.at(-1), goal)).toBeCloseTo(distance(own.points.at(-1), goal), 9);
        expectClear(mesh, { points }, 0.2);
        if (own.status !== 'found') continue;
        expect(cost / own.cost).toBeGreaterThan(0.97);
        expect(cost / own.cost).toBeLessThan(1.15);
        checked++;
      }
    });
    fc.assert(property, settings);
    expect(checked).toBeGreaterThan(settings.numRuns);
  });

  test('serves its first asker about as soon as a search of its own would', () => {
    const mesh = navMeshFromGrid(paintGrid(400, 400, (x, y) => x % 8 > 2 || y % 8 > 2));
    const request = requestOf(at(5, 6), at(390, 300), 0.3);
    const field = createGoalField(mesh);
    beginField(field, request);
    expect(continueField(field, request, 1e9)).toBeLessThan(2 * run(createRouteSearch(mesh), request, 1e9).steps);
  });
});

test('nearestFit leaves a slot by its mouth, not through its side', () => {
  const mesh = navMeshFromPolygons({ perimeters: [box(0, 10, 0, 10)], walls: [ringOf(0.5, 0, 0.5, 3)] });
  const out = { x: NaN, y: NaN, z: NaN };
  expect(nearestFit(mesh, requestOf(at(0.4, 1), at(0, 0), 0.5), out)).toBe(true);
  expect(out.y).toBeGreaterThan(3);
  expect(nearestFit(mesh, requestOf(at(0.4, 1), at(0, 0), 6), out)).toBe(false);
});

test('a short trip between junctions far wider than itself passes a wall on the near side', () => {
  const holes = [
    ringOf(62.83, 46.65, 60.48, 49.55, 60.06, 49.21, 62.4, 46.31),
    ringOf(70.74, 53.39, 62.24, 56.44, 61.59, 54.6, 70.09, 51.56),
    ringOf(51.15, 44.89, 53.17, 46.26, 53.05, 46.43, 51.03, 45.06),
    ringOf(55.78, 46.9, 53.75, 45.45, 53.89, 45.26, 55.92, 46.7),
    ringOf(58.36, 68.04, 60.03, 68.81, 59.91, 69.07, 58.24, 68.3),
  ];
  const mesh = navMeshFromPolygons({ perimeters: [box(0, 100, 0, 100)], holes });
  const lengthOf = (optimal) => findPath(mesh, at(54.914, 45.419), at(54.727, 48.098), { optimal }).length;
  expect(lengthOf(false)).toBeLessThan(1.1 * lengthOf(true));
});
