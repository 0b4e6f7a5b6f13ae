// Queries that take a walker's radius: rays, samplers, followers and reach.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  createPathFollower,
  createPointSampler,
  findPath,
  followPath,
  isReachable,
  navMeshFromPolygons,
  raycast,
  slide,
  withLinks,
} from '../../src/geometry/index.js';
import { distance, wallsOf } from '../support/floor-oracle.js';
import { pathMeshes, seeds, tripsOn } from '../support/path-maps.js';
import { clearanceAt, isClear } from '../support/path-oracles.js';
import { box } from '../support/polygon-oracle.js';
import { at } from '../support/rooms.js';

const settings = { numRuns: 40 * Number(process.env.RUNS ?? 1), endOnFailure: true };
const radii = fc.constantFrom(0.1, 0.3, 0.5);
const hall = navMeshFromPolygons({ perimeters: [box(0, 20, 0, 10), box(30, 40, 0, 10)], holes: [box(9, 11, 0, 6)] });

describe('a ray with a radius', () => {
  test('stops where the disc touches a face or a corner', () => {
    const hit = raycast(hall, at(1, 3), at(17, 3), { radius: 1 });
    expect(hit).toMatchObject({ status: 'hit', point: at(8, 3), fraction: 7 / 16, normal: { x: -1 } });
    const { point, normal } = raycast(hall, at(1, 6.6), at(17, 6.6), { radius: 1 });
    for (const [got, wanted] of [
      [point, at(8.2, 6.6)],
      [normal, at(-0.8, 0.6)],
    ])
      expect(distance(got, wanted)).toBeCloseTo(0, 9);
    expect(raycast(hall, at(1, 7), at(17, 7), { radius: 1 }).status).toBe('clear');
  });

  test('is clear up to its end, and there touches a wall', () => {
    let hits = 0;
    const property = fc.property(pathMeshes, seeds, radii, (mesh, seed, radius) => {
      const walls = wallsOf(mesh);
      for (const [from, to] of tripsOn(mesh, seed, 6).filter(([from]) => clearanceAt(walls, from) > radius)) {
        const { status, point } = raycast(mesh, from, to, { radius });
        expect(isClear(walls, [from, point], radius - 1e-9)).toBe(true);
        expect(status === 'clear').toBe(isClear(walls, [from, to], radius));
        if (status === 'hit') expect(clearanceAt(walls, point)).toBeCloseTo(radius, 7);
        hits += status === 'hit';
      }
    });
    fc.assert(property, settings);
    expect(hits).toBeGreaterThan(10);
  });
});

describe('a sampler', () => {
  test('gives only points that the disc has a path to', () => {
    let checked = 0;
    const property = fc.property(pathMeshes, seeds, radii, (mesh, seed, radius) => {
      const walker = { radius, costs: [1, Infinity] };
      const [[reachableFrom]] = tripsOn(mesh, seed, 1);
      const sample = createPointSampler(mesh, { seed, reachableFrom, ...walker });
      const fitsNowhere = findPath(mesh, reachableFrom, reachableFrom, walker).status === 'none';
      for (let i = 0; i < 5; i++) {
        const point = sample();
        expect(point === null).toBe(fitsNowhere);
        if (point === null) continue;
        expect(findPath(mesh, reachableFrom, point, walker).status).toBe('found');
        checked++;
      }
    });
    fc.assert(property, settings);
    expect(checked).toBeGreaterThan(settings.numRuns);
  });

  test('spreads them evenly, and follows links', () => {
    const linked = withLinks(hall, [{ from: at(35, 5), to: at(2, 2) }]);
    const shareOnIsland = (reachableFrom) => {
      const sample = createPointSampler(linked, { radius: 1, reachableFrom });
      return Array.from({ length: 2000 }, sample).filter(({ x }) => x > 25).length / 2000;
    };
    expect(shareOnIsland(at(2, 2))).toBe(0);
    expect(shareOnIsland(at(35, 5))).toBeCloseTo(64 / (64 + 120.4), 1);
  });
});

describe('a follower that has the mesh', () => {
  test('never aims through a wall, and arrives', () => {
    let checked = 0;
    const property = fc.property(pathMeshes, seeds, radii, fc.constantFrom(0.5, 3), (mesh, seed, radius, lookahead) => {
      const walls = wallsOf(mesh);
      for (const [start, goal] of tripsOn(mesh, seed, 2)) {
        const { points, length } = findPath(mesh, start, goal, { radius });
        if (points.length < 3) continue;
        const follower = createPathFollower(points, { lookahead, mesh, radius });
        let step = { next: points[0], arrived: false };
        for (let walked = 0; !step.arrived; walked += 0.2) {
          const position = step.next;
          step = followPath(follower, position, 0.2);
          expect(isClear(walls, [position, step.target], radius - 1e-7)).toBe(true);
          expect(walked).toBeLessThan(length + 0.2 * points.length + 1);
        }
        checked++;
      }
    });
    fc.assert(property, settings);
    expect(checked).toBeGreaterThan(10);
  });

  test('finds its way back when it is pushed behind a wall', () => {
    const follower = createPathFollower([at(12, 1), at(19, 1)], { lookahead: 1, mesh: hall, radius: 0.5 });
    let position = at(8, 1);
    let arrived = false;
    for (let i = 0; i < 300 && !arrived; i++) {
      const step = followPath(follower, position, 0.1);
      position = slide(hall, position, step.next, { radius: 0.5 });
      arrived = step.arrived;
    }
    expect(arrived).toBe(true);
  });

  test('walks a link through a wall', () => {
    const mesh = withLinks(hall, [{ from: at(8, 1), to: at(12, 1) }]);
    const follower = createPathFollower(findPath(mesh, at(7, 2), at(13, 2)).points, { lookahead: 1, mesh });
    let step = { next: at(7, 2), arrived: false };
    for (let i = 0; i < 80 && !step.arrived; i++) step = followPath(follower, step.next, 0.1);
    expect(step.arrived).toBe(true);
  });
});

test('a disc that rests a thousandth of its radius inside a wall can reach what it could beside it', () => {
  expect(isReachable(hall, at(8.5005, 3), at(18, 3), { radius: 0.5 })).toBe(true);
  expect(isReachable(hall, at(8.51, 3), at(18, 3), { radius: 0.5 })).toBe(false);
});
