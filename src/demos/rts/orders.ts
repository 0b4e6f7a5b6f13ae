// What the player tells the selected units.
import { holdPosition, moveGroup, type Point } from 'bitnav';
import { addEffect } from '../shared/effects.js';
import { distance, pointAlong, toward } from '../shared/points.js';
import { positionOf } from '../shared/roaming.js';
import { cellAt } from '../shared/terrain.js';
import { COLORS } from '../shell/colors.js';
import { engage } from './combat.js';
import { sendToChop } from './harvest.js';
import { buildingAt, unitNear, unitsOf } from './pieces.js';
import { KINDS, type Kind, type Piece, type RtsWorld, Side } from './state.js';

/** The ranks of one kind of unit in a formation. */
export interface Company {
  readonly members: readonly Piece[];
  readonly places: readonly Point[];
  readonly facing: Point;
}

const FRONT_TO_BACK: readonly Kind[] = ['soldier', 'archer', 'tank', 'worker'];
/** From one place to the next, in radii. */
const SPACING = 2.8;
/** An order this near a foe's rim is an attack. */
const AIM_SLACK = 0.5;

export function selectUnits(world: RtsWorld, isChosen: (unit: Piece) => boolean): void {
  world.selected.clear();
  for (const unit of unitsOf(world, Side.player)) if (isChosen(unit)) world.selected.add(unit);
}

/** Fighters attack a foe at the point, and workers fell a tree there. All others march to it. */
export function orderAt(world: RtsWorld, point: Point): void {
  const building = buildingAt(world, point);
  const foe = building?.kind === 'hut' ? building : unitNear(world, point, AIM_SLACK, Side.raiders);
  const isTree = world.terrain.trees.has(cellAt(world.terrain.grid, point));
  const marchers: Piece[] = [];
  for (const unit of world.selected) {
    if (isTree && unit.kind === 'worker') sendToChop(world, unit, point);
    else if (foe && KINDS[unit.kind].weapon) engage(world, assign(unit, 'attack'), foe);
    else marchers.push(assign(unit, 'march'));
  }
  moveGroup(
    world,
    marchers.map(({ eid }) => eid),
    point,
  );
  if (world.selected.size > 0)
    addEffect(world, { kind: 'ping', at: point, color: foe ? COLORS.rose : COLORS.teal, radius: 0.8 });
}

export function holdSelected(world: RtsWorld): void {
  for (const unit of world.selected) holdPosition(world, assign(unit, 'hold').eid);
}

/** Ranks behind a front from one point to another, which looks away from where the units are now. */
export function planFormation(world: RtsWorld, from: Point, to: Point): Company[] {
  const middle = pointAlong(from, to, 0.5);
  const along = distance(from, to) > 0 ? toward(from, to, 1) : { x: 0, y: 1 };
  const units = [...world.selected];
  const sideOf = ({ x, y }: Point) => (middle.x - x) * along.y - (middle.y - y) * along.x;
  const sign = units.reduce((sum, { eid }) => sum + sideOf(positionOf(world, eid)), 0) < 0 ? -1 : 1;
  const facing = { x: sign * along.y, y: -sign * along.x };
  let depth = 0;
  return FRONT_TO_BACK.flatMap((kind) => {
    const members = units.filter((unit) => unit.kind === kind);
    if (members.length === 0) return [];
    const spacing = SPACING * KINDS[kind].radius;
    const files = Math.floor(distance(from, to) / spacing) + 1;
    const places = members.map((_, i) => {
      const rank = Math.floor(i / files);
      const across = spacing * ((i % files) - (Math.min(files, members.length - rank * files) - 1) / 2);
      const back = depth + spacing * (rank + 0.5);
      return { x: middle.x + across * along.x - back * facing.x, y: middle.y + across * along.y - back * facing.y };
    });
    depth += spacing * Math.ceil(members.length / files);
    return [{ members, places, facing }];
  });
}

export function formUp(world: RtsWorld, companies: readonly Company[]): void {
  for (const { members, places, facing } of companies) {
    const mean = (axis: 'x' | 'y') => places.reduce((sum, place) => sum + place[axis], 0) / places.length;
    const goal = { x: mean('x'), y: mean('y') };
    // With `facing`, an offset's x axis points that way.
    const formation = places.map(({ x, y }) => ({
      x: (x - goal.x) * facing.x + (y - goal.y) * facing.y,
      y: (y - goal.y) * facing.x - (x - goal.x) * facing.y,
    }));
    moveGroup(
      world,
      members.map((unit) => assign(unit, 'march').eid),
      goal,
      { formation, facing },
    );
    for (const at of places) addEffect(world, { kind: 'ping', at, color: COLORS.teal, radius: 0.3 });
  }
}

function assign(unit: Piece, duty: Piece['duty']): Piece {
  return Object.assign(unit, { duty, foe: null });
}
