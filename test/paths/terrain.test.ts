import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  findPath,
  findPathToNearest,
  hasLineOfSight,
  isReachable,
  navMeshFromGrid,
  navMeshFromPolygons,
  withLinks,
} from '../../src/geometry/index.js';
import { createRandom } from '../../src/geometry/primitives/random.js';
import { distance, sidesOf } from '../support/floor-oracle.js';
import { gridOf, paintGrid } from '../support/grids.js';
import { seeds, tripsOn } from '../support/path-maps.js';
import { cheapestOnLattice, costOnGrid, expectClear, isClear, legsOf } from '../support/path-oracles.js';
import { box, ringOf, turned } from '../support/polygon-oracle.js';
import { at } from '../support/rooms.js';

const field = (areas, holes = []) => navMeshFromPolygons({ perimeters: [box(0, 20, 0, 10)], holes, areas });

/** Rectangles of wall and of three area types. */
function patchwork(seed) {
  const random = createRandom(seed);
  const below = (limit) => Math.floor(random() * limit);
  const patches = Array.from({ length: 4 + below(14) }, () => [
    below(14),
    below(14),
    1 + below(7),
    1 + below(7),
    below(5),
  ]);
  const grid = paintGrid(14, 14, (x, y) => {
    const patch = patches.findLast(
      ([px, py, width, height]) => Math.abs(x - px) * 2 < width && Math.abs(y - py) * 2 < height,
    );
    return patch?.[4] ?? 1;
  });
  return tripOver(grid, below);
}

/** Single cells of wall and of three area types. */
function speckle(seed) {
  const random = createRandom(seed);
  const below = (limit) => Math.floor(random() * limit);
  const density = 0.2 + 0.5 * random();
  return tripOver(
    paintGrid(12, 12, () => (random() < density ? [0, 2, 3, 4, 2, 3, 4][below(7)] : 1)),
    below,
  );
}

/** Houses, ponds, roads and forbidden plots, at any angle. */
function countryside(seed) {
  const random = createRandom(seed);
  const strips = (count, length, width) =>
    Array.from({ length: count }, () => {
      const [x, y, angle] = [40 * random(), 40 * random(), 7 * random()];
      return turned(box(-length, length, -width, width), angle).map((corner) => at(x + corner.x, y + corner.y));
    });
  const areas = [strips(3, 20, 0.8), strips(4, 6, 3), strips(2, 2, 1)].flatMap((rings, i) =>
    rings.map((ring) => ({ ring, type: i + 1 })),
  );
  return navMeshFromPolygons({ perimeters: [box(0, 40, 0, 40)], holes: strips(8, 2.5, 1.5), areas });
}

/** Two ends on the floor, and prices. */
function tripOver(grid, below) {
  const floor = [...grid.cells.keys()].filter((cell) => grid.cells[cell] > 0);
  const [start, goal] = [0, 1]
    .map(() => floor[below(floor.length)])
    .map((cell) => at((cell % grid.width) + 0.5, Math.floor(cell / grid.width) + 0.5));
  return { grid, start, goal, costs: [1, [0.25, 0.6, 1][below(3)], [1.3, 2, 3][below(3)], [5, 10, 100][below(3)]] };
}

/** Returns whether there was a way to check. */
function expectHonestAndCheap({ grid, start, goal, costs }, radius, fine = 4) {
  const mesh = navMeshFromGrid(grid);
  if (!isReachable(mesh, start, goal, { radius })) return false;
  const path = findPath(mesh, start, goal, { radius, costs });
  if (radius > 0) expectClear(mesh, path, radius);
  const paid = legsOf(path.points).reduce((sum, leg) => sum + costOnGrid(grid, costs, radius, leg, 4000), 0);
  expect(Math.abs(path.cost - paid)).toBeLessThanOrEqual(0.005 * paid);
  // The lattice can slip between walls that touch at a point, which a point must not.
  if (radius === 0 && hasTouchingWalls(grid)) return false;
  const cheapest = cheapestOnLattice(grid, costs, radius, start, goal, fine);
  if (cheapest === Infinity) return false;
  expect(path.cost).toBeLessThanOrEqual(1.03 * cheapest);
  expect(findPath(mesh, start, goal, { radius, costs, optimal: false }).cost).toBeLessThanOrEqual(1.1 * cheapest);
  return true;
}

test.each([0, 0.25, 0.45, 0.75, 1.25])(
  'with radius %d the cost is honest, and within 3 percent of a fine lattice',
  (radius) => {
    const numRuns = 12 * Number(process.env.RUNS ?? 1);
    let checked = 0;
    const property = fc.property(fc.constantFrom(patchwork, speckle), seeds, (makeTrip, seed) => {
      fc.pre(expectHonestAndCheap(makeTrip(seed), radius));
      checked++;
    });
    fc.assert(property, { numRuns, endOnFailure: true });
    expect(checked).toBe(numRuns);
  },
);

test.each([
  ['a point leaves dear ground, walks round it and comes back in', patchwork(416), 0],
  ['a point enters the dear cell of its goal squarely', speckle(199), 0],
  ['a disc goes from road to road where they touch at a vertex', speckle(55), 0.45],
  ['a disc passes a corner on the side that is longer for a point', speckle(60), 0.45],
  ['a disc counts the length of its swerves', speckle(84), 0.25],
  ['a large disc does not zigzag to the wrong side of a patch', speckle(180), 0.75],
  ['a large disc pays for a gap between a wall and dear ground', speckle(1012), 0.75],
  ['a large disc stops at a goal that touches dear ground, without going past', patchwork(1668), 0.75],
])('%s', (_, trip, radius) => {
  expect(expectHonestAndCheap(trip, radius, 8)).toBe(true);
});

test('a walker of any size and prices keeps clear and stays cheap on the roadmap of its class', () => {
  const shares = fc.integer({ min: 0, max: 999 }).map((share) => share / 1000);
  const property = fc.property(fc.constantFrom(patchwork, speckle), seeds, shares, shares, (make, seed, size, rise) => {
    const { grid, start, goal, costs: round } = make(seed);
    const [mesh, radius] = [navMeshFromGrid(grid), 0.15 + size * size];
    const costs = round.map((price) => (price > 1 ? price * (1 + rise) : price));
    const [fine, quick] = [true, false].map((optimal) => findPath(mesh, start, goal, { radius, costs, optimal }));
    expect(quick.status).toBe(fine.status);
    expectClear(mesh, quick, radius);
    expect(quick.cost).toBeLessThanOrEqual(1.1 * fine.cost + 1e-9);
  });
  fc.assert(property, { numRuns: 150 * Number(process.env.RUNS ?? 1), endOnFailure: true });
});

test('a gap that only the least of its class fits does not draw a walker in', () => {
  const ponds = [box(8, 12, 2, 4.74), box(8, 12, 5.26, 8)].map((ring) => ({ ring, type: 1 }));
  const mesh = field(ponds);
  const costAt = (radius) => findPath(mesh, at(2, 5), at(18, 5), { radius, costs: [1, 50], optimal: false }).cost;
  expect(costAt(0.255)).toBeCloseTo(16, 9);
  expect(costAt(0.3)).toBeGreaterThan(17);
  expect(costAt(0.3)).toBeLessThan(18);
});

const hasTouchingWalls = ({ width, cells }) =>
  cells.some(
    (cell, i) => cell === 0 && [-1, 1].some((dx) => cells[i + width + dx] === 0 && cells[i + dx] && cells[i + width]),
  );

describe.each([0, 0.3])('without `optimal`, at radius %d, the search', (radius) => {
  test('keeps to the floor, is found just as often, and costs little more on average', () => {
    const costs = [1, 0.5, 4, Infinity];
    const ratios = [];
    const property = fc.property(seeds, (seed) => {
      const mesh = countryside(seed);
      for (const [start, goal] of tripsOn(mesh, seed, 3)) {
        const [fine, quick] = [true, false].map((optimal) => findPath(mesh, start, goal, { radius, costs, optimal }));
        expect(quick.status).toBe(fine.status);
        expect(distance(quick.points.at(-1), fine.points.at(-1))).toBeLessThan(1e-9);
        for (const [from, to] of legsOf(quick.points)) expect(hasLineOfSight(mesh, from, to)).toBe(true);
        if (radius > 0) expectClear(mesh, quick, radius);
        ratios.push(quick.cost / fine.cost || 1);
      }
    });
    fc.assert(property, { numRuns: 25 * Number(process.env.RUNS ?? 1), endOnFailure: true });
    expect(ratios.reduce((sum, ratio) => sum + ratio) / ratios.length).toBeLessThan(1.02);
  });

  test('goes round a lake to a goal on its shore', () => {
    const mesh = field([{ ring: box(6, 14, 2, 9), type: 1 }]);
    const { cost } = findPath(mesh, at(1, 4), at(14.1, 4), { radius, costs: [1, 10], optimal: false });
    expect(cost).toBeLessThan(20);
  });

  test('weighs a link against the price of the ground', () => {
    const mesh = withLinks(field([{ ring: box(5, 15, 0, 10), type: 1 }]), [
      { from: at(4, 8), to: at(16, 8), cost: 20 },
    ]);
    const pathAt = (price) => findPath(mesh, at(4, 5), at(16, 5), { costs: [1, price], radius, optimal: false });
    expect(pathAt(2).points.some(({ link }) => link === 0)).toBe(false);
    expect(pathAt(3)).toMatchObject({ points: [at(4, 5), { ...at(4, 8), link: 0 }, at(16, 8), at(16, 5)], cost: 26 });
  });
});

test('a road below 1 draws the path off the short way', () => {
  const mesh = field([{ ring: box(2, 18, 8, 10), type: 1 }], [box(2, 18, 2, 8)]);
  const even = findPath(mesh, at(1, 3), at(19, 3), { costs: [1, 1] });
  expect(even.points).toEqual([at(1, 3), at(2, 2), at(18, 2), at(19, 3)]);
  const road = findPath(mesh, at(1, 3), at(19, 3), { costs: [1, 0.25] });
  expect(road.points).toEqual([at(1, 3), at(2, 8), at(18, 8), at(19, 3)]);
  expect(road.length).toBeCloseTo(26.198, 4);
  expect(road.cost).toBeCloseTo(14.198, 4);
  const disc = findPath(mesh, at(1, 3), at(19, 3), { costs: [1, 0.25], radius: 0.5 });
  expectClear(mesh, disc, 0.5);
  expect(disc.cost).toBeLessThan(16);
});

test("a path bends at a border by Snell's law", () => {
  const mesh = field([{ ring: box(10, 20, 0, 10), type: 1 }]);
  const [start, bend, goal] = findPath(mesh, at(4, 1), at(16, 9), { costs: [1, 2] }).points;
  const sine = (a, b) => (b.y - a.y) / Math.hypot(b.x - a.x, b.y - a.y);
  expect(bend.x).toBeCloseTo(10, 9);
  expect(sine(start, bend) / sine(bend, goal)).toBeCloseTo(2, 1);
});

test('a thin river is forded squarely, not walked round', () => {
  const mesh = navMeshFromPolygons({
    perimeters: [box(0, 1000, 0, 20)],
    areas: [{ ring: box(0, 990, 10, 10.5), type: 1 }],
  });
  expect(findPath(mesh, at(970, 5), at(970, 15), { costs: [1, 20] }).cost).toBeCloseTo(19.5, 2);
});

test.each([3, 1000, Infinity])('a disc that goes round a pool of price %d keeps its radius from it', (price) => {
  const pool = box(8, 12, 2, 7);
  const path = findPath(field([{ ring: pool, type: 1 }]), at(2, 5), at(18, 5), { costs: [1, price], radius: 0.6 });
  expect(legsOf(path.points).every((leg) => isClear(sidesOf(pool), leg, 0.6 - 1e-9))).toBe(true);
  expect(path.cost).toBeCloseTo(path.length, 9);
});

test('a dry strip narrower than the disc costs as much as the water beside it', () => {
  const mesh = field([box(5, 15, 0, 4.6), box(5, 15, 5.4, 10)].map((ring) => ({ ring, type: 1 })));
  const costAt = (radius) => findPath(mesh, at(2, 5), at(18, 5), { costs: [1, 4], radius }).cost;
  expect(costAt(0.4)).toBeCloseTo(16, 6);
  expect(costAt(0.5)).toBeCloseTo(16 + 3 * 10.6, 1);
});

test('a disc that touches a dear strip steps off it and goes round, whichever end it is at', () => {
  const mesh = navMeshFromGrid(paintGrid(14, 14, (x, y) => (x === 2 && y >= 4 && y < 11 ? 2 : 1)));
  for (const y of [5.5, 7, 9.5]) {
    const ends = [at(2, y), at(11, 13)];
    // A quarter at the dear price, down the strip, round its end and on. Crossing would cost 125.
    const byHand = 25 + (11.25 - y) + 1.25 + distance(at(3, 11.25), ends[1]);
    for (const [start, goal] of [ends, ends.toReversed()])
      expect(findPath(mesh, start, goal, { costs: [1, 100], radius: 0.25 }).cost).toBeLessThan(byHand);
  }
});

test('a disc leaves dear ground for a cheaper kind, if that is nearer than plain floor', () => {
  const areas = [
    { ring: box(2, 8, 1, 6), type: 1 },
    { ring: box(7, 8, 6, 10), type: 2 },
  ];
  const [start, exit, goal] = [at(7, 5.9), at(7, 6.8), at(14, 7)];
  const path = findPath(field(areas), start, goal, { costs: [1, 10, 1.3], radius: 0.8 });
  expect(path.cost).toBeLessThan(1.03 * (10 * distance(start, exit) + 1.3 * 1.8 + 5.21));
});

test('a disc squeezes between a wall and dear ground, where that is cheaper than wading', () => {
  const mesh = field([{ ring: ringOf(10, 3, 16, 10, 4, 10), type: 1 }], [ringOf(9, 0, 11, 0, 10, 1.9)]);
  const path = findPath(mesh, at(2, 8), at(18, 8), { costs: [1, 10], radius: 0.56 });
  expectClear(mesh, path, 0.56);
  // The way by the gap is under 21 long, and touches the corner for less than 0.5 of that.
  expect(path.cost).toBeLessThan(21 + 9 * 0.5);
});

test('a goal on a border is reached along it, at the cheaper price', () => {
  const mesh = navMeshFromGrid(paintGrid(14, 3, (x, y) => (y !== 1 || x > 10 ? 1 : x < 4 ? 2 : 3)));
  const { cost } = findPath(mesh, at(2, 2 + 1 / 3), at(6, 2), { costs: [1, 0.6, 3] });
  expect(cost).toBeCloseTo(0.8 / 3 + 0.6 * 2 + 2, 2);
});

test('with a radius, a way costs about the same in both directions, wherever its ends are', () => {
  const costs = [1, 0.6, 3, 100];
  let total = 0;
  let uneven = 0;
  for (let seed = 0; seed < 20; seed++) {
    const mesh = navMeshFromGrid(patchwork(seed).grid);
    for (const [start, goal] of tripsOn(mesh, seed, 4)) {
      const there = findPath(mesh, start, goal, { costs, radius: 0.45 });
      if (there.status !== 'found' || there.startMoved) continue;
      const back = findPath(mesh, goal, start, { costs, radius: 0.45 });
      total++;
      if (Math.max(there.cost, back.cost) > 1.03 * Math.min(there.cost, back.cost)) uneven++;
    }
  }
  expect(total).toBeGreaterThan(30);
  expect(uneven).toBe(0);
});

test('a door lets one team through, on the same mesh', () => {
  const mesh = field([{ ring: box(9, 11, 4, 6), type: 1 }], [box(9, 11, 0, 4), box(9, 11, 6, 8)]);
  expect(findPath(mesh, at(2, 5), at(18, 5)).length).toBe(16);
  const barred = findPath(mesh, at(2, 5), at(18, 5), { costs: [1, Infinity] });
  expect(barred.points).toEqual([at(2, 5), at(9, 8), at(11, 8), at(18, 5)]);
  expect(barred.length).toBeCloseTo(17.2315, 4);
});

test('forbidden floor is a wall: to ends in it, and where two patches touch', () => {
  const mesh = navMeshFromGrid(gridOf('2.11', '..11', '11..', '11.2'));
  const costs = [1, Infinity, 2];
  expect(isReachable(mesh, at(0.5, 0.5), at(3.5, 3.5), { costs })).toBe(false);
  expect(findPath(mesh, at(2.25, 0.5), at(0.5, 2.5), { costs })).toMatchObject({
    status: 'partial',
    startMoved: true,
    points: [at(2, 0.5), at(0.5, 2)],
  });
  expect(findPath(mesh, at(0.5, 0.5), at(1, 1), { costs: [Infinity, Infinity, Infinity] }).status).toBe('none');
});

test.each([0, 0.5])('a link is weighed against the price of the ground, at radius %d', (radius) => {
  const mesh = withLinks(field([{ ring: box(5, 15, 0, 10), type: 1 }]), [{ from: at(4, 8), to: at(16, 8), cost: 20 }]);
  const pathAt = (price) => findPath(mesh, at(4, 5), at(16, 5), { costs: [1, price], radius });
  expect(pathAt(2).points).toEqual([at(4, 5), at(16, 5)]);
  expect(pathAt(3)).toMatchObject({
    points: [at(4, 5), { ...at(4, 8), link: 0 }, at(16, 8), at(16, 5)],
    cost: 26,
    length: 6,
  });
});

test('where dear ground crosses a thin wall, a point pays no more than a tiny disc', () => {
  const property = fc.property(seeds, (seed) => {
    const random = createRandom(seed);
    const across = (ring) => turned(ring, 7 * random()).map(({ x, y }) => at(x + 15, y + 15));
    const walls = [across(ringOf(-3 - 5 * random(), 0, 3 + 5 * random(), 0))];
    const areas = [{ ring: across(box(-12, 12, 0, 1 + random())), type: 1 }];
    const mesh = navMeshFromPolygons({ perimeters: [box(0, 30, 0, 30)], walls, areas });
    for (const [start, goal] of tripsOn(mesh, seed, 4)) {
      const [point, disc] = [0, 0.01].map((radius) => findPath(mesh, start, goal, { costs: [1, 4], radius }).cost);
      expect(point).toBeLessThan(1.03 * disc + 0.1);
    }
  });
  fc.assert(property, { numRuns: 50 * Number(process.env.RUNS ?? 1), endOnFailure: true });
});

test('among several goals, the cheapest is reached about as cheaply as if it were alone', () => {
  const options = { costs: [1, 0.5, 4, Infinity] };
  for (let seed = 0; seed < 30; seed++) {
    const mesh = countryside(seed);
    const [start, ...goals] = tripsOn(mesh, seed, 2).flat();
    const alone = goals.map((goal) => findPath(mesh, start, goal, options)).filter(({ status }) => status === 'found');
    const least = Math.min(...alone.map(({ cost }) => cost));
    expect(findPathToNearest(mesh, start, goals, options).cost).toBeLessThanOrEqual(1.03 * least);
  }
});
