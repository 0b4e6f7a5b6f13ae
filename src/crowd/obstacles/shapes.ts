// The shapes that a game describes, as outlines round an entity's Position.
import { checkArray, checkPoint, checkPositive, refuse } from '../../geometry/primitives/checks.js';
import type { Point, Ring } from '../../geometry/primitives/point.js';
import { unitVector } from '../../geometry/primitives/rotation.js';

/**
 * In the game's units. `x, y` is the centre of a box or a circle, and what a polygon's points are relative to, (0, 0)
 * by default. A circle becomes the 16-sided polygon round it, whose corners reach 2% further.
 */
export type ObstacleShape =
  | { shape: 'box'; x: number; y: number; width: number; height: number }
  | { shape: 'circle'; x: number; y: number; radius: number }
  | { shape: 'polygon'; x?: number; y?: number; points: Ring };

/**
 * In the game's units. `x, y` is the low corner, as of a cell. A horizontal door runs along x and a vertical one along
 * y. `thickness` defaults to one cell of a grid map, and to 1 on a polygon map.
 */
export type DoorShape =
  | { shape: 'rect'; x: number; y: number; width: number; height: number }
  | { shape: 'horizontal' | 'vertical'; x: number; y: number; length: number; thickness?: number };

const CIRCLE_SIDES = 16;

export function obstacleOutline(obstacle: ObstacleShape): Ring {
  const { shape } = obstacle;
  if (shape === 'circle') return circle(obstacle.radius);
  if (shape === 'polygon') return copyOutline(obstacle.points, 'obstacle.points');
  if (shape !== 'box') refuse('obstacle.shape', shape, "'box', 'circle' or 'polygon'");
  const { width, height } = obstacle;
  return rectangle(obstacle, 'obstacle').map(({ x, y }) => ({ x: x - width / 2, y: y - height / 2 }));
}

export function doorOutline(door: DoorShape, cellSize: number): Ring {
  const { shape } = door;
  if (shape === 'rect') return rectangle(door, 'door');
  if (shape !== 'horizontal' && shape !== 'vertical') refuse('door.shape', shape, "'rect', 'horizontal' or 'vertical'");
  const { length, thickness = cellSize } = door;
  checkPositive(length, 'door.length');
  checkPositive(thickness, 'door.thickness');
  const [width, height] = shape === 'horizontal' ? [length, thickness] : [thickness, length];
  return rectangle({ width, height }, 'door');
}

export function copyOutline(points: Ring, name: string): Ring {
  checkArray(points, name);
  if (points.length < 3) refuse(name, points, 'a ring of 3 or more points');
  return Array.from(points, (point, i) => {
    checkPoint(point, `${name}[${i}]`);
    return { x: point.x, y: point.y };
  });
}

/** Turns an outline about its origin, and moves it to `x, y`. */
export function placeOutline(outline: Ring, { x, y }: Point, angle: number): Ring {
  const { x: cos, y: sin } = unitVector(angle);
  return outline.map((point) => ({ x: x + (point.x * cos - point.y * sin), y: y + (point.x * sin + point.y * cos) }));
}

function rectangle({ width, height }: { width: number; height: number }, name: string): Ring {
  checkPositive(width, `${name}.width`);
  checkPositive(height, `${name}.height`);
  return [
    { x: 0, y: 0 },
    { x: width, y: 0 },
    { x: width, y: height },
    { x: 0, y: height },
  ];
}

function circle(radius: number): Ring {
  checkPositive(radius, 'obstacle.radius');
  const halfSide = Math.PI / CIRCLE_SIDES;
  const reach = radius / unitVector(halfSide).x;
  return Array.from({ length: CIRCLE_SIDES }, (_, i) => {
    const { x, y } = unitVector((2 * i + 1) * halfSide);
    return { x: reach * x, y: reach * y };
  });
}
