// Paths for a disc over unequal prices. The peers price a polygon but do not bend at its border, so none takes part.
// `OTHER=/path/to/a/built/checkout` races that build too.
import { pathToFileURL } from 'node:url';
import * as bitnav from '../dist/geometry/index.js';
import { countryGrid } from '../test/support/grids.js';
import { race } from './support/race.js';

const TRIP_COUNT = 50;
const RADIUS = 0.3;
const other = process.env.OTHER && (await import(pathToFileURL(`${process.env.OTHER}/dist/geometry/index.js`).href));
const grid = countryGrid(128);
const sample = bitnav.createPointSampler(bitnav.navMeshFromGrid(grid));
const trips = Array.from({ length: TRIP_COUNT }, () => [sample(), sample()]);

function walker({ navMeshFromGrid, findPath }, options, radiusOf = () => RADIUS) {
  const mesh = navMeshFromGrid(grid);
  return () => trips.map(([start, goal]) => findPath(mesh, start, goal, { ...options, radius: radiusOf() }).cost);
}

function runnersFor(options) {
  let count = 0;
  return {
    bitnav: walker(bitnav, options),
    // Only the quick search shares what it remembers among radii.
    'each with a new radius': walker(bitnav, options, () => RADIUS + ((0.618034 * count++) % 1) / 5),
    ...(other && { 'the other build': walker(other, options) }),
  };
}

for (const optimal of [true, false]) {
  race(`${TRIP_COUNT} paths, optimal: ${optimal}`, {
    ponds: runnersFor({ costs: [1, 1, 4], optimal }),
    'ponds and roads': runnersFor({ costs: [1, 0.5, 4], optimal }),
  });
}
