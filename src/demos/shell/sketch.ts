// Vector drawing that stays crisp at any zoom: places and radii are in the game's units, and line widths in pixels.
import type { Box, Point } from 'bitnav';
import { type Container, Graphics } from 'pixi.js';
import { createChangeCheck } from '../shared/changes.js';
import type { Shell } from './demo.js';

/** Each call adds a shape. End it with `.fill(...)` or `.stroke(...)`. */
export interface Pen {
  circle(centre: Point, radius: number): Graphics;
  box(box: Box, cornerRadius?: number): Graphics;
  line(points: readonly Point[]): Graphics;
  ring(points: readonly Point[]): Graphics;
}

/**
 * A render system that draws into `parent`. It draws in every frame, or, given `watch`, only when the zoom or one of
 * the watched values has changed.
 */
export function sketchSystem<World>(
  shell: Shell,
  parent: Container,
  draw: (pen: Pen, world: World) => void,
  watch?: (world: World) => unknown[],
): (world: World) => World {
  const graphics = parent.addChild(new Graphics());
  const hasChanged = createChangeCheck();
  return (world) => {
    const pixel = shell.pixels(1);
    if (watch && !hasChanged(pixel, ...watch(world))) return world;
    graphics.clear().scale.set(pixel);
    draw(createPen(graphics, 1 / pixel), world);
    return world;
  };
}

function createPen(graphics: Graphics, zoom: number): Pen {
  const scaled = (points: readonly Point[]) => points.flatMap(({ x, y }) => [x * zoom, y * zoom]);
  return {
    circle: ({ x, y }, radius) => graphics.circle(x * zoom, y * zoom, radius * zoom),
    box: ({ minX, minY, maxX, maxY }, cornerRadius = 0) =>
      graphics.roundRect(minX * zoom, minY * zoom, (maxX - minX) * zoom, (maxY - minY) * zoom, cornerRadius * zoom),
    line: (points) => graphics.poly(scaled(points), false),
    ring: (points) => graphics.poly(scaled(points), true),
  };
}
