import { expect, test } from 'vitest';
import { findPath, navMeshFromGrid, navMeshFromTriangles, parseGrid } from '../../src/geometry/index.js';
import { distance } from '../support/floor-oracle.js';
import { costOnGrid, legsOf } from '../support/path-oracles.js';
import { at } from '../support/rooms.js';
import { readScenarios } from '../support/scenarios.js';
import { describeWithShared, GRID_MAPS, readData } from '../support/shared.js';
import { readIronHarvestSurface } from '../support/surfaces.js';

const IRON_HARVEST = 'scene_mp_2p_01';
const readGrid = (name) => parseGrid(readData(`movingai/${name}.map`));

describeWithShared('shared maps', () => {
  test.each(GRID_MAPS)('every row of %s is found, on floor cells', (name) => {
    const grid = readGrid(name);
    const mesh = navMeshFromGrid(grid);
    const staysOnFloor = ({ points }, radius) =>
      legsOf(points).every((leg) => costOnGrid(grid, [], radius, leg, Math.ceil(distance(...leg)) + 1) < Infinity);
    const isSound = ({ start, goal, length }, radius) => {
      const path = findPath(mesh, start, goal, { radius });
      return (
        path.status === 'found' && staysOnFloor(path, radius) && (radius > 0 || path.length <= 1.1 * length + 0.01)
      );
    };
    const failures = readScenarios(name).filter((row, i) => !isSound(row, 0) || (i % 25 === 0 && !isSound(row, 0.5)));
    expect(failures).toEqual([]);
  });

  test.each(['arena', 'Aurora', 'AR0500SR', 'maze512-2-5', 'random512-20-0', IRON_HARVEST])(
    'the published lengths of %s are matched, and the fast search stays near them',
    (name) => {
      const mesh =
        name === IRON_HARVEST ? navMeshFromTriangles(readIronHarvestSurface()) : navMeshFromGrid(readGrid(name));
      const { queries, tolerance = 1e-4 } = JSON.parse(readData(`shortest/${name}.json`));
      const lengthOf = ([sx, sy, gx, gy], optimal) => findPath(mesh, at(sx, sy), at(gx, gy), { optimal }).length;
      expect(queries.filter((query) => !(Math.abs(lengthOf(query, true) - query[4]) <= tolerance))).toEqual([]);
      const detours = queries.map((query) => lengthOf(query, false) / query[4] - 1 || 0);
      expect(detours.reduce((sum, detour) => sum + detour) / detours.length).toBeLessThan(0.01);
      expect(Math.max(...detours)).toBeLessThan(0.1);
    },
  );
});
