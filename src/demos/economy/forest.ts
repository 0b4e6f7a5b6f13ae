// The forest: a site with a slot on each side of each tree.
import { agentsNear, locate, type Point } from 'bitnav';
import { cellAt, centreOfCell, fellTree, noteEdit, plantTree, type TerrainWorld } from '../shared/terrain.js';
import type { Site, Slot } from './sites.js';

export interface Forest extends Site {
  /** The cells where trees grow, from the middle outward. */
  readonly ground: readonly number[];
  /** How many of those have grown since the forest was last used up. */
  grown: number;
}

const CENTRE = { x: 80, y: 32 };
const HALF_WIDTH = 9.5;
const HALF_HEIGHT = 19;
/** Where peons wait, as `spread` measures it. */
const GATE_SPREAD = 1.55;
const SIDES = [
  [-1, 0],
  [1, 0],
  [0, -1],
  [0, 1],
];
/** No tree grows this near a peon. */
const ELBOW_ROOM = 1.5;
const TREES_A_TICK = 2;

/** 0 in the middle of the forest, and 1 at its edge. */
export function spread({ x, y }: Point): number {
  return Math.hypot((x - CENTRE.x) / HALF_WIDTH, (y - CENTRE.y) / HALF_HEIGHT);
}

export function createForest(world: TerrainWorld): Forest {
  const { grid, trees } = world.terrain;
  const spreadOf = (cell: number) => spread(centreOfCell(grid, cell));
  const ground = [...trees].sort((a, b) => spreadOf(a) - spreadOf(b));
  const holders = new Map<Slot, number>();
  const slotsAt = (target: Point) =>
    SIDES.map(([x, y]) => ({ target, place: { x: target.x + x, y: target.y + y }, restsUntil: 0 }));
  const clashes = (slot: Slot, held: Slot) =>
    slot.target === held.target || cellAt(grid, slot.place) === cellAt(grid, held.place);
  const forest: Forest = {
    ground,
    grown: ground.length,
    slots: ground.flatMap((cell) => slotsAt(centreOfCell(grid, cell))),
    holders,
    queue: [],
    callers: new Set(),
    workSeconds: 3,
    gate: ({ y }) => ({ x: CENTRE.x - GATE_SPREAD * HALF_WIDTH, y }),
    offers: (slot) =>
      forest.grown === ground.length &&
      trees.has(cellAt(grid, slot.target)) &&
      !trees.has(cellAt(grid, slot.place)) &&
      // A boulder may lie there.
      locate(world.crowd.mesh, slot.place) >= 0 &&
      ![...holders.keys()].some((held) => clashes(slot, held)),
    finish: ({ target }) => fellTree(world, cellAt(grid, target)),
  };
  return forest;
}

/**
 * Grows a forest that is used up. It grows strictly from the middle outward, and waits for anybody in its way, so it
 * never closes round a peon.
 */
export function regrowthSystem<World extends TerrainWorld & { forest: Forest }>(world: World): World {
  const { forest, terrain } = world;
  if (terrain.trees.size === 0) forest.grown = 0;
  for (const cell of forest.ground.slice(forest.grown, forest.grown + TREES_A_TICK)) {
    if (agentsNear(world, centreOfCell(terrain.grid, cell), ELBOW_ROOM).length > 0) break;
    plantTree(terrain, cell);
    noteEdit(world, centreOfCell(terrain.grid, cell));
    forest.grown++;
  }
  return world;
}
