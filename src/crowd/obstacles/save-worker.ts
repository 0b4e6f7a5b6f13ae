// A worker's share of a snapshot. Meshes are not saved: it holds what they are built from.
import { stateOf } from '../../components/world.js';
import type { MapSnapshot } from '../../geometry/navmesh/builders/snapshot.js';
import { next, type Reader, readList } from '../../geometry/primitives/reader.js';
import { restartSearches } from '../../systems/planner/search/serve.js';
import { useMesh } from '../remesh/set-nav-mesh.js';
import { fingerprintOf, hashBytes } from '../snapshot/fingerprint.js';
import type { SavedMap } from '../snapshot/map.js';
import { Part, type Parts } from '../snapshot/parts.js';
import { readMark, writeMark } from './save-marks.js';
import { type ObstacleWorld, obstaclesOf, type Scene, type WorkerSource } from './state.js';
import { copyMap, keepMesh, sendScene } from './worker-source.js';

interface PackedMap {
  /** The map as JSON, with a grid's cells as pairs of a value and a count. */
  readonly bytes: Uint8Array;
  readonly hash: number;
}

const packedMaps = /* @__PURE__ */ new WeakMap<MapSnapshot, PackedMap>();

/** @param parts Null to leave the base maps out. */
export function saveWorker(world: ObstacleWorld, source: WorkerSource, numbers: number[], parts: Parts | null): void {
  const base = pack(baseOf(world, source));
  numbers.push(source.countdown, base.hash);
  parts?.set(Part.Base, base.bytes);
  const writeScene = (scene: Scene | null | undefined, part: Part) => {
    numbers.push(scene ? 1 : 0);
    if (!scene) return;
    numbers.push(scene.marks.length);
    for (const mark of scene.marks) writeMark(numbers, mark);
    if (parts && pack(scene.base).hash !== base.hash) parts.set(part, pack(scene.base).bytes);
  };
  writeScene(source.shown, Part.ShownBase);
  writeScene(source.sent.get(source.lastSent), Part.SentBase);
}

export function restoreWorker(world: ObstacleWorld, source: WorkerSource, reader: Reader, saved: SavedMap): void {
  const obstacles = obstaclesOf(world);
  const savedBase = saved.parts.get(Part.Base);
  source.countdown = next(reader);
  if (next(reader) !== pack(baseOf(world, source)).hash) {
    if (savedBase) restoreBase(world, source, unpack(savedBase));
    else obstacles.isStale = true;
  }
  const readScene = (part: Part): Scene | null => {
    const bytes = saved.parts.get(part);
    if (next(reader) === 0) return null;
    return { base: bytes ? unpack(bytes) : baseOf(world, source), marks: readList(reader, readMark) };
  };
  source.shown = readScene(Part.ShownBase);
  const sent = readScene(Part.SentBase);
  if (savedBase) returnToMesh(world, source, saved.mesh);
  source.lastVoid = source.lastSent;
  source.sent.clear();
  if (sent) sendScene(world, source, sent);
}

function baseOf(world: ObstacleWorld, source: WorkerSource): MapSnapshot {
  const { map, isStale } = obstaclesOf(world);
  // Until the system has run, the game may go on painting a grid that it has set.
  const base = source.base ?? copyMap(map);
  if (!isStale) source.base = base;
  return base;
}

/** The game's own grid is written to where it fits, since the game will paint on it again. */
function restoreBase(world: ObstacleWorld, source: WorkerSource, base: MapSnapshot): void {
  const obstacles = obstaclesOf(world);
  const { grid } = obstacles.map;
  const fits = grid !== undefined && grid.width === base.grid?.width && grid.height === base.grid.height;
  if (fits && base.grid) for (let i = 0; i < grid.cells.length; i++) grid.cells[i] = base.grid.cells[i];
  obstacles.map = fits ? { ...base, grid } : copyMap(base);
  source.base = base;
}

function returnToMesh(world: ObstacleWorld, source: WorkerSource, fingerprint: number): void {
  const crowd = stateOf(world);
  let mesh = [crowd.mesh, ...source.left, source.first].find((each) => fingerprintOf(each) === fingerprint);
  if (mesh === undefined && source.shown !== null) {
    sendScene(world, source, source.shown);
    mesh = source.worker.forceSwap()?.mesh;
  }
  if (mesh === undefined || mesh === crowd.mesh) return;
  keepMesh(source, crowd.mesh);
  useMesh(crowd, mesh);
  crowd.searches.current = -1;
  restartSearches(crowd);
}

function pack(map: MapSnapshot): PackedMap {
  let packed = packedMaps.get(map);
  if (packed === undefined) {
    const { grid, options, polygons, obstacles, areas, links } = map;
    const plain = { grid: grid && { ...grid, cells: toRuns(grid.cells) }, options, polygons, obstacles, areas, links };
    const bytes = new TextEncoder().encode(JSON.stringify(plain));
    packed = { bytes, hash: hashBytes(bytes) };
    packedMaps.set(map, packed);
  }
  return packed;
}

function unpack(bytes: ArrayBufferView): MapSnapshot {
  const map = JSON.parse(new TextDecoder().decode(bytes));
  if (map.grid) map.grid.cells = fromRuns(map.grid.cells, map.grid.width * map.grid.height);
  return map;
}

function toRuns(cells: Uint8Array): number[] {
  const runs: number[] = [];
  for (let start = 0, end = 0; start < cells.length; start = end) {
    while (cells[end] === cells[start]) end++;
    runs.push(cells[start], end - start);
  }
  return runs;
}

function fromRuns(runs: readonly number[], count: number): Uint8Array {
  const cells = new Uint8Array(count);
  for (let i = 0, start = 0; i < runs.length; start += runs[i + 1], i += 2)
    cells.fill(runs[i], start, start + runs[i + 1]);
  return cells;
}
