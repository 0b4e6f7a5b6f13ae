// The rules of the RTS demo: units that roam or obey, on a map that the player edits.
import { addComponent, addEntity, hasComponent, query, removeComponent } from 'bitecs';
import { addAgent, agentState, type Box, type Point, paintCells, setGoal } from 'bitnav';
import { around, boxHolds, distance, pointAlong } from '../shared/points.js';
import { type Random, seededRandom } from '../shared/random.js';
import { positionOf, roam } from '../shared/roaming.js';
import { cellAt, createTerrainWorld, fellTree, noteEdit, type TerrainWorld } from '../shared/terrain.js';
import { CAMP, createMap } from './map.js';

export interface RtsWorld extends TerrainWorld {
  readonly random: Random;
  /** Tags. An ordered unit stays where it was sent for as long as it is selected. */
  readonly Selected: object;
  readonly Ordered: object;
}

export type Brush = 'wall' | 'clear' | 'harvest';

const UNITS = 10;
/** A post has room for every unit, so that they do not jostle for its middle. */
export const POST_RADIUS = 2;
/** In cells. */
export const BRUSH_RADIUS: Record<Brush, number> = { wall: 1.5, clear: 2.5, harvest: 0 };

export function createRtsWorld(): RtsWorld {
  const random = seededRandom(3);
  const base = createTerrainWorld(createMap(random), UNITS + 1);
  const world = Object.assign(base, { random, Selected: {}, Ordered: {} });
  for (let i = 0; i < UNITS; i++) {
    addAgent(world, addEntity(world), { ...around(CAMP, 6, i / UNITS), radius: 0.45, maxSpeed: 9 });
  }
  return world;
}

export function unitsOf(world: RtsWorld, ...tags: object[]): number[] {
  return Array.from(query(world, [world.crowd.components.Agent, ...tags]));
}

export function roamSystem(world: RtsWorld): RtsWorld {
  for (const eid of unitsOf(world)) if (!hasComponent(world, eid, world.Ordered)) roam(world, eid, world.random);
  return world;
}

export function selectUnits(world: RtsWorld, isChosen: (eid: number) => boolean): void {
  for (const eid of unitsOf(world)) {
    if (isChosen(eid)) addComponent(world, eid, world.Selected);
    else removeComponent(world, eid, world.Selected, world.Ordered);
  }
}

export function selectInBox(world: RtsWorld, box: Box): void {
  selectUnits(world, (eid) => boxHolds(box, positionOf(world, eid)));
}

/** All get the same goal: the crowd settles them round it. */
export function sendSelected(world: RtsWorld, goal: Point): void {
  for (const eid of unitsOf(world, world.Selected)) {
    addComponent(world, eid, world.Ordered);
    setGoal(world, eid, { ...goal, arriveRadius: POST_RADIUS });
  }
}

export function countInPlace(world: RtsWorld): number {
  return unitsOf(world, world.Ordered).filter((eid) => agentState(world, eid) === 'arrived').length;
}

/** Applies a brush all along a stroke, so that a quick drag leaves no gaps. */
export function brushStroke(world: RtsWorld, brush: Brush, from: Point, to: Point): void {
  const dabs = Math.ceil(4 * distance(from, to)) + 1;
  for (let dab = 1, last = from; dab <= dabs; dab++) {
    const at = pointAlong(from, to, dab / dabs);
    if (brush === 'harvest') harvestStep(world, last, at);
    else paintWalls(world, brush, at);
    last = at;
  }
}

/** Goes along x and then along y, since no unit can pass between cells that touch only at a corner. */
function harvestStep(world: RtsWorld, from: Point, to: Point): void {
  for (const point of [from, { x: to.x, y: from.y }, to]) fellTree(world, cellAt(world.terrain.grid, point));
}

function paintWalls(world: RtsWorld, brush: Brush, at: Point): void {
  const { grid, trees } = world.terrain;
  if (paintCells(grid, { ...at, radius: BRUSH_RADIUS[brush] }, brush === 'wall' ? 0 : 1) === 0) return;
  // Clearing takes trees as well as walls.
  for (const cell of trees) if (grid.cells[cell] !== 0) trees.delete(cell);
  noteEdit(world, at, Math.floor(BRUSH_RADIUS[brush]));
}
