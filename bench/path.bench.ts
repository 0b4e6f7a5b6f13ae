// The same rows of each map's `.scen`, from two points to a list of points.
import { DEFAULT_QUERY_FILTER, findPath as findNavcatPath } from 'navcat';
import { NavMeshQuery } from 'recast-navigation';
import { findPath, navMeshFromGrid } from '../dist/geometry/index.js';
import { readScenarios } from '../test/support/scenarios.js';
import { gridMapNames, readGridMap } from './support/grid-maps.js';
import { buildNavcatMesh, buildRecastMesh, TOO_SLOW_FOR_NAVCAT, toPeerInput } from './support/peer-meshes.js';
import { race } from './support/race.js';

const ROW_COUNT = 100;
const RADIUS = 0.4;
/** The peer's buffers hold the longest path on any of the maps. */
const PEER_LIMITS = { halfExtents: { x: 0.5, y: 2, z: 0.5 }, maxPathPolys: 8192, maxStraightPathPoints: 4096 };

function runnersFor(name) {
  const grid = readGridMap(name);
  const all = readScenarios(name);
  const sample = Array.from({ length: ROW_COUNT }, (_, i) => all[Math.floor((i * all.length) / ROW_COUNT)]);
  const mesh = navMeshFromGrid(grid);
  const input = toPeerInput(name, grid);
  const navcatMesh = TOO_SLOW_FOR_NAVCAT.includes(name) ? null : buildNavcatMesh(input);
  const navcatPath = ({ start, goal }) =>
    findNavcatPath(navcatMesh, [start.x, 0, start.y], [goal.x, 0, goal.y], [0.5, 2, 0.5], DEFAULT_QUERY_FILTER).path;
  const query = new NavMeshQuery(buildRecastMesh(input), { maxNodes: 65535 });
  const peerPath = ({ start, goal }) =>
    query.computePath({ x: start.x, y: 0, z: start.y }, { x: goal.x, y: 0, z: goal.y }, PEER_LIMITS).path;
  // The peer misses a few goals on the noise map. Those are left out for both.
  const rows = sample.filter((row) => {
    const end = peerPath(row).at(-1);
    return Math.hypot(end?.x - row.goal.x, end?.z - row.goal.y) < 1;
  });
  if (rows.length < 0.9 * ROW_COUNT) throw new Error(`The peer reaches only ${rows.length} goals on ${name}.`);
  const isReachedByNavcat = (row) => {
    const end = navcatPath(row).at(-1)?.position;
    return Math.hypot(end?.[0] - row.goal.x, end?.[2] - row.goal.y) < 1;
  };
  if (navcatMesh && !rows.every(isReachedByNavcat)) throw new Error(`navcat misses a goal on ${name}.`);
  const ours = (options) => () => rows.map(({ start, goal }) => findPath(mesh, start, goal, options).length);
  return {
    bitnav: ours({}),
    'recast-navigation': () => rows.map((row) => peerPath(row).length),
    ...(navcatMesh && { navcat: () => rows.map((row) => navcatPath(row).length) }),
    'bitnav with a radius': ours({ radius: RADIUS }),
    'bitnav, optimal': ours({ optimal: true }),
  };
}

race(`About ${ROW_COUNT} paths`, Object.fromEntries(gridMapNames.map((name) => [name, runnersFor(name)])));
