// A sound call of every public function, with every option given, for tests that spoil one part of it.
import { addEntity, createWorld } from 'bitecs';
import { readMap } from '../../src/importers.js';
import * as bitnav from '../../src/index.js';
import { createNavWorker } from '../../src/worker/index.js';
import { crowdOn, DT, play, spawn } from './crowds.js';
import { gltfOf, modelOf } from './gltf-files.js';
import { gridOf } from './grids.js';
import { level, project } from './ldtk-projects.js';
import { box } from './polygon-oracle.js';
import { at } from './rooms.js';
import { deckSurface } from './surfaces.js';
import { readTestdata } from './testdata.js';

const fixture = () => ({
  perimeters: [box(0, 20, 0, 10)],
  holes: [box(4, 6, 4, 6)],
  walls: [[at(10, 0), at(10, 7)]],
  areas: [{ ring: box(12, 14, 0, 10), type: 1 }],
});
const polygons = () => ({ ...fixture(), obstacles: [box(16, 17, 1, 2)] });
const links = () => [{ from: at(9, 1), to: at(11, 1), cost: 1, twoWay: true }];
const grid = () => gridOf('.1.', '.#.');
const gridOptions = () => ({ cellSize: 2, origin: at(1, 1), smooth: true, minRegionArea: 1, keepCollinear: true });
const walker = () => ({ radius: 0.4, costs: [1, 2] });
const search = () => ({ ...walker(), optimal: true, margin: 0.2, slopeTolerance: 0.1 });
const line = () => [at(0, 0), at(4, 0), at(4, 4)];
const poly = () => ({
  points: [0, 0, 4, 0, 4, 4, 1, 0.5],
  segments: [0, 1, 1, 2, 2, 0],
  segmentMarkers: [1, 2, 3],
  holes: [9, 9],
  regions: [3, 1, 1, 2],
});
const refinement = () => ({ keepHull: true, minAngle: 20, maxArea: 4, conforming: true, maxAddedPoints: 50 });
const NODE = '3 2 0 0\n1 0 0\n2 4 0\n3 0 4\n';
const ELE = '1 3 0\n1 1 2 3\n';
const OBJ = 'v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n';
const TMX = readTestdata('tiled/dungeon.tmx');
const TSX = readTestdata('tiled/dungeon.tsx');
const LDTK = project([level('A', 0, 0)]);
const tiledOptions = () => ({
  layers: ['Walls'],
  property: 'solid',
  shapes: true,
  floor: ['Walls'],
  areas: { Walls: 1 },
  files: { 'dungeon.tsx': TSX.replace('<objectgroup', `${SOLID}$&`) },
});
const SOLID = '<properties><property name="solid" type="bool" value="true"/></properties>';
const ldtkOptions = () => ({ layer: 'Ground', levels: ['A'], blocked: [1], areas: { water: 2 }, files: {} });

const room = bitnav.withLinks(bitnav.navMeshFromPolygons(polygons()), links());
const deck = bitnav.navMeshFromTriangles(deckSurface());
export const SHARED_MESHES = [room, deck];

const live = () => bitnav.createLiveMesh({ grid: grid(), obstacles: [line()] });

const GEOMETRY = {
  createLiveMesh: [
    () => [{ grid: grid(), options: gridOptions(), obstacles: [line()], areas: fixture().areas, links: links() }],
    () => [{ polygons: polygons() }],
  ],
  setCells: [[1, 0], 2].map((cells) => () => [live(), { ...at(1, 0), width: 2, height: 1, cells }]),
  unloadCells: () => [live(), { ...at(1, 0), width: 2, height: 1 }],
  addShape: () => [live(), { ring: box(0.5, 2, 0.5, 1), areaType: 1 }],
  removeShape: () => [live(), 1],
  setLinks: () => [live(), links()],
  freezeMesh: () => [live()],
  wouldBlock: () => [room, box(9, 11, 6, 11), { from: at(1, 1), to: at(19, 5), ...walker() }],
  createGrid: () => [2, 1, [1, 0]],
  paintCells: [at(1, 0), { ...at(0, 0), width: 2, height: 1 }, { ...at(1, 1), radius: 1 }].map((shape) => () => [
    grid(),
    shape,
    2,
  ]),
  clearCells: () => [grid(), { from: at(0, 0), to: at(2, 1) }],
  gridToPolygons: () => [grid(), gridOptions()],
  navMeshFromGrid: () => [grid(), gridOptions()],
  navMeshFromPolygons: () => [polygons()],
  navMeshFromConvexPolygons: () => [[line(), box(4, 6, 1, 2)], { weld: 0.01 }],
  navMeshFromTriangles: () => [{ positions: [0, 0, 0, 1, 0, 0, 0, 0, 1], indices: [0, 1, 2], up: 'y' }, { weld: 0.01 }],
  withLinks: () => [room, links()],
  triangulate: () => [poly(), refinement()],
  ringArea: () => [line()],
  ringContains: () => [line(), at(3, 1)],
  interiorPoint: () => [line()],
  locate: () => [deck, at(1, 1, 0)],
  nearestPoint: () => [deck, at(1, 1, 0)],
  heightAt: () => [deck, at(1, 1, 0)],
  areaTypeAt: () => [room, at(1, 1)],
  trianglesInBox: () => [room, { minX: 0, minY: 0, maxX: 2, maxY: 2 }],
  describeRegions: () => [room],
  outlineEdges: () => [room],
  convexCells: () => [room],
  createPointSampler: () => [
    room,
    { seed: 1, region: 0, near: at(1, 1), range: 2, ...walker(), reachableFrom: at(2, 2) },
  ],
  createDistanceField: () => [room, [at(19, 5), at(7, 7)], { ...walker(), range: 30 }],
  sampleField: () => [bitnav.createDistanceField(room, [at(7, 7)]), at(1, 1)],
  findPath: [() => [room, at(1, 1), at(19, 5), search()], () => [deck, at(1, 1, 0), at(5, 3, 3), { radius: 0.2 }]],
  findPathToNearest: () => [room, at(1, 1), [at(19, 5), at(7, 7)], search()],
  isReachable: () => [room, at(1, 1), at(19, 5), walker()],
  hasLineOfSight: () => [room, at(1, 1), at(9, 1), { radius: 0.5 }],
  raycast: () => [room, at(1, 1), at(9, 9), { radius: 0.5 }],
  slide: () => [room, at(1, 1), at(9, 8), { radius: 0.5 }],
  nearestWall: () => [room, at(1, 1), { range: 5 }],
  visibilityPolygon: () => [room, at(1, 1), { range: 5 }],
  createPathFollower: () => [line(), { lookahead: 1, cornerBias: 0.5, arriveRadius: 0.1, mesh: room, radius: 0.1 }],
  followPath: () => [bitnav.createPathFollower(line(), { lookahead: 1 }), at(1, 1), 0.1],
};

const FORMATS = {
  encodeNavMesh: () => [room],
  decodeNavMesh: () => [bitnav.encodeNavMesh(room)],
  parseGrid: () => ['..\n.#'],
  parseFixture: () => [JSON.stringify(fixture())],
  formatFixture: () => [fixture()],
  parsePoly: () => ['0 2 0 0\n1 0\n1 1 2\n0\n', NODE],
  parseEle: () => [ELE, NODE],
  formatPoly: () => [poly()],
  formatNode: () => [[0, 0, 1, 1]],
  formatEle: () => [{ triangles: [0, 1, 2], attributes: [1] }],
  navMeshToSvg: () => [
    room,
    { paths: [line()], trails: [line()], discs: [{ ...at(1, 1), radius: 1 }], edges: true, yUp: true, size: 100 },
  ],
  parseObj: () => [OBJ],
  parseGltf: () => [gltfOf(modelOf(), 'a.bin'), { node: 'Floor', files: { 'a.bin': modelOf().bin } }],
  parseTiled: () => [TMX, tiledOptions()],
  parseLdtk: () => [LDTK, ldtkOptions()],
  readMap: [() => ['a.tmx', TMX, tiledOptions()], () => ['a.ldtk', LDTK, ldtkOptions()]],
  buildMap: [
    () => [{ format: 'poly', poly: poly() }, refinement()],
    () => [readMap('a.obj', OBJ), { up: 'y', weld: 0.01 }],
    () => [readMap('a.ldtk', LDTK)],
    () => [readMap('a.navmesh', bitnav.encodeNavMesh(room))],
    () => [{ format: 'fixture', polygons: fixture() }],
    () => [readMap('a.ele', ELE, { files: { 'a.node': NODE } })],
  ],
};

/** The entities of `game`. */
const [WALKER, CLIMBER, DOOR, SPARE] = [1, 2, 3, 4];
const idleBuilder = () => ({ submit: () => 1, pollSwap: () => null, forceSwap: () => null });

/** One agent in mid-walk, one that waits on a link, a door and a bare entity. */
function game() {
  const world = crowdOn(room, { capacity: 8 });
  spawn(world, 2, 5, { goal: at(8, 5) });
  spawn(world, 9, 1, { goal: at(11.5, 1), manualLinks: true });
  bitnav.withObstacles(world, createNavWorker({ sameThread: true }), { polygons: polygons() });
  bitnav.addDoor(world, addEntity(world), { shape: 'vertical', x: 10, y: 7, length: 3 });
  addEntity(world);
  play(world, 4 * DT);
  return world;
}

const extras = () => ({ obstacles: [line()], areas: fixture().areas, links: links(), costProfiles: [[1, 2]] });
const MAPS = [() => ({ grid: grid(), options: gridOptions(), ...extras() }), () => ({ polygons: polygons() })];
const columns = () => ({ x: new Float32Array(8), y: new Float64Array(8) });
const inGame =
  (...args) =>
  () => [game(), ...args];

const CROWD = {
  withCrowd: () => [
    createWorld(),
    room,
    {
      capacity: 8,
      components: { Position: columns(), Velocity: columns() },
      kernel: 'js',
      searchBudget: 99,
      floorGap: 1,
    },
  ],
  addAgent: inGame(SPARE, {
    ...at(2.5, 5, 0),
    ...walker(),
    maxSpeed: 2,
    maxAcceleration: 9,
    priority: 1,
    immovable: false,
    layers: 1,
    mask: 1,
    manualLinks: false,
  }),
  removeAgent: inGame(WALKER),
  setCosts: inGame(WALKER, [1, 2]),
  setGoal: inGame(WALKER, { ...at(18, 5, 0), arriveRadius: 1 }),
  clearGoal: inGame(WALKER),
  follow: inGame(WALKER, CLIMBER, { arriveRadius: 1 }),
  holdPosition: inGame(WALKER),
  steerAgent: inGame(WALKER, at(1, 0)),
  finishLink: inGame(CLIMBER),
  agentState: inGame(WALKER),
  agentAreaType: inGame(WALKER),
  remainingDistance: inGame(WALKER),
  remainingPath: inGame(WALKER),
  agentsNear: inGame(at(2, 5, 0), 3, { touching: true, mask: 1, limit: 2 }),
  approach: inGame(WALKER, at(15, 5), { range: 2, minRange: 1, lineOfSight: true }),
  flee: inGame(WALKER, at(3, 5), { distance: 4 }),
  moveGroup: inGame([WALKER], at(15, 5), { formation: [at(0, 1)], facing: at(1, 1) }),
  cancelLink: inGame(CLIMBER),
  setNavMesh: inGame(deck),
  neighboursOf: inGame(WALKER),
  pushAgent: inGame(WALKER, at(3, 1), { seconds: 0.5 }),
  setSpeeds: inGame(WALKER, [2, 0.5]),
  hashCrowd: inGame(),
  saveCrowd: inGame({ into: new Uint8Array(64), map: true }),
  restoreCrowd: () => [game(), bitnav.saveCrowd(game()), { idMap: new Map() }],
  tickCrowd: inGame(DT),
  replanSystem: inGame(),
  spatialHashSystem: () => [bitnav.replanSystem(game())],
  sampledVOSystem: () => [bitnav.spatialHashSystem(bitnav.replanSystem(game()))],
  integrateSystem: inGame(),
  createFixedStep: inGame({ dt: DT, maxTicks: 2, tick: bitnav.tickCrowd }),
  'createFixedStep().advance': () => [bitnav.createFixedStep(game()), DT],
};

const OBSTACLES = {
  withObstacles: MAPS.map((map) => () => [crowdOn(room, { capacity: 8 }), idleBuilder(), map(), { delayTicks: 1 }]),
  setBaseMap: MAPS.map((map) => () => [game(), map()]),
  addObstacle: [
    inGame(SPARE, { shape: 'box', ...at(2, 5), width: 1, height: 1, angle: 1, areaType: 1 }),
    inGame(SPARE, { shape: 'circle', ...at(2, 5), radius: 1 }),
    inGame(SPARE, { shape: 'polygon', ...at(2, 5), points: line() }),
  ],
  addDoor: [
    inGame(SPARE, { shape: 'rect', ...at(2, 5), width: 1, height: 1, open: true, areaType: 1 }),
    inGame(SPARE, { shape: 'horizontal', ...at(2, 5), length: 1, thickness: 1 }),
  ],
  setDoorOpen: inGame(DOOR, true),
  removeObstacle: inGame(DOOR),
  obstacleSystem: inGame(),
};

const idlePort = () => ({ postMessage() {}, on() {} });

const WORKER = {
  createNavWorker: () => [{ worker: idlePort(), sameThread: true, timeoutMs: 1000 }],
  'createNavWorker().submit': MAPS.map((map) => () => [createNavWorker({ sameThread: true }), map()]),
  createCrowdThreads: () => [1],
  serveNavWorker: () => [idlePort()],
};

/** Name -> makers of fresh arguments. For a method, `maker().method`, the first argument is the object that has it. */
export const SOUND_CALLS = { ...GEOMETRY, ...FORMATS, ...CROWD, ...OBSTACLES, ...WORKER };
