import Constrainautor from '@kninnug/constrainautor';
import Delaunator from 'delaunator';
import { gridToPolygons, triangulate } from '../dist/geometry/index.js';
import { createRandom } from '../dist/geometry/primitives/random.js';
import { gridMapNames, readGridMap } from './support/grid-maps.js';
import { race } from './support/race.js';

function pointRunners(count) {
  const points = Float64Array.from({ length: 2 * count }, createRandom(1));
  return { bitnav: () => triangulate({ points }), delaunator: () => new Delaunator(points) };
}

/** The peers stop at the hull's triangles, while bitnav also drops those outside the outline. */
function outlineRunners(name) {
  const { perimeters, holes } = gridToPolygons(readGridMap(name));
  // Constrainautor cannot take a point twice.
  const numbers = new Map();
  const coords = [];
  const numberOf = ({ x, y }) => {
    if (!numbers.has(`${x} ${y}`)) numbers.set(`${x} ${y}`, coords.push(x, y) / 2 - 1);
    return numbers.get(`${x} ${y}`);
  };
  const edges = [...perimeters, ...holes].flatMap((ring) => ring.map((p, i) => [ring.at(i - 1), p].map(numberOf)));
  const points = Float64Array.from(coords);
  const segments = Uint32Array.from(edges.flat());
  return {
    bitnav: () => triangulate({ points, segments }),
    'delaunator + constrainautor': () => new Constrainautor(new Delaunator(points), edges),
  };
}

race('Random points', { '1,000': pointRunners(1000), '100,000': pointRunners(100_000) });

const outlines = gridMapNames.filter((name) => ['brc202d', 'Aurora', 'maze512-2-5'].includes(name));
race('Outline', Object.fromEntries(outlines.map((name) => [name, outlineRunners(name)])));
