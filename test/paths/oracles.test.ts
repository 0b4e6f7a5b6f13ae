import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  findPath,
  hasLineOfSight,
  isReachable,
  navMeshFromGrid,
  navMeshFromPolygons,
} from '../../src/geometry/index.js';
import { distance, wallsOf } from '../support/floor-oracle.js';
import { paintGrid } from '../support/grids.js';
import { coarsePoints, latticeMeshes } from '../support/lattice-meshes.js';
import { noiseMesh, pathMeshes, seeds, tripsOn } from '../support/path-maps.js';
import { clearanceAt, expectClear, legsOf, shortestByVisibility } from '../support/path-oracles.js';
import { box, ringOf } from '../support/polygon-oracle.js';
import { DISTORTIONS, distort } from '../support/rooms.js';

const RUNS = Number(process.env.RUNS ?? 1);
const radii = fc.constantFrom(0.05, 0.2, 0.3, 0.45, 0.5, 0.7, 1);
const pillars = (side) => navMeshFromGrid(paintGrid(side, side, (x, y) => x % 2 === 0 || y % 2 === 0));
const forAll = (numRuns, ...args) => fc.assert(fc.property(...args), { numRuns: RUNS * numRuns, endOnFailure: true });

describe('a point', () => {
  test('goes the shortest way if asked, and nearly so if not', () => {
    forAll(40, pathMeshes, seeds, (mesh, seed) => {
      for (const [start, goal] of tripsOn(mesh, seed, 2)) {
        const expected = shortestByVisibility(mesh, start, goal, 1e-7, 8);
        const [fast, shortest] = [false, true].map((optimal) => findPath(mesh, start, goal, { optimal }));
        expect([fast.status, shortest.status]).toEqual(Array(2).fill(expected < Infinity ? 'found' : 'partial'));
        if (expected === Infinity) continue;
        expect(shortest.length).toBeCloseTo(expected, 4);
        expect(fast.length).toBeGreaterThan(expected - 1e-4);
        expect(fast.length).toBeLessThan(1.1 * expected);
      }
    });
  });
});

describe('ends on vertices, on edges and exactly touching walls', () => {
  const gridMeshes = seeds.map((seed) => noiseMesh(seed, 6));

  test('give a point the same length both ways, with no repeated points', () => {
    forAll(200, gridMeshes, coarsePoints, coarsePoints, (mesh, start, goal) => {
      const there = findPath(mesh, start, goal, { optimal: true });
      const back = findPath(mesh, goal, start, { optimal: true });
      if (there.status !== 'found' || there.startMoved) return;
      expect([back.status, back.length]).toEqual(['found', expect.closeTo(there.length, 9)]);
      expect(legsOf(there.points).filter((leg) => !hasLineOfSight(mesh, ...leg))).toEqual([]);
      if (there.length > 0) expect(legsOf(there.points).filter((leg) => distance(...leg) === 0)).toEqual([]);
    });
  });

  test('keep a disc clear', () => {
    const meshes = fc.oneof(gridMeshes, latticeMeshes());
    forAll(
      300,
      meshes,
      coarsePoints,
      coarsePoints,
      fc.constantFrom(0.25, 0.5, Math.SQRT1_2, 1),
      (mesh, start, goal, radius) => {
        for (const optimal of [false, true]) {
          const path = findPath(mesh, start, goal, { radius, optimal });
          if (path.status !== 'none') expectClear(mesh, path, radius);
        }
      },
    );
  });
});

describe('a disc', () => {
  test('keeps its radius from every wall', () => {
    forAll(150, pathMeshes, radii, seeds, fc.boolean(), (mesh, radius, seed, optimal) => {
      for (const [start, goal] of tripsOn(mesh, seed, 8)) {
        const path = findPath(mesh, start, goal, { radius, optimal });
        if (path.status !== 'none') expectClear(mesh, path, radius);
        const arrives = path.status === 'found' && !path.startMoved;
        const onlyTouches = path.startMoved && distance(start, path.points[0]) < 0.01 * radius;
        if (!onlyTouches) expect(isReachable(mesh, start, goal, { radius })).toBe(arrives);
        if (arrives) expect([path.points[0], path.points.at(-1)]).toEqual([start, goal]);
      }
    });
  });

  test('finds a way wherever a visibility graph does, within 1% of its length', () => {
    forAll(60, pathMeshes, radii, seeds, (mesh, radius, seed) => {
      const [[from, to]] = tripsOn(mesh, seed, 1);
      const [start, goal] = [from, to].map((end) => findPath(mesh, end, end, { radius }).points[0]);
      if (start === undefined) return;
      const expected = shortestByVisibility(mesh, start, { ...goal }, radius, 20);
      if (expected === Infinity) return;
      const path = findPath(mesh, start, goal, { radius, optimal: true });
      expect([path.status, path.startMoved]).toEqual(['found', false]);
      expect(path.length).toBeLessThanOrEqual(1.01 * expected);
    });
  });

  test('goes within 1% of the shortest way among pillars, where many ways tie', () => {
    const mesh = pillars(9);
    forAll(4, fc.constantFrom(0.1, 0.4), fc.nat(4), (radius, row) => {
      const [start, goal] = ringOf(0.5, 0.5, 8.5, 2 * row + 0.5);
      const { length } = findPath(mesh, start, goal, { radius, optimal: true });
      expect(length).toBeLessThanOrEqual(1.01 * shortestByVisibility(mesh, start, goal, radius, 12));
    });
  });

  test('gets through ten thousand pillars by a staircase, which is the shortest way', () => {
    const [start, goal] = ringOf(0.5, 0.5, 200.5, 200.5);
    const path = findPath(pillars(201), start, goal, { radius: 0.4, optimal: true });
    const slalom = Math.sqrt(2 - 0.8 * 0.8) + 0.8 * Math.asin(0.8 / Math.SQRT2);
    expect(path.status).toBe('found');
    expect(path.length).toBeLessThan(1.01 * 200 * slalom);
  });

  test('starts at the nearest place where it fits, and ends at the nearest that it can reach', () => {
    forAll(40, pathMeshes, radii, seeds, (mesh, radius, seed) => {
      const walls = wallsOf(mesh);
      const places = tripsOn(mesh, seed + 1, 200)
        .flat()
        .filter((place) => clearanceAt(walls, place) >= radius);
      for (const [start, near] of tripsOn(mesh, seed, 3)) {
        const goal = { x: near.x + 1, y: near.y - 1 };
        const { status, points } = findPath(mesh, start, goal, { radius });
        if (status === 'none') {
          expect(places).toEqual([]);
          return;
        }
        const nearer = (end, reached) => places.filter((place) => distance(place, end) < distance(reached, end) - 1e-9);
        expect(nearer(start, points[0])).toEqual([]);
        expect(nearer(goal, points.at(-1)).filter((place) => isReachable(mesh, points[0], place, { radius }))).toEqual(
          [],
        );
      }
    });
  });

  test('passes a corner that faces the middle of a wall at 1% under the gap, and not at 1% over', () => {
    const between = (min, max) => fc.noBias(fc.integer({ min: 0, max: 1e6 })).map((n) => min + ((max - min) * n) / 1e6);
    forAll(100, between(0, 7), between(0.1, 3), between(-9, 9), fc.boolean(), (angle, gap, lean, hasArea) => {
      const turn = ({ x, y }) => ({
        x: x * Math.cos(angle) - y * Math.sin(angle),
        y: x * Math.sin(angle) + y * Math.cos(angle),
      });
      const mesh = navMeshFromPolygons({
        perimeters: [box(-30, 30, 0, 10).map(turn)],
        holes: [ringOf(1, gap, lean + 2, 11, lean, 11).map(turn)],
        areas: hasArea ? [{ ring: box(-5, 7, gap / 3, gap / 2).map(turn), type: 1 }] : [],
      });
      const [start, goal] = ringOf(-25, 7, 25, 7).map(turn);
      for (const [share, status] of [
        [0.99, 'found'],
        [1, 'found'],
        [1.01, 'partial'],
      ]) {
        const path = findPath(mesh, start, goal, { radius: (share * gap) / 2 });
        expect(path.status).toBe(status);
        expectClear(mesh, path, (share * gap) / 2);
      }
    });
  });
});

test.each(DISTORTIONS.slice(1))(
  'a map turned by $angle, scaled by $scale and moved by $offset gives the same',
  (how) => {
    forAll(40, pathMeshes, fc.constantFrom(0, 0.2, 0.5), seeds, (plain, radius, seed) => {
      const { mesh, place } = distort(plain, how);
      for (const [start, goal] of tripsOn(plain, seed, 5)) {
        const expected = findPath(plain, start, goal, { radius, optimal: true });
        if (expected.status !== 'found' || expected.startMoved) continue;
        const path = findPath(mesh, place(start), place(goal), { radius: radius * how.scale, optimal: true });
        expect(path.status).toBe('found');
        expect(Math.abs(path.length / how.scale / expected.length - 1)).toBeLessThan(radius > 0 ? 0.005 : 1e-6);
        if (radius > 0) expectClear(mesh, path, radius * how.scale, 1e-6 * how.scale);
      }
    });
  },
);
