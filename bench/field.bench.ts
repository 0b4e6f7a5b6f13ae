// Making a distance field and reading it, beside one path from each of the same points.
import {
  createDistanceField,
  createPointSampler,
  findPath,
  navMeshFromGrid,
  sampleField,
} from '../dist/geometry/index.js';
import { countryGrid } from '../test/support/grids.js';
import { race } from './support/race.js';

const POINT_COUNT = 500;
const mesh = navMeshFromGrid(countryGrid(128));
const sample = createPointSampler(mesh, { radius: 0.3 });
const [goal, ...points] = Array.from({ length: POINT_COUNT + 1 }, sample);

function runnersFor(options) {
  const field = createDistanceField(mesh, [goal], options);
  return {
    bitnav: () => points.map((point) => sampleField(field, point)),
    'making the field': () => createDistanceField(mesh, [goal], options),
    findPath: () => points.map((point) => findPath(mesh, point, goal, options)),
  };
}

race(`${POINT_COUNT} samples of a field`, {
  'one price': runnersFor({ radius: 0.3 }),
  'ponds and roads': runnersFor({ radius: 0.3, costs: [1, 0.5, 4] }),
});
