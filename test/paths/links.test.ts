import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findPath, findPathToNearest, isReachable, navMeshFromPolygons, withLinks } from '../../src/geometry/index.js';
import { pathMeshes, seeds, tripsOn } from '../support/path-maps.js';
import { expectClear } from '../support/path-oracles.js';
import { box } from '../support/polygon-oracle.js';
import { at } from '../support/rooms.js';

const numRuns = 60 * Number(process.env.RUNS ?? 1);
const islands = navMeshFromPolygons({ perimeters: [box(0, 4, 0, 4), box(100, 104, 0, 4)] });
const walkingCost = (mesh, start, goal, radius = 0) => {
  const { status, cost } = findPath(mesh, start, goal, { optimal: true, radius });
  return status === 'found' ? cost : Infinity;
};

test('a one-way link leads one way, and a two-way link back too', () => {
  const link = { from: at(3, 2), to: at(101, 2) };
  const mesh = withLinks(islands, [link]);
  expect(findPath(mesh, at(1, 2), at(103, 2))).toMatchObject({
    status: 'found',
    points: [at(1, 2), { ...at(3, 2), link: 0 }, at(101, 2), at(103, 2)],
    length: 4,
    cost: 102,
  });
  expect(findPath(mesh, at(103, 2), at(1, 2))).toMatchObject({ status: 'partial', points: [at(103, 2), at(100, 2)] });
  expect([isReachable(mesh, at(1, 2), at(103, 2)), isReachable(mesh, at(103, 2), at(1, 2))]).toEqual([true, false]);
  expect(findPath(withLinks(islands, [{ ...link, twoWay: true }]), at(103, 2), at(1, 2)).status).toBe('found');
});

test.each([false, true])('a path walks away from its goal to a teleport, with optimal: %s', (optimal) => {
  const mesh = withLinks(navMeshFromPolygons({ perimeters: [box(0, 50, 0, 4)] }), [
    { from: at(1, 2), to: at(49, 2), cost: 1 },
  ]);
  expect(findPath(mesh, at(5, 2), at(45, 2), { optimal }).cost).toBe(9);
});

test('a disc uses a link whose ends are on walls from where it fits', () => {
  const mesh = withLinks(islands, [{ from: at(4, 2), to: at(100, 0) }]);
  const path = findPath(mesh, at(1, 2), at(103, 2), { radius: 0.5 });
  expect(path.points).toEqual([at(1, 2), { ...at(3.5, 2), link: 0 }, at(100.5, 0.5), at(103, 2)]);
  expectClear(mesh, path, 0.5);
});

test('a link on to a ring that leads nowhere does not trap the search', () => {
  const floors = navMeshFromPolygons({
    perimeters: [box(0, 50, 0, 4), box(45, 55, 5, 15)],
    holes: [box(20, 21, 1, 3), box(47, 53, 7, 13)],
  });
  const mesh = withLinks(floors, [{ from: at(2, 2), to: at(46, 6), cost: 0 }]);
  expect(findPath(mesh, at(1, 1), at(49, 1)).length).toBe(48);
});

test('the cheapest chain of links agrees with Floyd-Warshall over their ends', () => {
  const property = fc.property(pathMeshes, seeds, (plain, seed) => {
    const [ends, ...pairs] = tripsOn(plain, seed, 5);
    const links = pairs.map(([from, to], i) => ({ from, to, cost: (seed >> (2 * i)) % 4, twoWay: i % 2 === 0 }));
    const places = [...ends, ...pairs.flat()];
    const costs = places.map((from) => places.map((to) => walkingCost(plain, from, to)));
    links.forEach(({ cost, twoWay }, i) => {
      const [from, to] = [2 * i + 2, 2 * i + 3];
      costs[from][to] = Math.min(costs[from][to], cost);
      if (twoWay) costs[to][from] = Math.min(costs[to][from], cost);
    });
    for (const via of places.keys()) {
      for (const row of costs) for (const to of places.keys()) row[to] = Math.min(row[to], row[via] + costs[via][to]);
    }
    const mesh = withLinks(plain, links);
    expect(walkingCost(mesh, ...ends)).toBeCloseTo(costs[0][1], 9);
    if (costs[0][1] < Infinity) expect(findPath(mesh, ...ends).cost).toBeLessThanOrEqual(1.1 * costs[0][1]);
  });
  fc.assert(property, { numRuns, endOnFailure: true });
});

test('the nearest of several goals is the one that separate searches find', () => {
  const property = fc.property(pathMeshes, seeds, fc.constantFrom(0, 0.15), (mesh, seed, radius) => {
    const [start, ...goals] = tripsOn(mesh, seed, 3).flat();
    const costs = goals.map((goal) => walkingCost(mesh, start, goal, radius));
    const least = Math.min(...costs);
    const path = findPathToNearest(mesh, start, goals, { optimal: true, radius });
    expect(path.status === 'found').toBe(least < Infinity);
    if (least === Infinity) return;
    expect(path.points.at(-1)).toEqual(goals[path.goalIndex]);
    expect(path.cost).toBeLessThanOrEqual(least * (radius > 0 ? 1.005 : 1 + 1e-9));
  });
  fc.assert(property, { numRuns, endOnFailure: true });
});

test('with no goal in reach, the path ends as near as it can to any', () => {
  expect(findPathToNearest(islands, at(1, 1), [at(102, 2), at(1, 7), at(-9, 1)])).toMatchObject({
    status: 'partial',
    goalIndex: 1,
    points: [at(1, 1), at(1, 4)],
  });
});
