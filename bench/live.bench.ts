// What edits to a live mesh cost, as shares of building the map. `EDITS=1000000` makes the long run longer.
import { describe } from 'vitest';
import * as nav from '../dist/index.js';
import { cellsOf, createEditor, gridOf, TERRAINS } from './support/live-maps.js';
import { experiment, median, ms, timeOf, timesOf } from './support/timing.js';

const WALKER = { radius: 0.4 };
const CHUNK = 64;

const percentile99 = (times) => times.toSorted((a, b) => a - b)[Math.floor(0.99 * times.length)];
const micros = (time) => `${Math.round(1000 * time)} µs`;

function startGame(terrain, side) {
  const grid = gridOf(terrain, side);
  const live = nav.createLiveMesh({ grid });
  const draw = nav.createPointSampler(nav.freezeMesh(live));
  return {
    grid,
    live,
    draw,
    query: () => nav.isReachable(live, draw(), draw(), WALKER),
    next: createEditor(live, terrain, side),
  };
}

/** Name of an edit -> its times, each with a query after it. */
function timeEdits({ next, query }, rounds, times = {}) {
  for (let round = 0; round < rounds; round++) {
    for (const [name, edit] of next()) {
      times[name] ??= [];
      times[name].push(timeOf(() => [edit(), query()]));
    }
  }
  return times;
}

function measureEdits(name, terrain) {
  const [small, large, huge] = [128, 1024, 2048].map((side) => startGame(terrain, side));
  const build = median(timesOf(5, () => nav.navMeshFromGrid(large.grid)));
  const making = timeOf(() => nav.createLiveMesh({ grid: large.grid }));
  timeEdits(small, 500);
  const times = [{}, {}, {}];
  for (let turn = 0; turn < 5; turn++) [small, large, huge].forEach((game, i) => void timeEdits(game, 100, times[i]));
  const share = (time) => `${micros(time)} (1/${Math.round(build / time)})`;
  const lines = Object.entries(times[1]).map(([edit, list]) => {
    const growth = median(times[2][edit]) / median(times[0][edit]);
    return `  ${edit}: median ${share(median(list))}, 99th ${share(percentile99(list))}; 2,048 over 128: ${growth.toFixed(2)}`;
  });
  const hover = timesOf(300, (i) => {
    const ring = [0, 1, 3, 2].map((corner) => ({ x: 300.5 + i + 2 * (corner & 1), y: 400.5 + (corner & 2) }));
    nav.wouldBlock(large.live, ring, { from: large.draw(), to: large.draw(), ...WALKER });
  });
  lines.push(`  wouldBlock: median ${micros(median(hover))}, the first ${ms(hover[0])}`);
  console.log(
    [`${name}, 1,024 a side: a build takes ${ms(build)}, and createLiveMesh ${ms(making)}`, ...lines].join('\n'),
  );
}

/** A strip of chunks is loaded ahead of a walker and unloaded behind. */
function measureStreaming(name, terrain) {
  const { live, query } = startGame(terrain, 1024);
  const [loads, queried, builds] = [[], [], []];
  for (let i = 0; i < 600; i++) {
    const range = { x: 1024 + CHUNK * (i >> 2), y: CHUNK * (i & 3), width: CHUNK, height: CHUNK };
    const cells = cellsOf(terrain, range);
    builds.push(timeOf(() => nav.navMeshFromGrid({ width: CHUNK, height: CHUNK, cells })));
    loads.push(timeOf(() => nav.setCells(live, { ...range, cells })));
    queried.push(loads[i] + timeOf(query));
    if (i >= 16) [nav.unloadCells(live, { ...range, x: range.x - 4 * CHUNK }), query()];
  }
  const ratio = (times) => `${micros(median(times))}, ${(median(times) / median(builds)).toFixed(2)} times`;
  console.log(
    `${name}: a chunk builds in ${micros(median(builds))}; loading ${ratio(loads)}; with a query ${ratio(queried)}`,
  );
}

function measurePaths(name, terrain) {
  const game = startGame(terrain, 512);
  timeEdits(game, 2000);
  const meshes = [game.live, nav.freezeMesh(game.live)];
  const trips = Array.from({ length: 200 }, () => [game.draw(), game.draw(), WALKER]);
  const rounds = Array.from({ length: 7 }, () =>
    meshes.map((mesh) => timeOf(() => trips.map((trip) => nav.findPath(mesh, ...trip)))),
  );
  console.log(
    `${name}: a path after 10,000 edits takes ${median(rounds.map(([live, frozen]) => live / frozen)).toFixed(2)} times the frozen mesh's`,
  );
}

function bytesIn(value, seen = new Set()) {
  if (typeof value !== 'object' || value === null || seen.has(value)) return 0;
  seen.add(value);
  if (ArrayBuffer.isView(value)) return value.byteLength;
  const parts = value instanceof Map || value instanceof Set ? [...value.values()] : Object.values(value);
  return parts.reduce((sum, part) => sum + 8 + bytesIn(part, seen), 0);
}

function measureWear(editCount) {
  const game = startGame(TERRAINS.town, 512);
  // Time is given over that of a mesh with no history, since the machine's speed drifts.
  const report = (when) => {
    const pair = [game, startGame(TERRAINS.town, 512)];
    const rounds = Array.from({ length: 5 }, () => pair.map((one) => median(Object.values(timeEdits(one, 40)).flat())));
    const time = median(rounds.map(([worn, fresh]) => worn / fresh)).toFixed(2);
    console.log(
      `${when}: ${nav.freezeMesh(game.live).triangleCount} triangles, ${bytesIn(game.live)} bytes, time ${time}`,
    );
  };
  report('At the start');
  for (let done = 0; done < editCount; done += 500) timeEdits(game, 100);
  report(`After ${editCount} edits`);
}

describe('Live meshes', () => {
  for (const [name, terrain] of Object.entries(TERRAINS)) {
    experiment(`edits, ${name}`, () => measureEdits(name, terrain));
    experiment(`streaming, ${name}`, () => measureStreaming(name, terrain));
    experiment(`paths, ${name}`, () => measurePaths(name, terrain));
  }
  experiment('a long run', () => measureWear(Number(process.env.EDITS ?? 50_000)));
});
