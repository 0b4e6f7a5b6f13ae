import { hasComponent } from 'bitecs';
import { remainingPath } from 'bitnav';
import { boxOf, growBox } from '../shared/points.js';
import { COLORS } from '../shell/colors.js';
import type { Shell } from '../shell/demo.js';
import { type Pen, sketchSystem } from '../shell/sketch.js';
import type { Cursor } from './tools.js';
import { BRUSH_RADIUS, type RtsWorld, unitsOf } from './world.js';

export function colorOfUnit(world: RtsWorld, eid: number): number {
  return hasComponent(world, eid, world.Selected) ? COLORS.amber : COLORS.teal;
}

/** A ring round each unit, a mark at its goal, and the cursor. */
export function markerSystem(shell: Shell, cursor: Cursor): (world: RtsWorld) => RtsWorld {
  return sketchSystem<RtsWorld>(shell, shell.overlay, (pen, world) => {
    for (const eid of unitsOf(world)) {
      const color = colorOfUnit(world, eid);
      const ring = Math.max(0.7, shell.pixels(8));
      pen.circle(shell.placeOf(eid), ring).fill({ color, alpha: 0.16 }).stroke({ color, width: 1.5 });
      const goal = remainingPath(world, eid).at(-1);
      if (goal) pen.circle(goal, shell.pixels(2.5)).fill({ color, alpha: 0.8 });
    }
    drawCursor(pen, cursor);
  });
}

function drawCursor(pen: Pen, { tool, at, box }: Cursor): void {
  if (box) pen.box(box).fill({ color: COLORS.amber, alpha: 0.08 }).stroke(COLORS.amber);
  if (tool === 'select' || !at) return;
  const cell = boxOf(Math.floor(at.x), Math.floor(at.y), 1, 1);
  pen.box(growBox(cell, Math.floor(BRUSH_RADIUS[tool]))).stroke(COLORS.white);
}
