import { describe, expect, test } from 'vitest';
import {
  createGrid,
  decodeNavMesh,
  encodeNavMesh,
  findPath,
  findPathToNearest,
  isReachable,
  navMeshFromGrid,
  navMeshFromPolygons,
  nearestPoint,
} from '../../src/geometry/index.js';
import { expectNavError } from '../support/errors.js';
import { gridOf } from '../support/grids.js';
import { expectClear } from '../support/path-oracles.js';
import { box, ringOf } from '../support/polygon-oracle.js';
import { at } from '../support/rooms.js';

const floorOf = (perimeter, ...holes) => navMeshFromPolygons({ perimeters: [perimeter], holes });
const near = (x, y) => ({ x: expect.closeTo(x, 4), y: expect.closeTo(y, 4) });
const pillar = floorOf(box(0, 10, 0, 10), box(4, 6, 4, 6));

describe.each([false, true])('with optimal: %s', (optimal) => {
  const expectPath = (mesh, start, goal, status, length) => {
    const path = findPath(mesh, start, goal, { optimal });
    expect(path).toMatchObject({ status, length: expect.closeTo(length, 4), cost: path.length, startMoved: false });
    return path.points;
  };

  test('through a T-junction', () => {
    const mesh = navMeshFromPolygons({
      perimeters: [ringOf(0, 0, 3, 0, 3, 0, 6, 0, 6, 6, 0, 6, 0, 0), box(6, 10, 2, 4).reverse()],
    });
    expect(expectPath(mesh, at(1, 5.5), at(9, 3.5), 'found', 8.2615)[1]).toEqual(at(6, 4));
  });

  test.each([0, 10000000.1])('round overlapping holes, moved by %d', (offset) => {
    const move = (ring) => ring.map(({ x, y }) => at(x + offset, y - offset));
    const mesh = floorOf(...[box(0, 12, 0, 8), box(3, 6, 2, 5), box(5, 8, 4, 9), box(20, 22, 0, 2)].map(move));
    const way = move(ringOf(1, 7, 3, 2, 6, 2, 11, 7));
    expect(expectPath(mesh, way[0], way[3], 'found', 15.4562)).toEqual(way);
  });

  test('not through a touch at a point', () => {
    expectPath(floorOf(box(0, 10, 0, 10), box(2, 5, 2, 5), box(5, 8, 5, 8)), at(4, 6), at(6, 4), 'found', 10.4721);
    const mesh = navMeshFromGrid(gridOf('..##', '..##', '##..', '##..'));
    expect(expectPath(mesh, at(0.5, 0.5), at(3.5, 3.5), 'partial', 2.1213).at(-1)).toEqual(at(2, 2));
    for (const start of [at(0.5, 0.5), at(3.5, 3.5)]) {
      expectPath(mesh, start, at(2, 2), 'found', 2.1213);
      expectPath(mesh, at(2, 2), start, 'found', 2.1213);
      expect([isReachable(mesh, start, at(2, 2)), isReachable(mesh, at(2, 2), start)]).toEqual([true, true]);
    }
  });

  test.each([
    [0.4, 'found', 14, 17],
    [1, 'found', 18.4205, 17],
    [1.6, 'partial', 4.4801, 7.4801],
  ])('radius %d on one mesh', (radius, status, length, endX) => {
    const mesh = floorOf(box(0, 20, 0, 12), box(9, 11, 0, 2), box(9, 11, 3, 7), box(9, 11, 10, 12));
    const path = findPath(mesh, at(3, 2.5), at(17, 2.5), { radius, optimal });
    expect(path.status).toBe(status);
    expect(path.length / length).toBeCloseTo(1, 2);
    expect(path.points.at(-1)).toEqual(near(endX, 2.5));
    expectClear(mesh, path, radius);
  });

  test('large triangles beside small ones', () => {
    const points = expectPath(floorOf(box(0, 40, 0, 30), box(3, 6, 4, 13)), at(2, 12), at(8, 12), 'found', 6.6503);
    expect(points).toEqual(ringOf(2, 12, 3, 13, 6, 13, 8, 12));
  });

  test.each([
    [at(0, 0), at(10, 10), 14.4222, 3],
    [at(4, 4), at(6, 6), 4, 3],
    [at(0, 4), at(10, 4), 10, 2],
    [at(2, 2), at(2, 2), 0, 2],
  ])('ends on vertices and edges: %o to %o', (one, other, length, pointCount) => {
    expect(expectPath(pillar, one, other, 'found', length)).toHaveLength(pointCount);
    expect(expectPath(pillar, other, one, 'found', length)).toHaveLength(pointCount);
  });

  test('a goal off the mesh or out of reach', () => {
    const mesh = navMeshFromPolygons({ perimeters: [box(0, 10, 0, 10), box(12, 14, 0, 2)], holes: [box(4, 6, 4, 6)] });
    expect(expectPath(mesh, at(1, 5), at(5.5, 5), 'partial', 6.1623).at(-1)).toEqual(at(6, 5));
    expect(expectPath(mesh, at(1, 5), at(13, 1), 'partial', 9.8489).at(-1)).toEqual(at(10, 1));
  });

  test('a nearest point works as a start', () => {
    const mesh = floorOf(ringOf(0, 0, 7, 0, 0, 3));
    expectPath(mesh, nearestPoint(mesh, at(5, 4)), at(1, 1), 'found', 2.8828);
  });

  test('a disc as wide as a winding corridor gets through', () => {
    const mesh = navMeshFromGrid(gridOf('...#.', '##.#.', '...#.', '.###.', '.....'));
    const path = findPath(mesh, at(0.5, 0.5), at(4.5, 0.5), { radius: 0.5, optimal });
    expect(path.status).toBe('found');
    expectClear(mesh, path, 0.5);
  });
});

test('an end that rounding puts just before an edge is not taken to lie behind its corner', () => {
  // The way ends in the nook at (19, 8), on the edge from there to the corner (18, 9). Another is only 2% longer.
  const mesh = navMeshFromGrid(
    gridOf(
      '.###.#...#.....#.#.#',
      '.#...#.##.####....#.',
      '.#..###.......#.....',
      '.#....##.....##.....',
      '.#.............#...#',
      '#.#......#.#...##.#.',
      '.......#...#...#..#.',
      '.......#......#...#.',
      '#......##.#..#.###.#',
      '..#...####.........#',
      '.#...#..#.#.......#.',
      '.#........#...#...##',
      '##..#.....#.........',
      '#...###......#.#....',
      '#.......#...........',
      '.............#.###..',
      '.##.#....#.#...#.#..',
      '...#........##..#...',
      '....#....#.##...#...',
      '.......#.....#.#...#',
    ),
  );
  for (let radius = 0.19; radius < 0.21; radius += 0.001) {
    expect(findPath(mesh, at(5, 18.3), at(19.2, 4.7), { radius, optimal: true }).length).toBeLessThan(17.25);
  }
});

test('a start in a wall moves, and says so', () => {
  expect(findPath(pillar, at(4.5, 5), at(1, 5), { radius: 0.5 })).toEqual({
    status: 'found',
    points: [at(3.5, 5), at(1, 5)],
    length: 2.5,
    cost: 2.5,
    startMoved: true,
  });
});

test('where the disc fits nowhere there is no path', () => {
  const none = { status: 'none', points: [], length: 0, cost: 0, startMoved: false };
  expect(findPath(pillar, at(1, 1), at(9, 9), { radius: 2.4 })).toEqual(none);
  expect(findPath(pillar, at(1, 1), at(9, 9), { radius: 1e15 })).toEqual(none);
  const empty = navMeshFromGrid(createGrid(0, 0));
  expect(findPath(empty, at(1, 1), at(9, 9))).toEqual(none);
  expect(findPathToNearest(empty, at(1, 1), [at(9, 9)])).toEqual({ ...none, goalIndex: -1 });
  expect(isReachable(empty, at(1, 1), at(1, 1))).toBe(false);
});

test('ends that are very far away come to the floor', () => {
  const path = findPath(pillar, at(-1e15, -1e15), at(1e15, 1e15), { radius: 1 });
  expect(path.status).toBe('partial');
  expectClear(pillar, path, 1);
});

test('a loaded or cloned mesh gives the same path', () => {
  const pathOn = (mesh) => findPath(mesh, at(1, 4.5), at(9, 5), { radius: 0.7 });
  expect(pathOn(decodeNavMesh(encodeNavMesh(pillar)))).toEqual(pathOn(pillar));
  expect(pathOn(structuredClone(pillar))).toEqual(pathOn(pillar));
});

test.each([
  [() => findPath(null, at(1, 1), at(2, 2)), 'mesh is null'],
  [() => findPath(pillar, at(NaN, 1), at(2, 2)), 'start.x is NaN'],
  [() => findPath(pillar, at(1, 1), [2, 2]), 'goal.x is undefined'],
  [() => findPath(pillar, at(1, 1), at(2, 2), null), 'options is null'],
  [() => findPath(pillar, at(1, 1), at(2, 2), { radius: -1 }), 'options.radius is -1'],
  [() => findPath(pillar, at(1, 1), at(2, 2), { optimal: 1 }), 'options.optimal is 1'],
  [() => findPath(pillar, at(1, 1), at(2, 2), { costs: [1, 0] }), 'options.costs[1] is 0'],
  [() => findPath(pillar, at(1, 1), at(2, 2), { slopeTolerance: NaN }), 'options.slopeTolerance is NaN'],
  [() => findPathToNearest(pillar, at(1, 1), []), 'goals is an array of 0'],
  [() => findPathToNearest(pillar, at(1, 1), [at(1, 1), null]), 'goals[1] is null'],
  [() => isReachable(pillar, at(1, 1), at(2, 2), { costs: 'cheap' }), 'options.costs is "cheap"'],
])('bad input is refused: %#', (call, cause) => expectNavError(call, 'INVALID_ARGUMENT', cause));
