// Paths for a disc over unequal prices. The peers price a polygon but do not bend at its border, so none takes part.
import { createPointSampler, findPath, navMeshFromGrid } from '../dist/geometry/index.js';
import { countryGrid } from '../test/support/grids.js';
import { race } from './support/race.js';

const TRIP_COUNT = 100;
const mesh = navMeshFromGrid(countryGrid(128));
const sample = createPointSampler(mesh);
const trips = Array.from({ length: TRIP_COUNT }, () => [sample(), sample()]);

function runnersFor(costs) {
  const walk = (optimal) => () =>
    trips.map(([start, goal]) => findPath(mesh, start, goal, { radius: 0.3, costs, optimal }).cost);
  return { bitnav: walk(false), 'the fine search': walk(true) };
}

race(`${TRIP_COUNT} paths by the quick search`, {
  ponds: runnersFor([1, 1, 4]),
  'ponds and roads': runnersFor([1, 0.5, 4]),
});
