import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { navMeshFromGrid, navMeshFromPolygons } from '../../src/geometry/index.js';
import {
  createTolls,
  indexTolls,
  reverseGate,
  setToll,
  tollBetween,
} from '../../src/geometry/navmesh/passages/tolls.js';
import { passagesOfRoute } from '../../src/geometry/paths/route-passages.js';
import { beginRoute, continueRoute, createRouteSearch } from '../../src/geometry/paths/route-search.js';
import { createRandom } from '../../src/geometry/primitives/random.js';
import { gridOf } from '../support/grids.js';
import { noiseMesh, seeds, tripsOn } from '../support/path-maps.js';
import { box } from '../support/polygon-oracle.js';
import { at } from '../support/rooms.js';

const WIDTH = 1.5;

function passagesOn(mesh, start, goal, tolls = null, costs = null) {
  const search = createRouteSearch(mesh);
  const request = { startX: start.x, startY: start.y, startZ: NaN, startTriangle: -1, radius: 0.4, costs, tolls };
  for (beginRoute(search, { ...request, goalX: goal.x, goalY: goal.y, goalZ: NaN }); !search.done; ) {
    continueRoute(search, 50);
  }
  return passagesOfRoute(mesh, search.route, request, WIDTH);
}

/** A wall with a door at y = 5, 3 deep, and another at y = 15. */
const twoDoors = navMeshFromPolygons({
  perimeters: [box(0, 20, 0, 20)],
  holes: [box(9, 12, 0, 4.5), box(9, 12, 5.5, 14.5), box(9, 12, 15.5, 20)],
});

describe('the passages of a route', () => {
  test('have their width, mouths and place along the route', () => {
    const passages = passagesOn(twoDoors, at(2, 5), at(18, 5));
    expect(passages).toMatchObject([{ width: 1, length: 3, from: 7, to: 10, crossesEntry: true, crossesExit: true }]);
    expect(passages[0].entry).toEqual({ leftX: 9, leftY: 5.5, rightX: 9, rightY: 4.5 });
    expect(passages[0].exit).toEqual({ leftX: 12, leftY: 5.5, rightX: 12, rightY: 4.5 });
  });

  test('are whole when the route starts inside', () => {
    const [whole] = passagesOn(twoDoors, at(2, 5), at(18, 5));
    expect(passagesOn(twoDoors, at(10, 5), at(18, 5))).toMatchObject([
      { key: whole.key, entry: whole.entry, crossesEntry: false, crossesExit: true },
    ]);
  });

  test('follow a lane round its bends, and end at a room or a fork', () => {
    const rows = ['...#####...##.###', '......##...##.###', '...##.##.........', '...##......######'];
    const passages = passagesOn(navMeshFromGrid(gridOf(...rows)), at(1, 1.5), at(16.5, 2.5));
    expect(passages.map(({ entry, exit }) => [entry.leftX, Math.min(exit.leftX, exit.rightX)])).toEqual([
      [3, 8],
      [11, 13],
      [14, 14],
    ]);
  });

  test('are the same from either side', () => {
    let shared = 0;
    const property = fc.property(seeds, (seed) => {
      const mesh = noiseMesh(seed, 16);
      for (const [start, goal] of tripsOn(mesh, seed, 3)) {
        const back = passagesOn(mesh, goal, start);
        for (const { oncomingKey, entry, exit } of passagesOn(mesh, start, goal)) {
          const same = back.find(({ key }) => key === oncomingKey);
          if (same === undefined) continue;
          shared++;
          expect([same.entry, same.exit]).toEqual([reverseGate(exit), reverseGate(entry)]);
        }
      }
    });
    fc.assert(property, { numRuns: 30 });
    expect(shared).toBeGreaterThan(50);
  });
});

test('a toll turns a route to another door once it outweighs the detour, in its own direction only', () => {
  const [start, goal] = [at(2, 5), at(18, 5)];
  const [{ gate }] = passagesOn(twoDoors, start, goal);
  const doorAt = (toll, from, to) => {
    const tolls = createTolls(WIDTH);
    setToll(tolls, gate, toll);
    return Math.round(passagesOn(twoDoors, from, to, tolls)[0].gate.leftY / 5) * 5;
  };
  // The detour is about 10 long.
  expect([doorAt(8, start, goal), doorAt(13, start, goal), doorAt(1000, goal, start)]).toEqual([5, 15, 5]);
});

test('a straight line pays the toll of each gate that it crosses forward', () => {
  const points = fc.record({ x: fc.integer({ min: 0, max: 999 }), y: fc.integer({ min: 0, max: 999 }) });
  const turnOf = (a, b, c) => (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
  let paid = 0;
  const property = fc.property(seeds, points, points, (seed, from, to) => {
    const random = createRandom(seed);
    const tolls = createTolls(300);
    let expected = 0;
    for (let toll = 1; toll <= 60; toll++) {
      const left = at(1000 * random(), 1000 * random());
      const right = at(left.x + 400 * random() - 200, left.y + 400 * random() - 200);
      setToll(tolls, { leftX: left.x, leftY: left.y, rightX: right.x, rightY: right.y }, toll);
      const isBetweenEnds = turnOf(from, to, left) > 0 && turnOf(from, to, right) < 0;
      if (isBetweenEnds && turnOf(left, right, from) < 0 && turnOf(left, right, to) > 0) expected += toll;
    }
    expect(tollBetween(indexTolls(tolls), from, to)).toBe(expected);
    paid += Math.sign(expected);
  });
  fc.assert(property, { numRuns: 100 });
  expect(paid).toBeGreaterThan(10);
});
