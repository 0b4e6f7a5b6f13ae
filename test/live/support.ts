// Seeded edits, applied both to a live mesh and to a plain description of the map that can be built afresh.
import { expect } from 'vitest';
import {
  addShape,
  createGrid,
  createLiveMesh,
  gridToPolygons,
  navMeshFromPolygons,
  removeShape,
  setCells,
  unloadCells,
} from '../../src/geometry/index.js';
import { groupOf } from '../../src/geometry/navmesh/graph/groups.js';
import { createRandom } from '../../src/geometry/primitives/random.js';
import { box, turned } from '../support/polygon-oracle.js';

/** The first map covers 0 to `SIDE`, and edits reach `RIM` further on every side. */
export const SIDE = 16;
const RIM = 6;
const WHOLE = SIDE + 2 * RIM;

export const MAP_KINDS = [
  'grid',
  'scaled grid',
  'smooth grid',
  'grid with every corner',
  'polygons',
  'turned polygons',
];
const GRID_OPTIONS = {
  grid: {},
  'scaled grid': { cellSize: 0.3, origin: { x: -7.1, y: 100.7 } },
  'smooth grid': { smooth: true, cellSize: 1.1 },
  'grid with every corner': { keepCollinear: true },
};

export function startGame(kind, seed) {
  const random = createRandom(seed);
  const whole = (from, to) => from + Math.floor(random() * (to - from));
  const pick = (values) => values[whole(0, values.length)];
  const options = GRID_OPTIONS[kind];
  const { cellSize: unit = 1, origin = { x: 0, y: 0 } } = options ?? {};
  const place = (ring) =>
    kind === 'turned polygons'
      ? turned(ring, 0.4)
      : ring.map(({ x, y }) => ({ x: origin.x + x * unit, y: origin.y + y * unit }));
  const randomPoint = () => ({ x: random() * (SIDE + 4) - 2, y: random() * (SIDE + 4) - 2 });
  const randomRing = () => {
    const [x, y, { x: dx, y: dy }] = [whole(-2, SIDE), whole(-2, SIDE), randomPoint()];
    const shift = (ring) => ring.map((point) => ({ x: point.x + dx, y: point.y + dy }));
    const makers = [
      () => box(x, x + whole(1, 5), y, y + whole(1, 5)),
      () => box(x + 0.5, x + whole(1, 4), y + 0.25, y + whole(1, 4)),
      () => shift(turned(box(0, 0.2 + 5 * random(), 0, 0.2 + 2 * random()), 7 * random())),
      () => Array.from({ length: whole(3, 6) }, () => ({ x: x + whole(0, 6), y: y + whole(0, 6) })),
    ];
    return place(pick(makers)());
  };
  const values = pick([
    [0, 1, 1, 1],
    [0, 1, 1, 1, 1, 1, 1, 1, 1, 1],
    [0, 1, 1, 1, 2, 2, 3],
    [0, 1],
  ]);
  const randomCells = (count) => Array.from({ length: count }, () => pick(values));

  const cells = new Uint8Array(WHOLE * WHOLE);
  const write = ({ x, y, width, height }, list) => {
    for (let i = 0; i < width * height; i++)
      cells[(y + RIM + Math.floor(i / width)) * WHOLE + x + RIM + (i % width)] = list[i] ?? list;
  };
  const first = createGrid(SIDE, SIDE, randomCells(SIDE * SIDE));
  write({ x: 0, y: 0, width: SIDE, height: SIDE }, first.cells);
  const lattice = () => ({ x: whole(0, SIDE), y: whole(0, SIDE) });
  const polygons = {
    perimeters: [place(box(0, SIDE, 0, SIDE))],
    holes: [randomRing(), randomRing()],
    walls: [place([lattice(), lattice(), lattice()]), place([randomPoint(), randomPoint()])],
    areas: [{ ring: randomRing(), type: 1 }],
  };
  const map = options ? { grid: first, options } : { polygons };
  const live = createLiveMesh(map);
  const shapes = new Map();

  const editCells = () => {
    const most = pick([2, 4, 9]);
    const [width, height] = [whole(1, most), whole(1, most)];
    const range = { x: whole(-RIM, SIDE + RIM - width), y: whole(-RIM, SIDE + RIM - height), width, height };
    const list = pick([0, 1, null, randomCells(width * height), randomCells(width * height)]);
    if (list === null) unloadCells(live, range);
    else setCells(live, { ...range, cells: list });
    write(range, list ?? 0);
  };
  const edit = () => {
    if (options && random() < 0.5) return editCells();
    if (random() * 8 < shapes.size) {
      const id = pick([...shapes.keys()]);
      shapes.delete(id);
      return removeShape(live, id);
    }
    const shape = { ring: randomRing(), areaType: pick([undefined, undefined, 0, 1, 2]) };
    shapes.set(addShape(live, shape), shape);
  };
  const buildAfresh = () => {
    const corner = { x: origin.x - RIM * unit, y: origin.y - RIM * unit };
    const base = options ? gridToPolygons(createGrid(WHOLE, WHOLE, cells), { ...options, origin: corner }) : polygons;
    const all = [...shapes.values()];
    return navMeshFromPolygons({
      ...base,
      obstacles: all.filter(({ areaType }) => areaType === undefined).map(({ ring }) => ring),
      areas: [
        ...base.areas,
        ...all.filter(({ areaType }) => areaType >= 0).map(({ ring, areaType }) => ({ ring, type: areaType })),
      ],
    });
  };
  return { live, map, unit, shapes, edit, buildAfresh, randomRing, pick, randomPlace: () => place([randomPoint()])[0] };
}

export const slotsOf = ({ triangles }) =>
  Array.from({ length: triangles.length / 3 }, (_, tri) => tri).filter(
    (tri) => triangles[3 * tri] !== triangles[3 * tri + 1],
  );

function leavesOf({ nodes, items }, node = 0) {
  const [first, end] = nodes.subarray(2 * node);
  return end === 0
    ? [...leavesOf({ nodes, items }, first), ...leavesOf({ nodes, items }, first + 1)]
    : [...items.subarray(first, end)];
}

/** All that a search can read from a graph, with places where it has numbers. */
export function describeGraph(graph, meshSlots) {
  const { vertices, triangles, twins, kinds, waysOut, throughWays, homes } = graph;
  const sides = (tri) => [3 * tri, 3 * tri + 1, 3 * tri + 2];
  const cornerAt = (edge) => `${vertices[2 * triangles[edge]]} ${vertices[2 * triangles[edge] + 1]}`;
  const nameOf = (tri) => (tri < 0 ? 'none' : sides(tri).map(cornerAt).join());
  const slots = slotsOf(graph);
  expect(leavesOf(graph.bvh).sort()).toEqual([...slots].sort());
  const rows = slots.map((tri) => {
    const about = (edge) => [kinds[triangles[edge]], twins[edge] % 3, throughWays[edge] % 3, waysOut[tri] === edge];
    return `${nameOf(tri)}: ${sides(tri).map(about).join(' ')}`;
  });
  const groups = [0, 0.5, 1.3].map((widthSq) => {
    const lists = new Map();
    for (const tri of slots) {
      const group = groupOf(graph.groups, tri, { widthSq });
      lists.set(group, [...(lists.get(group) ?? []), tri]);
    }
    return [...lists.values()].map((members) => `${members.length} ${members.map(nameOf).sort()[0]}`).sort();
  });
  return { rows: rows.sort(), groups, homes: meshSlots.map((tri) => nameOf(homes[tri])), floorCount: graph.floorCount };
}
