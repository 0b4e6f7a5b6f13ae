import { pipe } from 'bitecs';
import type { Box } from 'bitnav';
import { centreOf, growBox } from '../shared/points.js';
import { positionOf } from '../shared/roaming.js';
import { COLORS } from '../shell/colors.js';
import type { Shell } from '../shell/demo.js';
import { type Pen, sketchSystem } from '../shell/sketch.js';
import { BOULDER_RADIUS, bouldersOf, type EconomyWorld, HALL, MINE, peonsOf, type Role } from './world.js';

export const ROLE_COLORS: Record<Role, number> = {
  miner: COLORS.amber,
  forester: COLORS.green,
  wanderer: COLORS.violet,
};

/** Outlines as x, y pairs from a building's centre. */
const HOUSE = [0, -2.3, 2.5, 0, 1.7, 0, 1.7, 2, 0.55, 2, 0.55, 0.6, -0.55, 0.6, -0.55, 2, -1.7, 2, -1.7, 0, -2.5, 0];
const GEM = [-0.9, -1.2, 0.9, -1.2, 1.6, -0.3, 0, 1.5, -1.6, -0.3];

export function villageRenderSystem(shell: Shell): (world: EconomyWorld) => EconomyWorld {
  function drawLoads(pen: Pen, world: EconomyWorld): void {
    for (const eid of peonsOf(world)) {
      if (world.Peon[eid].isLoaded) pen.circle(shell.placeOf(eid), 0.42).stroke({ color: COLORS.white, width: 1.5 });
    }
  }
  return pipe(
    sketchSystem(shell, shell.scenery, drawBuildings, () => []),
    sketchSystem(shell, shell.scenery, drawSlots),
    sketchSystem(shell, shell.scenery, drawBoulders),
    sketchSystem(shell, shell.overlay, drawLoads),
  );
}

function drawBuildings(pen: Pen): void {
  drawBuilding(pen, HALL, HOUSE, COLORS.blue);
  drawBuilding(pen, MINE, GEM, COLORS.amber);
}

function drawBuilding(pen: Pen, box: Box, emblem: number[], color: number): void {
  const { x, y } = centreOf(box);
  const corners = Array.from({ length: emblem.length / 2 }, (_, i) => ({
    x: x + emblem[2 * i],
    y: y + emblem[2 * i + 1],
  }));
  pen.box(growBox(box, -0.1)).fill({ color, alpha: 0.16 }).stroke({ color, width: 2 });
  pen.ring(corners).fill(color);
}

function drawSlots(pen: Pen, { hall, mine, forest, time }: EconomyWorld): void {
  for (const { slots, holders } of [hall, mine]) {
    for (const slot of slots) {
      const freeColor = slot.restsUntil > time ? COLORS.red : COLORS.outline;
      pen.circle(slot.place, 0.5).stroke({ color: holders.has(slot) ? COLORS.teal : freeColor, alpha: 0.8 });
    }
  }
  for (const { target } of forest.holders.keys()) pen.circle(target, 0.5).stroke({ color: COLORS.teal, alpha: 0.8 });
}

function drawBoulders(pen: Pen, world: EconomyWorld): void {
  for (const eid of bouldersOf(world)) pen.circle(positionOf(world, eid), BOULDER_RADIUS).fill(COLORS.outline);
}
