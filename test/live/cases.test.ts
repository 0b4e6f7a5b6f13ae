import { expect, test } from 'vitest';
import * as nav from '../../src/geometry/index.js';
import { checkSavedMesh, saveMesh } from '../../src/geometry/navmesh/live/save.js';
import { createRandom } from '../../src/geometry/primitives/random.js';
import { expectNavError } from '../support/errors.js';
import { gridOf, paintGrid } from '../support/grids.js';
import { floorArea } from '../support/mesh-validator.js';
import { box, turned } from '../support/polygon-oracle.js';
import { at } from '../support/rooms.js';

const openField = (side = 20) => nav.createLiveMesh({ grid: nav.createGrid(side, side) });
const wallsOf = (mesh) =>
  nav
    .outlineEdges(mesh)
    .map(({ from, to }) => [from.x, from.y, to.x, to.y].join())
    .sort();
const pillars = (x, y) => ((x * 7 + y * 13) % 11 === 0 ? 0 : 1);

test('a bad edit is refused, and changes nothing', () => {
  const live = openField();
  const drawn = nav.createLiveMesh({ polygons: { perimeters: [box(0, 9, 0, 9)] } });
  const range = { x: 1, y: 1, width: 2, height: 2 };
  const id = nav.addShape(live, { ring: box(1, 2, 1, 2) });
  nav.removeShape(live, id);
  const { version } = live;
  expectNavError(() => nav.setCells(live, { ...range, cells: [0, 0, 0] }), 'INVALID_ARGUMENT', 'edit.cells.length');
  expectNavError(() => nav.setCells(live, { ...range, cells: [0, 0, 0, 256] }), 'INVALID_ARGUMENT', 'edit.cells[3]');
  expectNavError(() => nav.setCells(live, { ...range, x: 0.5, cells: 0 }), 'INVALID_ARGUMENT', 'edit.x');
  expectNavError(() => nav.setCells(live, { ...range, y: 2 ** 24, cells: 1 }), 'LIMIT_EXCEEDED', 'limit');
  expectNavError(() => nav.setCells(drawn, { ...range, cells: 0 }), 'INVALID_STATE', 'polygons');
  expectNavError(() => nav.addShape(live, { ring: [at(0, 0), at(1, 1)] }), 'INVALID_ARGUMENT', 'shape.ring');
  expectNavError(() => nav.addShape(live, { ring: box(0, NaN, 0, 1) }), 'INVALID_ARGUMENT', 'shape.ring[1].x');
  expectNavError(() => nav.removeShape(live, id), 'NOT_FOUND', `no shape ${id}`);
  expectNavError(() => nav.addShape(nav.freezeMesh(live), { ring: box(0, 1, 0, 1) }), 'INVALID_ARGUMENT', 'live mesh');
  expectNavError(() => nav.withLinks(live, []), 'INVALID_ARGUMENT', 'setLinks');
  expectNavError(() => checkSavedMesh(drawn, saveMesh(live)), 'INVALID_STATE', 'another map');
  nav.setCells(live, { ...range, cells: 1 });
  expect(live.version).toBe(version);
  expect(floorArea(live)).toBe(400);
});

test('every query gives on a live mesh what it gives on the frozen one', () => {
  const live = nav.createLiveMesh({ grid: paintGrid(12, 12, (x, y) => (x === 3 ? 2 : pillars(x, y))) });
  nav.addShape(live, { ring: turned(box(6, 8, 1, 2), 0.3) });
  nav.setCells(live, { x: -5, y: -3, width: 4, height: 2, cells: 1 });
  const [from, to] = [at(1.3, 1.6), at(9.4, 10.7)];
  const answersOf = (mesh) => [
    mesh.bounds,
    mesh.regionCount,
    wallsOf(mesh),
    nav.areaTypeAt(mesh, at(3.5, 3.5)),
    nav.nearestPoint(mesh, at(-2, 5.5)).distance,
    nav.nearestWall(mesh, from).distance,
    nav.raycast(mesh, from, to).point,
    nav.slide(mesh, from, to, { radius: 0.2 }).point,
    nav.hasLineOfSight(mesh, from, to),
    nav.trianglesInBox(mesh, mesh.bounds).length,
    nav.ringArea(nav.visibilityPolygon(mesh, from)).toFixed(9),
    nav
      .describeRegions(mesh)
      .map(({ area }) => area.toFixed(9))
      .sort(),
    nav
      .convexCells(mesh)
      .cells.reduce((sum, { area }) => sum + area, 0)
      .toFixed(9),
    nav.findPath(mesh, from, to, { radius: 0.2, costs: [1, 3] }).cost.toFixed(1),
    nav.navMeshToSvg(mesh),
    nav.encodeNavMesh(mesh),
  ];
  expect(answersOf(live)).toEqual(answersOf(nav.freezeMesh(live)));
  const draw = nav.createPointSampler(live);
  expect(Array.from({ length: 50 }, draw).filter((point) => nav.locate(live, point) < 0)).toEqual([]);
});

test('a mesh may start empty, and be emptied again', () => {
  const live = nav.createLiveMesh({ grid: nav.createGrid(0, 0) });
  const chunk = { x: -900, y: 4000, width: 8, height: 8 };
  const statusNow = () => nav.findPath(live, at(-899, 4001), at(-894, 4005), { radius: 0.5 }).status;
  for (let round = 0; round < 2; round++) {
    expect([statusNow(), nav.createPointSampler(live)(), nav.freezeMesh(live).triangleCount]).toEqual([
      'none',
      null,
      0,
    ]);
    nav.setCells(live, { ...chunk, cells: 1 });
    expect(statusNow()).toBe('found');
    nav.unloadCells(live, chunk);
  }
});

test('a link is out of use while an end is covered', () => {
  const live = nav.createLiveMesh({ grid: gridOf('...#...'), links: [{ from: at(2.5, 0.5), to: at(4.5, 0.5) }] });
  const canCross = () => nav.isReachable(live, at(0.5, 0.5), at(6.5, 0.5), { radius: 0.3 });
  expect(canCross()).toBe(true);
  expect(nav.wouldBlock(live, box(4, 5, 0, 1), { from: at(0.5, 0.5), to: at(6.5, 0.5) })).toBe(true);
  const id = nav.addShape(live, { ring: box(4, 5, 0, 1) });
  expect(canCross()).toBe(false);
  nav.removeShape(live, id);
  expect(canCross()).toBe(true);
  nav.setLinks(live, []);
  expect(canCross()).toBe(false);
});

test('reach is right for more radii than have labels of their own', () => {
  const live = openField();
  nav.addShape(live, { ring: box(9, 11, -1, 14) });
  // Widths share labels unless some edge tells them apart, so an island has gaps of many sizes.
  nav.setCells(live, { x: 0, y: 30, width: 200, height: 10, cells: 1 });
  for (let i = 1; i < 40; i++) nav.addShape(live, { ring: box(5 * i, 5 * i + 1, 30 + 0.2 * i, 41) });
  const radii = Array.from({ length: 40 }, (_, i) => 0.05 + 0.1 * i);
  for (const gap of [6, 3, 1, 5]) {
    const id = nav.addShape(live, { ring: box(9, 11, 14 + gap, 21) });
    const reach = radii.map((radius) => nav.isReachable(live, at(4.5, 5), at(15.5, 5), { radius }));
    expect(reach).toEqual(radii.map((radius) => 2 * radius < gap));
    expect(live.graphWithout(null).groups.parents.length).toBeGreaterThan(0);
    nav.removeShape(live, id);
  }
});

test('obstacles that slide over slanted walls leave no trace', () => {
  const polygons = { perimeters: [turned(box(0, 20, 0, 20), 0.3)], holes: [turned(box(5, 15, 8, 12), 0.3)] };
  const live = nav.createLiveMesh({ polygons });
  const sizeOf = () => [wallsOf(live), nav.freezeMesh(live).triangleCount, live.graphWithout(null).floorCount];
  const before = sizeOf();
  const random = createRandom(1);
  const ids = [];
  for (let i = 0; i < 1500; i++) {
    const [x, y] = [20 * random(), 20 * random()];
    ids.push(nav.addShape(live, { ring: turned(box(x - 2, x + 2, y - 2, y + 2), 0.25 + 0.1 * random()) }));
    if (ids.length > 12) nav.removeShape(live, ids.splice(Math.floor(12 * random()), 1)[0]);
    nav.isReachable(live, at(1, 2), at(12, 22), { radius: 0.2 });
  }
  for (const id of ids) nav.removeShape(live, id);
  expect(sizeOf()).toEqual(before);
});

test('streaming chunks for a long way takes no more room than for a short one', () => {
  const live = nav.createLiveMesh({ grid: nav.createGrid(0, 0) });
  const { cells } = paintGrid(16, 16, pillars);
  const chunkAt = (step) => ({ x: 16 * step, y: 0, width: 16, height: 16 });
  const walk = (from, to) => {
    for (let step = from; step < to; step++) {
      nav.setCells(live, { ...chunkAt(step), cells });
      nav.unloadCells(live, chunkAt(step - 3));
      expect(nav.isReachable(live, at(16 * step - 14.5, 0.5), at(16 * step + 14.5, 0.5), { radius: 0.4 })).toBe(
        step > 0,
      );
    }
    const graph = live.graphWithout(null);
    return [live.triangles, live.vertices, live.bvh.nodes, graph.triangles, graph.vertices].map(({ length }) => length);
  };
  const early = walk(0, 40);
  expect(walk(40, 200)).toEqual(early);
});
