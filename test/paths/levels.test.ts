import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  findPath,
  hasLineOfSight,
  isReachable,
  navMeshFromTriangles,
  raycast,
  slide,
  visibilityPolygon,
} from '../../src/geometry/index.js';
import { assembleNavMesh } from '../../src/geometry/navmesh/assemble.js';
import { setGoal } from '../../src/index.js';
import { crowdOn, play, positionOf, recordEvents, spawn } from '../support/crowds.js';
import { distance } from '../support/floor-oracle.js';
import { designedLevels, placed, rampAlongEdge } from '../support/levels.js';
import { legsOf } from '../support/path-oracles.js';
import { ringHolds } from '../support/polygon-oracle.js';
import { at } from '../support/rooms.js';
import { cheapestByAdjacency, fits, floorsAt, pointBetween, pointIn, walkStraight } from '../support/surface-oracle.js';

const settings = (numRuns) => ({ numRuns: numRuns * Number(process.env.RUNS ?? 1), endOnFailure: true });
const shares = fc.noBias(fc.integer({ min: 1, max: 1008 })).map((i) => i / 1009);
const places = fc.tuple(shares, shares, shares);
const radii = fc.constantFrom(0, 0, 0.05, 0.2, 0.45);

/** A level, and two points on it at which the disc fits. */
const trips = (radiusOf = radii) =>
  fc
    .tuple(fc.noBias(designedLevels), places, places, radiusOf)
    .map(([surface, from, to, radius]) => {
      const mesh = navMeshFromTriangles(surface);
      const [start, goal] = [from, to].map(([t, u, v]) => pointIn(mesh, Math.floor(t * mesh.triangleCount), u, v));
      return { mesh, start, goal, radius, [fc.toStringMethod]: () => JSON.stringify({ surface, start, goal, radius }) };
    })
    .filter(({ mesh, start, goal, radius }) => [start, goal].every((end) => fits(mesh, end.tri, end, 1.02 * radius)));

function expectWalkable({ mesh, start, goal, radius }, { status, points }) {
  expect(status).toBe('found');
  expect([points[0].z, points.at(-1).z]).toEqual([expect.closeTo(start.z, 6), expect.closeTo(goal.z, 6)]);
  const samples = legsOf(points).flatMap(([a, b]) => [0.01, 0.2, 0.4, 0.6, 0.8].map((t) => pointBetween(a, b, t)));
  expect(samples.filter((point) => floorsAt(mesh, point).length === 0)).toEqual([]);
  expect(samples.filter((point) => !fits(mesh, floorsAt(mesh, point)[0], point, radius - 1e-6))).toEqual([]);
}

test('a path goes round the foot of a ramp that overhangs its floor', () => {
  const { points } = findPath(navMeshFromTriangles(rampAlongEdge(7.5)), at(6, 6, 0), at(9, 6, 2.5));
  expect(points).toEqual([at(6, 6, 0), at(8, 1, 0), at(9, 6, 2.5)]);
});

test('stairs along the edge of a floor give one length, however the level is turned', () => {
  for (let degrees = 0; degrees < 360; degrees++) {
    const angle = (degrees * Math.PI) / 180;
    const ends = placed({ positions: [6, 6, 0, 9, 6, 2.5] }, angle).positions;
    const mesh = navMeshFromTriangles(placed(rampAlongEdge(8), angle));
    expect(findPath(mesh, at(...ends.slice(0, 3)), at(...ends.slice(3))).length).toBeCloseTo(10.4842, 4);
  }
});

test.each([false, true])('paths keep to the floor and are as short as adjacency allows (optimal: %s)', (optimal) => {
  const property = fc.property(trips(), (trip) => {
    const { mesh, start, goal, radius } = trip;
    const path = findPath(mesh, start, goal, { radius, optimal });
    expect(mesh.regionCount).toBe(1);
    expect(isReachable(mesh, start, goal, { radius })).toBe(true);
    expectWalkable(trip, path);
    expect(path.length).toBeLessThanOrEqual(
      (radius > 0 ? 1.01 : 1 + 1e-9) * cheapestByAdjacency(mesh, start, goal, radius),
    );
  });
  fc.assert(property, settings(100));
});

test.each([false, true])('so do paths over unequal prices (optimal: %s)', (optimal) => {
  const costs = [1, 3];
  const property = fc.property(trips(), fc.integer({ min: 2, max: 5 }), (trip, period) => {
    const { start, goal, radius } = trip;
    const mesh = assembleNavMesh({
      ...trip.mesh,
      areaTypes: trip.mesh.areaTypes.map((_, tri) => +(tri % period === 0)),
    });
    const path = findPath(mesh, start, goal, { radius, optimal, costs });
    expectWalkable(trip, path);
    if (radius > 0 || !optimal) return;
    const cheapest = cheapestByAdjacency(mesh, start, goal, 0, costs);
    expect(path.cost).toBeLessThanOrEqual(1.03 * cheapest);
  });
  fc.assert(property, settings(60));
});

test('rays, sight and slides keep to their own floor', () => {
  const property = fc.property(trips(), ({ mesh, start, goal, radius }) => {
    fc.pre(distance(start, goal) > 0.01);
    const { share, tri } = walkStraight(mesh, start, goal);
    expect(raycast(mesh, start, goal)).toMatchObject({ fraction: expect.closeTo(share, 6), triangle: tri });
    expect(hasLineOfSight(mesh, start, goal)).toBe(share === 1 && tri === goal.tri);

    expect(ringHolds(visibilityPolygon(mesh, start), goal)).toBe(share === 1);

    const end = slide(mesh, start, goal, { radius });
    expect(fits(mesh, end.triangle, end, radius - 1e-6)).toBe(true);
    expect(findPath(mesh, start, end).length).toBeLessThanOrEqual(distance(start, goal) + 1e-6);
  });
  fc.assert(property, settings(200));
});

test('an agent walks to its goal on the right floor', () => {
  const property = fc.property(trips(fc.constantFrom(0.2, 0.4)), ({ mesh, start, goal, radius }) => {
    // Where two floors close up on a vertex, there is no headroom between them.
    fc.pre(floorsAt(mesh, goal, 2 * radius).length === 1);
    const world = crowdOn(mesh, { capacity: 4 });
    const events = recordEvents(world);
    const eid = spawn(world, start.x, start.y, { z: start.z, radius });
    setGoal(world, eid, goal);
    let here = start;
    play(world, 3 + findPath(mesh, start, goal, { radius }).length, () => {
      const next = positionOf(world, eid);
      const { share, tri } = walkStraight(mesh, here, next);
      if (share < 1) throw new Error(`It left the floor at ${next.x}, ${next.y}.`);
      here = { ...next, tri };
    });
    expect(events).toContainEqual(['arrived', eid]);
    expect(walkStraight(mesh, here, goal)).toEqual({ share: 1, tri: goal.tri });
  });
  fc.assert(property, settings(40));
});
