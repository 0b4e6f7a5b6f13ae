import { pipe } from 'bitecs';
import type { Box } from 'bitnav';
import { boxOf } from '../shared/points.js';
import { COLORS } from '../shell/colors.js';
import type { Shell } from '../shell/demo.js';
import { type Pen, sketchSystem } from '../shell/sketch.js';
import { actorsOf, type Door, type DoorsWorld, isOpen, shutOffActors } from './world.js';

export function boxOfDoor({ x, y, width, height }: Door): Box {
  return boxOf(x, y, width, height);
}

export function doorsRenderSystem(shell: Shell): (world: DoorsWorld) => DoorsWorld {
  function drawRings(pen: Pen, world: DoorsWorld): void {
    for (const eid of shutOffActors(world))
      pen.circle(shell.placeOf(eid), 0.95).stroke({ color: COLORS.red, width: 3 });
  }
  return pipe(
    sketchSystem(shell, shell.scenery, drawPosts, () => []),
    sketchSystem(shell, shell.scenery, drawDoors, (world) => world.doors.map((door) => isOpen(world, door))),
    sketchSystem(shell, shell.overlay, drawRings),
  );
}

function drawPosts(pen: Pen, world: DoorsWorld): void {
  for (const post of actorsOf(world).flatMap((eid) => world.Patrol[eid])) {
    pen.circle(post, 0.25).stroke({ color: COLORS.teal, alpha: 0.5 });
  }
}

function drawDoors(pen: Pen, world: DoorsWorld): void {
  for (const door of world.doors) {
    const [color, alpha] = isOpen(world, door) ? [COLORS.green, 0.1] : [COLORS.amber, 0.9];
    pen.box(boxOfDoor(door), 0.25).fill({ color, alpha }).stroke({ color, width: 1.5 });
  }
}
