// Grid to a mesh that is ready for queries, with exact walls.
import { navMeshFromGrid } from '../dist/geometry/index.js';
import { gridMapNames, readGridMap } from './support/grid-maps.js';
import { buildNavcatMesh, buildRecastMesh, TOO_SLOW_FOR_NAVCAT, toPeerInput } from './support/peer-meshes.js';
import { race } from './support/race.js';

function runnersFor(name) {
  const grid = readGridMap(name);
  const input = toPeerInput(name, grid);
  return {
    bitnav: () => navMeshFromGrid(grid),
    'recast-navigation': () => buildRecastMesh(input).destroy(),
    ...(TOO_SLOW_FOR_NAVCAT.includes(name) ? {} : { navcat: () => buildNavcatMesh(input) }),
  };
}

race('Grid to mesh', Object.fromEntries(gridMapNames.map((name) => [name, runnersFor(name)])));
