import { expect, test } from 'vitest';
import { findPath, heightAt, navMeshFromTriangles, withLinks } from '../../src/geometry/index.js';
import { tripsOn } from '../support/path-maps.js';
import { legsOf } from '../support/path-oracles.js';
import { at } from '../support/rooms.js';
import { describeWithShared } from '../support/shared.js';
import { deckSurface, readGlbSurface, slab, surfaceOf } from '../support/surfaces.js';

const deck = navMeshFromTriangles(deckSurface());

function expectOnSurface(mesh, { points }) {
  for (const [a, b] of legsOf(points)) {
    for (const share of [0, 0.3, 0.7, 1]) {
      const point = at(...['x', 'y', 'z'].map((key) => a[key] + share * (b[key] - a[key])));
      expect(heightAt(mesh, point)).toBeCloseTo(point.z, 3);
    }
  }
}

test.each([0, 0.8])('a path of radius %d climbs to the floor right above its start', (radius) => {
  const path = findPath(deck, at(2, 8, 0), at(2, 8, 4), { radius });
  expect(path.status).toBe('found');
  expect([path.points[0], path.points.at(-1)]).toEqual([at(2, 8, 0), at(2, 8, 4)]);
  expect(Math.max(...path.points.map(({ x }) => x))).toBeCloseTo(16 + radius, 1);
  expectOnSurface(deck, path);
});

test('a path gains a point where the slope changes by more than the tolerance', () => {
  const mesh = navMeshFromTriangles(
    surfaceOf([slab(0, 4, 0, 2, 0), slab(4, 8, 0, 2, 0, 0.4), slab(8, 12, 0, 2, 0.4, 4)]),
  );
  const xsAt = (slopeTolerance) =>
    findPath(mesh, at(1, 1), at(11, 1), { slopeTolerance }).points.map(({ x }) => +x.toFixed(9));
  expect([undefined, 0.2, Infinity].map(xsAt)).toEqual([
    [1, 4, 8, 11],
    [1, 8, 11],
    [1, 11],
  ]);
});

test('hills do not bend a path, which lies on them', () => {
  const heightOf = (x, y) => ((x * 7 + y * 13) % 5) / 10;
  const quads = Array.from({ length: 400 }, (_, i) =>
    slab(i % 20, (i % 20) + 1, Math.floor(i / 20), Math.floor(i / 20) + 1, 0).map(([x, y]) => [x, y, heightOf(x, y)]),
  );
  const mesh = navMeshFromTriangles(surfaceOf(quads));
  for (const [start, goal] of [...tripsOn(mesh, 1, 10), [at(1, 1), at(19, 19)], [at(0, 3), at(20, 3)]]) {
    const path = findPath(mesh, start, goal);
    expect(path.length).toBeCloseTo(Math.hypot(goal.x - start.x, goal.y - start.y), 9);
    expectOnSurface(mesh, path);
  }
});

test('ends too near a wall stay on their own floors', () => {
  const { points } = findPath(deck, at(2, 6.1, 4), at(5, 6.2, 4), { radius: 0.5 });
  expect(points).toEqual([at(2, 6.5, 4), at(5, 6.5, 4)]);
});

test('a ladder joins floors at one place, both ways', () => {
  const mesh = withLinks(deck, [{ from: at(1, 8, 0), to: at(1, 8, 4), twoWay: true }]);
  for (const [from, to] of [
    [0, 4],
    [4, 0],
  ]) {
    const { points, cost } = findPath(mesh, at(3, 8, from), at(4, 8, to));
    expect(points).toEqual([at(3, 8, from), { ...at(1, 8, from), link: 0 }, at(1, 8, to), at(4, 8, to)]);
    expect(cost).toBe(9);
  }
});

describeWithShared('designed levels', () => {
  test.each(['level.nav', 'yuka-house', 'dive'])('paths lie on %s', (name) => {
    const mesh = navMeshFromTriangles(readGlbSurface(name));
    for (const [start, goal] of tripsOn(mesh, 1, 60)) {
      const path = findPath(mesh, start, goal);
      if (path.status === 'found') expect(path.points.at(-1)).toEqual({ ...goal, z: expect.closeTo(goal.z, 9) });
      expectOnSurface(mesh, path);
      expectOnSurface(mesh, findPath(mesh, start, goal, { radius: 0.2 }));
    }
  });
});
