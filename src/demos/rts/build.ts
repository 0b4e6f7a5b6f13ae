// Spending logs on buildings and units, and clearing ground.
import { obstacleSystem, type Point, paintCells, setGoal, wouldBlock } from 'bitnav';
import { around, boxRing, growBox } from '../shared/points.js';
import { cellAt, noteEdit } from '../shared/terrain.js';
import { CAMP, YARD } from './map.js';
import { addPiece, buildingAt, destroyPiece, MAX_UNITS, unitsOf } from './pieces.js';
import { footprintAt, KINDS, type Kind, piecesOf, type RtsWorld, Side } from './state.js';

export type Verdict = 'free' | 'taken' | 'seals' | 'dear';

/** In cells. */
export const CLEAR_RADIUS = 1.5;
/** The way must stay open for the widest unit. */
const JOURNEY = { from: CAMP, to: YARD, radius: KINDS.tank.radius };
const MUSTER = { x: YARD.x + 5, y: YARD.y, arriveRadius: 3 };

/** Walls and towers cover 2 x 2 cells, and keep to even ones so that they join up. */
export function siteNear({ x, y }: Point): Point {
  return { x: 2 * Math.floor(x / 2) + 1, y: 2 * Math.floor(y / 2) + 1 };
}

/** It changes nothing, and is quick enough to ask in every frame. */
export function judgeSite(world: RtsWorld, kind: Kind, site: Point): Verdict {
  const { grid } = world.terrain;
  const footprint = footprintAt(kind, site);
  const isFree = (cell: Point) => grid.cells[cellAt(grid, cell)] > 0 && !buildingAt(world, cell);
  if (!boxRing(growBox(footprint, -0.5)).every(isFree)) return 'taken';
  if (wouldBlock(world.live, boxRing(footprint), JOURNEY)) return 'seals';
  return canAfford(world, kind) ? 'free' : 'dear';
}

export function build(world: RtsWorld, kind: Kind, site: Point): Verdict {
  const verdict = judgeSite(world, kind, site);
  if (verdict === 'free') buy(world, kind, site);
  return verdict;
}

export function canTrain(world: RtsWorld, kind: Kind): boolean {
  return canAfford(world, kind) && piecesOf(world, 'hall').length > 0 && unitsOf(world, Side.player).length < MAX_UNITS;
}

export function train(world: RtsWorld, kind: Kind): void {
  if (canTrain(world, kind)) setGoal(world, buy(world, kind, around(YARD, 0.3, world.time)), MUSTER);
}

/** Takes away rock, trees, walls and towers. */
export function clearGround(world: RtsWorld, at: Point): void {
  const building = buildingAt(world, at);
  if (building && KINDS[building.kind].price) {
    destroyPiece(world, building);
    obstacleSystem(world);
  }
  const { grid, trees } = world.terrain;
  if (paintCells(grid, { ...at, radius: CLEAR_RADIUS }, 1) === 0) return;
  for (const cell of trees) if (grid.cells[cell] !== 0) trees.delete(cell);
  noteEdit(world, at, Math.ceil(CLEAR_RADIUS));
}

function canAfford({ logs }: RtsWorld, kind: Kind): boolean {
  return logs >= (KINDS[kind].price ?? Infinity);
}

function buy(world: RtsWorld, kind: Kind, at: Point): number {
  world.logs -= KINDS[kind].price ?? 0;
  return addPiece(world, kind, at).eid;
}
