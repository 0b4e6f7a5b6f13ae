import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  addShape,
  createLiveMesh,
  findPath,
  freezeMesh,
  isReachable,
  removeShape,
  wouldBlock,
} from '../../src/geometry/index.js';
import { editsSince } from '../../src/geometry/navmesh/edits.js';
import { restoreMesh, saveMesh } from '../../src/geometry/navmesh/live/save.js';
import { graphOf } from '../../src/geometry/paths/graphs.js';
import { distanceBetweenSegments, wallsOf } from '../support/floor-oracle.js';
import { expectSoundMesh } from '../support/mesh-validator.js';
import { describeGraph, MAP_KINDS, slotsOf, startGame } from './support.js';

const FORBIDDING = [1, Infinity, 1];
const forSeeds = (numRuns, check) =>
  fc.assert(fc.property(fc.noBias(fc.nat()), check), {
    numRuns: numRuns * Number(process.env.RUNS ?? 1),
    endOnFailure: true,
  });
const repeat = (count, action) => Array.from({ length: count }, action);
const areaOfType = ({ areas, areaTypes }, type) =>
  areas.reduce((sum, area, tri) => sum + (areaTypes[tri] === type ? area : 0), 0);

/** What a follower of the log would copy of a slot. */
const rowOf = (mesh, tri) =>
  [0, 1, 2]
    .map((i) => 3 * tri + i)
    .map((edge) => [mesh.triangles[edge], mesh.twins[edge], mesh.markers[edge], mesh.areaTypes[tri]])
    .map((side) => [...side, ...mesh.vertices.subarray(2 * side[0], 2 * side[0] + 2)])
    .join();
const rowsOf = (mesh) => new Map(slotsOf(mesh).map((tri) => [tri, rowOf(mesh, tri)]));

describe.each(MAP_KINDS)('edits to %s', (kind) => {
  test('leave the floor, regions, reach and shortest ways of a fresh build', () => {
    let foundCount = 0;
    forSeeds(4, (seed) => {
      const { live, unit, edit, buildAfresh, randomPlace, pick } = startGame(kind, seed);
      for (let round = 0; round < 8; round++) {
        repeat(pick([1, 2, 8]), edit);
        const fresh = buildAfresh();
        const frozen = freezeMesh(live);
        expectSoundMesh(frozen, false);
        for (const type of [0, 1, 2]) expect(areaOfType(live, type)).toBeCloseTo(areaOfType(fresh, type), 8);
        expect([live.regionCount, frozen.regionCount]).toEqual([fresh.regionCount, fresh.regionCount]);
        const walls = wallsOf(fresh);
        for (let trip = 0; trip < 12; trip++) {
          const ends = [randomPlace(), randomPlace()];
          const radius = unit * pick([0, 0.11, 0.31, 0.49, 0.73]);
          const options = { radius, costs: pick([undefined, FORBIDDING]), optimal: true };
          const canReach = isReachable(fresh, ...ends, options);
          expect(isReachable(live, ...ends, options)).toBe(canReach);
          if (!canReach) continue;
          foundCount++;
          const { points, length } = findPath(live, ...ends, options);
          expect(length / findPath(fresh, ...ends, options).length).toBeCloseTo(1, radius > 0 ? 2 : 9);
          const gaps = points
            .slice(1)
            .flatMap((to, i) => walls.map((wall) => distanceBetweenSegments([points[i], to], wall)));
          expect(Math.min(...gaps)).toBeGreaterThan(radius - 1e-9);
        }
      }
    });
    expect(foundCount).toBeGreaterThan(3);
  });

  test('are all in the log, and leave graphs that are the same as ones made afterwards', () => {
    forSeeds(3, (seed) => {
      const { live, map, edit, pick } = startGame(kind, seed);
      const followed = rowsOf(live);
      for (let round = 0; round < 8; round++) {
        const { version } = live;
        repeat(pick([1, 1, 6]), edit);
        for (const tri of editsSince(live.edits, version).flatMap(({ slots }) => [...slots])) {
          if (live.triangles[3 * tri] === live.triangles[3 * tri + 1]) followed.delete(tri);
          else followed.set(tri, rowOf(live, tri));
        }
        expect(followed).toEqual(rowsOf(live));
        const copy = createLiveMesh(map);
        restoreMesh(copy, saveMesh(live));
        copy.graphs.length = 0;
        for (const costs of [null, FORBIDDING]) {
          expect(describeGraph(graphOf(live, costs), slotsOf(live))).toEqual(
            describeGraph(graphOf(copy, costs), slotsOf(copy)),
          );
        }
      }
    });
  });

  test('go the same way, slot for slot, after a rollback or in a new mesh', () => {
    forSeeds(3, (seed) => {
      const [first, second] = [startGame(kind, seed), startGame(kind, seed)];
      const stranger = startGame(kind, seed);
      repeat(7, stranger.edit);
      for (let round = 0; round < 10; round++) {
        const saved = saveMesh(second.live);
        repeat(3, () =>
          addShape(second.live, { ring: stranger.randomRing(), areaType: stranger.pick([undefined, 2]) }),
        );
        if (round % 2 === 0) restoreMesh(second.live, saveMesh(stranger.live));
        restoreMesh(second.live, saved);
        repeat(3, () => [first.edit(), second.edit()]);
        expect(rowsOf(second.live)).toEqual(rowsOf(first.live));
        expect(saveMesh(second.live)).toEqual(saveMesh(first.live));
        const trip = [stranger.randomPlace(), stranger.randomPlace(), { radius: 0.2 * first.unit }];
        expect(findPath(second.live, ...trip)).toEqual(findPath(first.live, ...trip));
      }
    });
  });

  test('are foreseen by wouldBlock, on the live mesh and on a frozen one', () => {
    forSeeds(2, (seed) => {
      const { live, unit, edit, randomRing, randomPlace, pick } = startGame(kind, seed);
      for (let round = 0; round < 6; round++) {
        repeat(2, edit);
        const frozen = freezeMesh(live);
        for (let trial = 0; trial < 8; trial++) {
          const [ring, from, to] = [randomRing(), randomPlace(), randomPlace()];
          const walker = { radius: unit * pick([0, 0.21]), costs: pick([undefined, FORBIDDING]) };
          const { version } = live;
          const answers = [live, frozen].map((mesh) => wouldBlock(mesh, ring, { from, to, ...walker }));
          expect(live.version).toBe(version);
          const id = addShape(live, { ring });
          expect(answers).toEqual(Array(2).fill(!isReachable(live, from, to, walker)));
          removeShape(live, id);
        }
      }
    });
  });
});
