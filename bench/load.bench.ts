import { decodeNavMesh, encodeNavMesh, findPath, navMeshFromGrid } from '../dist/geometry/index.js';
import { readScenarios } from '../test/support/scenarios.js';
import { gridMapNames, readGridMap } from './support/grid-maps.js';
import { race } from './support/race.js';

const maps = gridMapNames.map((name) => {
  const grid = readGridMap(name);
  return { name, grid, bytes: encodeNavMesh(navMeshFromGrid(grid)), scenario: readScenarios(name).at(-1) };
});

function raceLoadAndBuild(title, use) {
  const cases = maps.map(({ name, grid, bytes, scenario }) => [
    name,
    { bitnav: () => use(decodeNavMesh(bytes), scenario), building: () => use(navMeshFromGrid(grid), scenario) },
  ]);
  race(title, Object.fromEntries(cases));
}

raceLoadAndBuild('Load a .navmesh', () => {});
// A loaded mesh leaves its search graph to the first search, so this is the wait that a game sees.
raceLoadAndBuild('Load a .navmesh and find a first path', (mesh, { start, goal }) => findPath(mesh, start, goal));
