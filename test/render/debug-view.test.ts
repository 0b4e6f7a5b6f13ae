import { addEntity, createEntityIndex, createWorld, removeEntity, withVersioning } from 'bitecs';
import { describe, expect, test, vi } from 'vitest';
import {
  addAgent,
  createDistanceField,
  NavError,
  navMeshFromGrid,
  navMeshFromPolygons,
  parseGrid,
  setGoal,
  setNavMesh,
  tickCrowd,
  withCrowd,
  withLinks,
} from '../../src/index.js';
import { paintGrid } from '../support/grids.js';
import { box } from '../support/polygon-oracle.js';

// PixiJS reads `navigator` as it loads, and Node 20 has none.
vi.stubGlobal('navigator', { userAgent: '' });
const { createDebugView } = await import('../../src/systems/render/index.js');

const room = navMeshFromGrid(parseGrid('.........\n.........\n....#....\n.........\n.........'));

/** A layer's lines or triangles, as corners in the game's units. */
function cornersOf(shapes) {
  if (!shapes.visible) return [];
  const { positions, indices } = shapes.geometry;
  return Array.from(indices, (i) => ({ x: shapes.x + positions[2 * i], y: shapes.y + positions[2 * i + 1] }));
}

function lengthOf(layer) {
  const corners = layer.children.flatMap(cornersOf);
  const lengthTo = (to, i) => (i % 2 ? Math.hypot(to.x - corners[i - 1].x, to.y - corners[i - 1].y) : 0);
  return corners.reduce((sum, to, i) => sum + lengthTo(to, i), 0);
}

function areaOf(shapes) {
  const corners = cornersOf(shapes);
  const area = (a, b, c) => ((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)) / 2;
  return corners.reduce((sum, a, i) => sum + (i % 3 ? 0 : area(a, corners[i + 1], corners[i + 2])), 0);
}

function discsOf(layer) {
  const batch = layer.children.at(-1);
  return batch.particleChildren.map(({ x, y, color }) => ({ x: batch.x + x, y: batch.y + y, color: color >>> 0 }));
}

function spawn(world, x, y, goal?) {
  const eid = addEntity(world);
  addAgent(world, eid, { x, y, radius: 0.25, maxSpeed: 2 });
  if (goal) setGoal(world, eid, goal);
  return eid;
}

function run(world, ticks) {
  for (let i = 0; i < ticks; i++) tickCrowd(world, 1 / 60);
}

describe('the mesh', () => {
  test.each([0, 1e9])('is drawn to scale %d units from the origin', (far) => {
    const at = (minX, maxX, minY, maxY) => box(far + minX, far + maxX, far + minY, far + maxY);
    const floor = navMeshFromPolygons({
      perimeters: [at(0, 10, 0, 10), at(20, 22, 0, 3)],
      holes: [at(1, 2, 1, 2)],
      areas: [{ ring: at(5, 7, 5, 9), type: 2 }],
    });
    const mesh = withLinks(floor, [{ from: { x: far + 9, y: far + 1 }, to: { x: far + 21, y: far + 1 } }]);
    const view = createDebugView();
    view.layers.regions.visible = true;
    view.system(withCrowd(createWorld(), mesh));

    const { floor: fill, regions, areas, walls, links } = view.layers;
    expect(fill.children.map(areaOf)).toEqual([105]);
    expect(regions.children.map(areaOf).filter(Boolean).sort()).toEqual([6, 99]);
    expect(areas.children.map(areaOf)).toEqual([0, 8, 0, 0, 0, 0]);
    expect(lengthOf(walls)).toBe(40 + 10 + 4);
    expect(cornersOf(view.layers.mesh.children[0])).toHaveLength(mesh.twins.filter((twin) => twin >= 0).length);
    expect(
      cornersOf(links.children[0])
        .slice(0, 2)
        .map(({ x }) => x - far),
    ).toEqual([9, 21]);
  });

  test('is drawn again only when it changes, and only while visible', () => {
    const world = withCrowd(createWorld(), room);
    const view = createDebugView();
    view.system(world);
    const uploads = vi.fn();
    view.layers.walls.children[0].geometry.on('update', uploads);
    view.system(tickCrowd(world, 1 / 60));
    view.layers.walls.visible = false;
    setNavMesh(world, navMeshFromGrid(parseGrid('..')));
    view.system(world);
    expect(uploads).not.toHaveBeenCalled();

    view.layers.walls.visible = true;
    view.systems.walls(world);
    expect(uploads).toHaveBeenCalled();
    expect(lengthOf(view.layers.walls)).toBe(6);

    setNavMesh(world, navMeshFromGrid(parseGrid('#')));
    view.system(world);
    expect(lengthOf(view.layers.walls)).toBe(0);
  });
});

describe('agents', () => {
  test('come, go and take their colours, with versioned ids too', () => {
    const world = withCrowd(createWorld(createEntityIndex(withVersioning())), room);
    const view = createDebugView({ theme: { idle: 0x112233 } });
    const first = spawn(world, 1, 1);
    spawn(world, 7, 3);
    view.system(world);
    expect(discsOf(view.layers.agents)).toEqual([
      { x: 1, y: 1, color: 0xff332211 },
      { x: 7, y: 3, color: 0xff332211 },
    ]);

    removeEntity(world, first);
    view.system(world);
    expect(discsOf(view.layers.agents)).toHaveLength(1);

    const recycled = spawn(world, 2, 2);
    view.colorOf = (eid) => (eid === recycled ? 0xff0000 : 0);
    view.position = { x: [0, 5, 6], y: [0, 4, 4] };
    view.system(world);
    expect(discsOf(view.layers.agents)[0]).toEqual({ x: 5, y: 4, color: 0xff0000ff });
  });

  test('show which way a lane is held, its toll, and who waits for it', () => {
    const mesh = navMeshFromGrid(paintGrid(20, 5, (x, y) => x < 5 || x >= 15 || y === 2));
    const world = withCrowd(createWorld(), mesh);
    const view = createDebugView({ layers: ['traffic'] });
    spawn(world, 4, 2.5, { x: 19, y: 2.5 });
    spawn(world, 19, 2.5, { x: 1, y: 2.5 });
    run(world, 180);
    view.system(world);
    const [tolls, holds, closures, waits] = view.layers.traffic.children.map(cornersOf);
    expect(tolls.map(({ x }) => x).filter((x) => x > 5 && x < 15)).toEqual([]);
    expect(Math.max(...tolls.map(({ x }) => x))).toBeGreaterThan(15.1);
    expect(holds.map(({ x }) => x)).toEqual([5, 5, 6]);
    expect(closures).toEqual([]);
    expect(waits).toHaveLength(2);
  });

  test('show their corridor and velocity', () => {
    const world = withCrowd(createWorld(), room);
    const view = createDebugView({ layers: ['corridors', 'velocities'] });
    const eid = spawn(world, 1, 1, { x: 8, y: 1 });
    run(world, 60);
    view.system(world);
    expect(lengthOf(view.layers.corridors)).toBeCloseTo(8 - world.crowd.components.Position.x[eid], 2);
    expect(lengthOf(view.layers.velocities)).toBeCloseTo(1, 2);
    expect(discsOf(view.layers.agents)).toEqual([]);
  });

  test.each(['wasm', 'js'])('show the candidates of the %s kernel, without changing the run', (kernel) => {
    const [watched, alone] = [0, 1].map(() => withCrowd(createWorld(), room, { kernel }));
    for (const world of [watched, alone]) {
      spawn(world, 1, 1, { x: 8, y: 1 });
      spawn(world, 8, 1, { x: 1, y: 1 });
    }
    const view = createDebugView();
    view.inspected = 1;
    const { Position, Velocity } = watched.crowd.components;
    let widestSwerve = 0;
    for (let tick = 0; tick < 150; tick++) {
      view.system(tickCrowd(watched, 1 / 60));
      const chosen = discsOf(view.layers.candidates).at(-1);
      const swerve = chosen.y - Position.y[1];
      if (Math.abs(swerve) > Math.abs(widestSwerve) && swerve * Velocity.y[1] > 0) widestSwerve = swerve;
    }
    expect(widestSwerve).not.toBe(0);
    run(alone, 150);
    expect(Position).toEqual(alone.crowd.components.Position);

    removeEntity(watched, 1);
    view.system(watched);
    expect(discsOf(view.layers.candidates)).toEqual([]);
  });
});

test('destroy frees every buffer and texture, also of a layer that was moved', () => {
  const world = withCrowd(createWorld(), room);
  spawn(world, 1, 1);
  const view = createDebugView();
  view.system(world);
  const batches = Object.values(view.layers).flatMap((layer) => layer.children);
  const resources = batches.flatMap((batch) => batch.geometry?.buffers ?? []);
  const loaded = new Set(batches.filter((batch) => batch.particleChildren).map((batch) => batch.texture.source));
  for (const source of loaded) source.on('unload', () => loaded.delete(source));
  expect(loaded.size).toBeGreaterThan(0);
  view.layers.agents.removeFromParent();
  view.destroy();
  view.destroy();
  expect([view.container, ...batches, ...resources].filter((part) => !part.destroyed)).toEqual([]);
  expect(loaded.size).toBe(0);
  expect(() => view.system(world)).toThrow(expect.objectContaining({ code: 'INVALID_STATE' }));
});

test.each([
  [null, /options is null/],
  [{ layers: ['wall'] }, /options.layers\[0] is "wall".*walls/],
  [{ layers: 'walls' }, /options.layers is/],
  [{ theme: { floor: 'red' } }, /options.theme.floor/],
  [{ theme: { palette: [] } }, /options.theme.palette/],
  [{ theme: { palette: [NaN] } }, /options.theme.palette\[0]/],
])('refuses the options %j', (options, message) => {
  expect(() => createDebugView(options)).toThrow(NavError);
  expect(() => createDebugView(options)).toThrow(message);
});

test('refuses a world with no crowd, and a look of the wrong type', () => {
  expect(() => createDebugView().system(createWorld())).toThrow(/withCrowd/);
  const world = withCrowd(createWorld(), room);
  for (const [name, value] of [
    ['colorOf', 0xff0000],
    ['position', {}],
    ['inspected', 'hero'],
  ]) {
    expect(() => Object.assign(createDebugView(), { [name]: value }).system(world)).toThrow(`view.${name}`);
  }
});

test('a field is drawn as arrows towards the nearer goal, until it is taken away', () => {
  const world = withCrowd(createWorld(), room, { capacity: 2 });
  const view = createDebugView();
  const goals = [
    { x: 0.5, y: 2.5 },
    { x: 8.5, y: 2.5 },
  ];
  view.field = createDistanceField(room, goals);
  view.system(world);
  goals.forEach((goal, i) => {
    const corners = cornersOf(view.layers.field.children[i]);
    const gapOf = ({ x, y }) => Math.hypot(x - goal.x, y - goal.y);
    expect(corners.length).toBeGreaterThan(1000);
    for (let tail = 0; tail < corners.length; tail += 6) {
      expect(gapOf(corners[tail + 1])).toBeLessThan(Math.min(5, gapOf(corners[tail])));
    }
  });
  view.field = null;
  view.system(world);
  expect(lengthOf(view.layers.field)).toBe(0);
});
