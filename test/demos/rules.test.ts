import { readdirSync, readFileSync } from 'node:fs';
import { hasComponent, pipe } from 'bitecs';
import { encodeNavMesh, locate, obstacleSystem, remainingPath, tickCrowd } from 'bitnav';
import { describe, expect, test } from 'vitest';
import { actorsOf, createDoorsWorld, patrolSystem, shutOffActors, toggleDoor } from '../../src/demos/doors/world.js';
import { nearestHandle, withoutPoint } from '../../src/demos/editor/drawing.js';
import { edit, openDrawing, redo, undo } from '../../src/demos/editor/editor.js';
import { bundledLibrary, libraryOf, mainMapIn, mapsIn, readDrawing } from '../../src/demos/editor/library.js';
import { sampleEditor } from '../../src/demos/editor/sample.js';
import { restoreWork, saveWork } from '../../src/demos/editor/storage.js';
import { createEditorWorld, followerSystem } from '../../src/demos/editor/world.js';
import * as rts from '../../src/demos/rts/world.js';
import { distance } from '../../src/demos/shared/points.js';
import { seededRandom } from '../../src/demos/shared/random.js';
import { positionOf } from '../../src/demos/shared/roaming.js';
import { SCENES } from '../../src/demos/stress/scenes.js';
import { createStressWorld, tripSystem } from '../../src/demos/stress/world.js';
import { play, testWorker } from './play.js';

describe('stress', () => {
  test.each(Object.keys(SCENES))('%s puts every trip on the floor, at the least and the most agents', (name) => {
    for (const count of [100, 50_000]) {
      const { mesh, trips } = SCENES[name].build(count, seededRandom(1));
      expect(trips).toHaveLength(count);
      expect(mesh.regionCount).toBe(1);
      expect(trips.filter(({ from, to }) => locate(mesh, from) < 0 || locate(mesh, to) < 0)).toEqual([]);
    }
  });

  test.each(Object.keys(SCENES))('in %s the agents finish their trips and begin others', (name) => {
    const world = createStressWorld(SCENES[name], 200, 'wasm');
    const firstTrips = new Set(world.trips.filter(Boolean));
    const isOnFirstTrip = (trip) => firstTrips.has(trip);
    for (let second = 0; second < 120 && world.trips.some(isOnFirstTrip); second++) {
      play(world, pipe(tripSystem, tickCrowd), 1);
    }
    expect(world.trips.filter(isOnFirstTrip)).toEqual([]);
  });
});

describe('RTS', () => {
  const tick = pipe(obstacleSystem, rts.roamSystem, tickCrowd);
  const isFloor = (world, x, y) => locate(world.crowd.mesh, { x, y }) >= 0;

  test('a slanted stroke makes a wall with no gap, and clearing opens it', () => {
    const world = rts.createRtsWorld(testWorker());
    const regions = world.crowd.mesh.regionCount;
    rts.brushStroke(world, 'wall', { x: -5, y: 100 }, { x: 20, y: 135 });
    expect(obstacleSystem(world).crowd.mesh.regionCount).toBe(regions + 1);
    rts.brushStroke(world, 'clear', { x: 2, y: 122 }, { x: 12, y: 112 });
    expect(obstacleSystem(world).crowd.mesh.regionCount).toBe(regions);
  });

  test('harvesting takes one tree, and no wall', () => {
    const world = rts.createRtsWorld(testWorker());
    const trees = world.terrain.trees.size;
    for (const point of [
      { x: 20.5, y: 22.5 },
      { x: 49.5, y: 49.5 },
    ])
      rts.brushStroke(world, 'harvest', point, point);
    obstacleSystem(world);
    expect(world.terrain.trees.size).toBe(trees - 1);
    expect([isFloor(world, 20.5, 22.5), isFloor(world, 21.5, 22.5), isFloor(world, 49.5, 49.5)]).toEqual([
      true,
      false,
      false,
    ]);
  });

  test('a unit that is pressed against a wall still roams', () => {
    const world = rts.createRtsWorld(testWorker());
    const [eid] = rts.unitsOf(world);
    const { Position, Radius } = world.crowd.components;
    Position.x[eid] = Radius.value[eid] - 1e-8;
    for (let tries = 0; tries < 20; tries++) rts.roamSystem(world);
    expect(hasComponent(world, eid, world.crowd.components.Goal)).toBe(true);
  });

  test('ordered units stay at their post until they are dismissed', () => {
    const world = rts.createRtsWorld(testWorker());
    const post = { x: 64, y: 120 };
    const atPost = () =>
      rts.unitsOf(world).filter((eid) => distance(positionOf(world, eid), post) < 1.5 * rts.POST_RADIUS);
    rts.selectUnits(world, () => true);
    rts.sendSelected(world, post);
    play(world, tick, 18);
    expect(atPost()).toHaveLength(10);
    expect(world.crowd.stats.awake).toBe(0);
    rts.selectUnits(world, () => false);
    play(world, tick, 3);
    expect(atPost()).toEqual([]);
  });
});

describe('doors', () => {
  const tick = pipe(obstacleSystem, patrolSystem, tickCrowd);

  test('shutting a door replans exactly those whose route led through it', () => {
    const world = createDoorsWorld(testWorker());
    play(world, tick, 0.5);
    const crossesNorthWall = (path) => path.some((to, i) => i > 0 && to.y < 23 && to.x < 38 !== path[i - 1].x < 38);
    const users = actorsOf(world).filter((eid) => crossesNorthWall(remainingPath(world, eid)));
    toggleDoor(world, world.doors[0]);
    obstacleSystem(world);
    expect(users.length).toBeGreaterThan(0);
    expect(world.replans.last).toBe(users.length);
  });

  test('all are shut off behind four shut doors, and walk on when they open', () => {
    const world = createDoorsWorld(testWorker());
    for (const door of world.doors) toggleDoor(world, door);
    play(world, tick, 20);
    expect(shutOffActors(world)).toEqual(actorsOf(world));

    const arrived = new Set();
    world.crowd.events.on('arrived', ({ eid }) => arrived.add(eid));
    for (const door of world.doors) toggleDoor(world, door);
    play(world, tick, 30);
    expect(shutOffActors(world)).toEqual([]);
    expect(arrived.size).toBe(actorsOf(world).length);
  });
});

describe('editor', () => {
  test('a shape goes with its last needed point, and undo and redo retrace the edits', () => {
    const editor = sampleEditor();
    const first = editor.drawing;
    const erase = (x, y) => edit(editor, withoutPoint(editor.drawing, nearestHandle(editor.drawing, { x, y }, 1)));
    erase(28, 25);
    expect(editor.drawing.shapes).toHaveLength(first.shapes.length);
    erase(38, 23);
    expect(editor.drawing.shapes).toHaveLength(first.shapes.length - 1);
    const last = editor.drawing;
    for (let i = 0; i < 3; i++) undo(editor);
    expect(editor.drawing).toBe(first);
    for (let i = 0; i < 3; i++) redo(editor);
    expect(editor.drawing).toBe(last);
  });

  test.each(['far-away.json', 'surfaces/ramp.obj'])(
    'undo and redo of opening %s restore the whole map',
    async (path) => {
      const editor = sampleEditor();
      const shown = () => ['drawing', 'mesh', 'extent', 'source', 'goal', 'radiusSteps'].map((field) => editor[field]);
      const sample = shown();
      openDrawing(editor, await readDrawing(bundledLibrary(), path));
      const opened = shown();
      expect(opened).not.toEqual(sample);
      undo(editor);
      expect(shown()).toEqual(sample);
      redo(editor);
      expect(shown()).toEqual(opened);
    },
  );

  test('every bundled map opens, and comes back the same from saved work', async () => {
    const library = bundledLibrary();
    const fixtures = readdirSync('testdata').filter((name) => name.endsWith('.json'));
    expect(mapsIn(library)).toEqual(expect.arrayContaining([...fixtures, 'tiled/dungeon.tmx', 'surfaces/ramp.obj']));
    for (const path of mapsIn(library)) {
      const editor = sampleEditor();
      openDrawing(editor, await readDrawing(library, path));
      expect(editor.mesh.triangleCount, path).toBeGreaterThan(0);
      const restored = restoreWork(saveWork(editor));
      expect(Buffer.compare(encodeNavMesh(restored.mesh), encodeNavMesh(editor.mesh)), path).toBe(0);
    }
  });

  test('of files dropped together, the map is opened and finds its tileset', async () => {
    const fileOf = (name) => new File([readFileSync(`testdata/tiled/${name}`)], name);
    const library = libraryOf(['dungeon.tsx', 'dungeon.tmx'].map(fileOf));
    expect((await readDrawing(library, mainMapIn(library))).shapes.length).toBeGreaterThan(5);
    await expect(readDrawing(libraryOf([fileOf('dungeon.tmx')]), 'dungeon.tmx')).rejects.toThrow(/dungeon\.tsx/);
  });

  test('the follower walks to the pointer', () => {
    const world = createEditorWorld(sampleEditor());
    world.switches.follower = true;
    world.pointer = { x: 95, y: 55 };
    play(world, pipe(followerSystem, tickCrowd), 15);
    expect(distance(positionOf(world, world.follower), world.pointer)).toBeLessThan(1.3);
  });
});
