// The maps of the stress test, each sized to its crowd.
import {
  createGrid,
  createPointSampler,
  locate,
  type NavMesh,
  navMeshFromGrid,
  navMeshFromPolygons,
  type Point,
  paintCells,
} from 'bitnav';
import { around, boxOf, boxRing, centreOf } from '../shared/points.js';
import { between, type Random } from '../shared/random.js';
import { planTown } from './town.js';

export interface Trip {
  from: Point;
  to: Point;
}

export interface Scene {
  mesh: NavMesh;
  trips: Trip[];
  /** Where one that has arrived goes next. Without it, all wait for each other and then walk back. */
  onward?(from: Point): Point;
}

export interface SceneKind {
  usualCount: number;
  /** For a map that would take too long to build for more. */
  maxCount?: number;
  build(count: number, random: Random): Scene;
}

export const SCENES = {
  Town: { usualCount: 10_000, build: town },
  Circle: { usualCount: 500, build: circle },
  Counterflow: { usualCount: 1000, build: counterflow },
  Doorway: { usualCount: 500, build: doorway },
  'Three doors': { usualCount: 500, build: threeDoors },
  Colony: { usualCount: 100, maxCount: 20_000, build: colony },
} satisfies Record<string, SceneKind>;

/** The town's area for each agent, blocks included. */
const TOWN_AREA = 8;
const ASPECT = 1.45;
/** Between neighbours in a formation. */
const SPACING = 1.3;
/** The colony: cells from one room to the next, its agents, and how many rooms away a job may be. */
const ROOM_PITCH = 12;
const AGENTS_PER_ROOM = 4;
const TRIP_ROOMS = 4;

function town(count: number, random: Random): Scene {
  const height = Math.sqrt((Math.max(count, 400) * TOWN_AREA) / ASPECT);
  const mesh = navMeshFromPolygons(planTown(ASPECT * height, height, random));
  const nextPoint = createPointSampler(mesh);
  function onward(from: Point): Point {
    for (;;) {
      const to = around(from, between(random, 20, 80), random());
      if (locate(mesh, to) >= 0) return to;
    }
  }
  const starts = Array.from({ length: count }, () => nextPoint() ?? centreOf(mesh.bounds));
  return { mesh, trips: starts.map((from) => ({ from, to: onward(from) })), onward };
}

/** Rings of agents, each bound for the opposite point. */
function circle(count: number): Scene {
  const rings = Math.ceil(Math.sqrt(count) / 8);
  const seats = Math.ceil(count / rings);
  const innerRadius = (seats * SPACING) / (2 * Math.PI);
  const reach = innerRadius + rings * SPACING + 2;
  const centre = { x: ASPECT * reach, y: reach };
  const trips = Array.from({ length: count }, (_, i) => {
    const from = around(centre, innerRadius + SPACING * Math.floor(i / seats), i / seats);
    return { from, to: { x: 2 * centre.x - from.x, y: 2 * centre.y - from.y } };
  });
  return { mesh: navMeshFromPolygons({ perimeters: [boxRing(boxOf(0, 0, 2 * centre.x, 2 * centre.y))] }), trips };
}

/** Two blocks that change ends in a hall. */
function counterflow(count: number, random: Random): Scene {
  const spacing = 1.25 * SPACING;
  const side = Math.ceil(Math.sqrt(count / 2));
  const length = 2.5 * side * spacing;
  const trips = formation(count / 2, side, spacing, random).flatMap((from) => {
    const to = { x: from.x + length - (side + 1) * spacing, y: from.y };
    return [
      { from, to },
      { from: to, to: from },
    ];
  });
  return { mesh: navMeshFromPolygons({ perimeters: [boxRing(boxOf(0, 0, length, (side + 1) * spacing))] }), trips };
}

/** One block that passes a gap in a wall. Those nearest the gap go furthest, so nobody parks in the way. */
function doorway(count: number, random: Random): Scene {
  const rows = Math.ceil(Math.sqrt(2 * count));
  const height = (rows + 1) * SPACING;
  const room = 0.75 * height;
  const jamb = (height - Math.max(3, rows / 6)) / 2;
  const shift = 2 * room - (count / rows + 2) * SPACING;
  const mesh = navMeshFromPolygons({
    perimeters: [boxRing(boxOf(0, 0, 2 * room, height))],
    holes: [0, height - jamb].map((y) => boxRing(boxOf(room - 0.75, y, 1.5, jamb))),
  });
  const trips = formation(count, rows, SPACING, random).map((from) => ({ from, to: { x: from.x + shift, y: from.y } }));
  return { mesh, trips };
}

/** Everybody's shortest way is the middle door, and tolls send some to the others. */
function threeDoors(count: number, random: Random): Scene {
  const rows = Math.ceil(Math.sqrt(count));
  const side = (rows + 1) * SPACING;
  // A wider one would carry no toll.
  const door = 2.2;
  const height = 1.8 * side;
  const room = side + 4 * door;
  const jambs = [0, ...[0.15, 0.5, 0.85].flatMap((at) => [at * height - door / 2, at * height + door / 2]), height];
  const mesh = navMeshFromPolygons({
    perimeters: [boxRing(boxOf(0, 0, 2 * room, height))],
    holes: [0, 2, 4, 6].map((i) => boxRing(boxOf(room - 0.5, jambs[i], 1, jambs[i + 1] - jambs[i]))),
  });
  const starts = formation(count, rows, SPACING, random).map(({ x, y }) => ({ x, y: y + (height - side) / 2 }));
  return { mesh, trips: starts.map((from) => ({ from, to: { x: from.x + 2 * room - side, y: from.y } })) };
}

/** Rooms with one door each, on corridors in which two cannot pass. The work never ends. */
function colony(count: number, random: Random): Scene {
  const rows = Math.ceil(Math.sqrt(count / AGENTS_PER_ROOM / ASPECT));
  const columns = Math.ceil(count / AGENTS_PER_ROOM / rows);
  const grid = createGrid(ROOM_PITCH * columns + 1, ROOM_PITCH * rows + 1);
  for (let room = 0; room < rows * columns; room++) {
    const [x, y] = [ROOM_PITCH * (room % columns), ROOM_PITCH * Math.floor(room / columns)];
    paintCells(grid, { x: x + 1, y: y + 1, width: ROOM_PITCH - 1, height: ROOM_PITCH - 1 });
    paintCells(grid, { x: x + 2, y: y + 2, width: ROOM_PITCH - 3, height: ROOM_PITCH - 3 }, 1);
    paintCells(grid, { x: x + ROOM_PITCH / 2, y: y + 1, width: 1, height: 1 }, 1);
  }
  // A room at most a few blocks away, along one axis.
  const near = (at: number, rooms: number) => {
    const room = Math.floor(at / ROOM_PITCH);
    const chosen = between(random, Math.max(0, room - TRIP_ROOMS), Math.min(rooms, room + TRIP_ROOMS + 1));
    return ROOM_PITCH * Math.floor(chosen) + between(random, 3, ROOM_PITCH - 2);
  };
  const onward = ({ x, y }: Point) => ({ x: near(x, columns), y: near(y, rows) });
  const starts = Array.from({ length: count }, () =>
    onward({ x: random() * (grid.width - 1), y: random() * (grid.height - 1) }),
  );
  return { mesh: navMeshFromGrid(grid), trips: starts.map((from) => ({ from, to: onward(from) })), onward };
}

function formation(count: number, rows: number, spacing: number, random: Random): Point[] {
  const place = (index: number) => (index + between(random, 0.85, 1.15)) * spacing;
  return Array.from({ length: count }, (_, i) => ({ x: place(Math.floor(i / rows)), y: place(i % rows) }));
}
